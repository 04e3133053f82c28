import * as z from "zod";
import { OUTCOMES, type Outcome } from "../../../core/engine/finding.ts";
import { isoInstant } from "../../../core/lib/time.ts";
import type { Context } from "../../platform/context.ts";
import { readRow } from "../../platform/database.ts";
import { type Page, type PageRequest, readPage } from "../../platform/paging.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { LISTINGS, type Listing } from "./listing.ts";
import { requireWatch, type Target } from "./store.ts";
import { targetFields } from "./view.ts";

const stateField = z.enum(["passed", "failed"]);
const outcomeFields = { outcome: z.enum(OUTCOMES), code: z.string().optional() };

export const historyLineSchema = z.object({
  id: z.string(),
  at: z.string(),
  state: stateField,
  criteria: z.array(z.object({ ...targetFields, state: stateField, ...outcomeFields })),
  pin: z
    .object({ address: z.string(), sha256: z.string(), ...outcomeFields })
    .optional()
    .describe("not_met: the document had other bytes."),
  listing: z.enum(LISTINGS).describe("After the run."),
});
export type HistoryLine = z.output<typeof historyLineSchema>;

/** What the history stores for one check. Its kind and address never change, so they are on the watch. */
export interface StoredOutcome {
  outcome: Outcome;
  code?: string;
}

export interface RunRow {
  id: string;
  at: number;
  charged: number;
  listing: Listing;
  pin: string | null;
  outcomes: string;
}

export function findRun(id: string): Sql {
  return sql`SELECT * FROM watch_runs WHERE id = ${id}`;
}

export async function readHistory(
  context: Context,
  id: string,
  page: PageRequest,
): Promise<Page<HistoryLine>> {
  const { rows, next_cursor } = await readPage<RunRow & { seq: number }>(
    context,
    page,
    (below) => sql`SELECT * FROM watch_runs WHERE watch_id = ${id} AND seq < ${below}`,
  );
  // Read the watch after its runs, so that it includes any criterion that was added in between.
  const watch = await readRow<{ targets: string }>(
    context,
    sql`SELECT targets FROM watches WHERE id = ${id}`,
  );
  const targets: Target[] = JSON.parse(requireWatch(watch).targets);
  return { rows: rows.map((row) => showLine(row, targets)), next_cursor };
}

export function showLine(
  { id, at, listing, pin, outcomes }: RunRow,
  targets: readonly Target[],
): HistoryLine {
  const criteria = (JSON.parse(outcomes) as StoredOutcome[]).map((stored, index) => ({
    n: index + 1,
    ...(targets[index] as Target),
    state: stateOf([stored]),
    ...stored,
  }));
  return {
    id,
    at: isoInstant(at),
    state: stateOf(criteria),
    criteria,
    pin: pin === null ? undefined : JSON.parse(pin),
    listing,
  };
}

/** `could_not_run` counts as failed. */
export function stateOf(outcomes: readonly StoredOutcome[]): z.output<typeof stateField> {
  return outcomes.every(({ outcome }) => outcome === "met") ? "passed" : "failed";
}
