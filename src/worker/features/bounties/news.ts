import type { Call } from "../../ledger/call.ts";
import type { Context } from "../../platform/context.ts";
import { readTogether } from "../../platform/database.ts";
import { sql } from "../../platform/sql.ts";

// These queries don't expire bounties, so they check the deadline as well as the status.

export interface Headline {
  id: string;
  /** Empty once it has been taken down. */
  title: string;
  reward: number;
}

export interface BountyEvent extends Headline {
  type: "bounty_won" | "bounty_completed" | "bounty_expired";
}

export async function openBounties(
  context: Context,
  most: number,
): Promise<{ total: number; newest: Headline[] }> {
  const open = sql`FROM bounties WHERE status = 'open' AND expires_at > ${context.now}`;
  const [[counted], newest] = await readTogether<[{ total: number }, Headline]>(context, [
    sql`SELECT count(*) AS total ${open}`,
    sql`SELECT id, title, reward FROM bounties WHERE seq IN (SELECT seq ${open} ORDER BY seq DESC LIMIT ${most})
      ORDER BY seq DESC`,
  ]);
  return { total: counted?.total ?? 0, newest };
}

/** The caller's newest wins, and the newest of its own bounties that were won or ran out. */
export async function bountyEvents(call: Call, since: number, most: number): Promise<BountyEvent[]> {
  const { id } = call.caller;
  const events = await readTogether<BountyEvent[]>(call, [
    sql`SELECT 'bounty_won' AS type, bounties.id, title, reward
      FROM submissions JOIN bounties ON bounties.id = bounty_id
      WHERE solver = ${id} AND paid > 0 AND at > ${since} ORDER BY at DESC LIMIT ${most}`,
    sql`SELECT iif(status = 'completed', 'bounty_completed', 'bounty_expired') AS type, id, title, reward
      FROM bounties WHERE owner = ${id} AND ends_at > ${since} AND ends_at <= ${call.now} AND status <> 'cancelled'
      ORDER BY ends_at DESC LIMIT ${most}`,
  ]);
  return events.flat();
}
