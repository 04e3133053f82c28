import type { Call } from "../../ledger/call.ts";
import { readRows } from "../../platform/database.ts";
import { sql } from "../../platform/sql.ts";

export interface FailedWatch {
  id: string;
  name: string;
  /** When its failures began. It stays the same until a run passes. */
  since: number;
}

/** The caller's watches whose latest run failed, newest watch first. */
export function failedWatches(call: Call): Promise<FailedWatch[]> {
  return readRows<FailedWatch>(
    call,
    sql`SELECT id, name, failed_since AS since FROM watches
      WHERE owner = ${call.caller.id} AND failed_since IS NOT NULL ORDER BY seq DESC`,
  );
}
