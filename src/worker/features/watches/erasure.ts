import { commitRepeatable } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { readShown } from "./store.ts";

export function watchErasure(agentId: string): Sql[] {
  return deleteWatches(sql`owner = ${agentId}`);
}

export async function takeDownWatch(context: Context, id: string): Promise<void> {
  await readShown(context, id);
  await commitRepeatable(context, deleteWatches(sql`id = ${id}`));
}

/** Deletes watches with their history. A run in flight then finds its watch gone, and charges nothing. */
export function deleteWatches(which: Sql): Sql[] {
  return [
    sql`DELETE FROM watch_runs WHERE watch_id IN (SELECT id FROM watches WHERE ${which})`,
    sql`DELETE FROM watches WHERE ${which}`,
  ];
}
