import { mismatches } from "../../ledger/audit.ts";
import { type Sql, sql } from "../../platform/sql.ts";

/** Compares each watch's charges with its history. A deleted watch has no history, so it is skipped. */
export const watchAudit: Sql = mismatches(
  "watch_charge",
  sql`SELECT ref AS id, amount FROM ledger WHERE kind = 'watch' AND ref IN (SELECT id FROM watches)`,
  sql`SELECT watch_id AS id, charged AS amount FROM watch_runs`,
);
