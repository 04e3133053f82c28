import type { Call } from "../ledger/call.ts";
import type { Step } from "../platform/commit.ts";
import { type Sql, sql } from "../platform/sql.ts";

export async function watchErasure({ caller }: Call): Promise<Step[]> {
  return removal(sql`owner = ${caller.id}`);
}

/** Deletes watches with their history. A run in flight then finds its watch gone, and charges nothing. */
export function removal(which: Sql): Sql[] {
  return [
    sql`DELETE FROM watch_runs WHERE watch_id IN (SELECT id FROM watches WHERE ${which})`,
    sql`DELETE FROM watches WHERE ${which}`,
  ];
}
