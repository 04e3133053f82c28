import { randomId } from "../../../core/lib/bytes.ts";
import { MINUTE } from "../../../core/lib/time.ts";
import { commit } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import type { WatchRow } from "./store.ts";

/** Longer than any cron run, so an older claim belongs to a run that crashed. */
const LEASE = 2 * MINUTE;

/** A watch as it was when a run claimed it. `claim` is that run's id. */
export type Claimed = WatchRow & { claim: string };

/** Takes the watch for one run, if the condition holds, and keeps the cron off it meanwhile. */
export async function claimWatch(context: Context, id: string, condition: Sql): Promise<Claimed | undefined> {
  const claim = randomId("wr");
  const take = sql`UPDATE watches SET claim = ${claim}, held_until = ${context.now + LEASE}
    WHERE id = ${id} AND ${condition} RETURNING *`;
  return (await commit<Claimed>(context, [take], sql`SELECT * FROM watches WHERE ${isHeld(id, claim)}`)).row;
}

export function isHeld(id: string, claim: string): Sql {
  return sql`id = ${id} AND claim = ${claim}`;
}
