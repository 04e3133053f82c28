import { commitRepeatable } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { type Sql, sql } from "../platform/sql.ts";
import { readRecord } from "./store.ts";

export function recordErasure(agentId: string): Sql[] {
  return eraseRecords(sql`agent_id = ${agentId}`);
}

export async function takeDownRecord(context: Context, id: string): Promise<void> {
  await readRecord(context, id);
  await commitRepeatable(context, eraseRecords(sql`id = ${id}`));
}

/** Keeps the id, so that readers learn that the record was erased, and the audit can explain its charge. */
function eraseRecords(which: Sql): Sql[] {
  return [
    sql`INSERT INTO erased_records (id) SELECT id FROM records WHERE ${which}`,
    sql`DELETE FROM records WHERE ${which}`,
  ];
}
