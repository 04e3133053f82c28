import * as z from "zod";
import { CREDIT } from "../../core/lib/credits.ts";
import { type Sql, sql } from "../platform/sql.ts";

const MOST_SHOWN = 100;

export const mismatchSchema = z.object({
  kind: z.string().describe("What was compared, such as balance."),
  id: z.string(),
  expected: z.number().describe("Recomputed from the rows."),
  actual: z.number().describe("As stored."),
});
export type Mismatch = z.output<typeof mismatchSchema>;

/**
 * A query for each id whose totals differ. Both sides select `id` and `amount`, in any number of rows;
 * an id that one side lacks counts as 0 there. `unit` is 1 where the amounts are counts.
 */
export function mismatches(kind: string, expected: Sql, actual: Sql, unit: number = CREDIT): Sql {
  return sql`/* An audit reads each whole table. */
    SELECT ${kind} AS kind, id, total(expected) / ${unit} AS expected, total(actual) / ${unit} AS actual FROM (
      SELECT id, amount AS expected, 0 AS actual FROM (${expected})
      UNION ALL SELECT id, 0, amount FROM (${actual})
    ) GROUP BY id HAVING sum(expected) <> sum(actual) LIMIT ${MOST_SHOWN}`;
}

/** Compares each balance, an agent's or an escrow's, with the sum of its ledger rows. */
export const balanceAudit: Sql = mismatches(
  "balance",
  sql`SELECT target AS id, amount FROM ledger WHERE target <> 'service'
    UNION ALL SELECT source, -amount FROM ledger WHERE source <> 'service'`,
  sql`SELECT id, balance AS amount FROM accounts`,
);

export const welcomeAudit: Sql = mismatches(
  "welcome",
  sql`SELECT target AS id, 1 AS amount FROM ledger WHERE kind = 'welcome'`,
  sql`SELECT id, welcomed AS amount FROM accounts`,
  1,
);
