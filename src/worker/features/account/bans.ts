import { Refusal } from "../../../core/codes/refusal.ts";
import { commitRepeatable } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { sql } from "../../platform/sql.ts";
import { settle } from "../bounties/escrow.ts";
import { expirySteps } from "../bounties/expiry.ts";

/** Blocks the agent's writes and refunds its open bounties, even locked ones. Its records stay. */
export async function ban(context: Context, agentId: string): Promise<void> {
  if (!context.settings.GITHUB_CLIENT_ID) throw new Refusal("not_enabled");
  const own = sql`owner = ${agentId}`;
  await commitRepeatable(context, [
    sql`INSERT OR IGNORE INTO bans (agent_id) VALUES (${agentId})`,
    ...expirySteps(context, own),
    ...settle(context, own, { status: "cancelled" }),
  ]);
}

export function liftBan(context: Context, agentId: string): Promise<void> {
  return commitRepeatable(context, [sql`DELETE FROM bans WHERE agent_id = ${agentId}`]);
}
