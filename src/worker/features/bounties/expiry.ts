import type { Call } from "../../ledger/call.ts";
import { commitRepeatable } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { readRow } from "../../platform/database.ts";
import { type Sql, sql } from "../../platform/sql.ts";
import { settle } from "./escrow.ts";

/**
 * Refunds every expired bounty. Called by the cron, and before a status is shown, so that a submission still
 * being judged can't win a bounty that was already shown as expired.
 */
export function expireBounties(context: Context): Promise<void> {
  return expire(context, sql`true`);
}

/** Refunds the caller's expired bounties, so that its balance is right without waiting for the cron. */
export function refundExpired(call: Call): Promise<void> {
  return expire(call, sql`owner = ${call.caller.id}`);
}

export function expirySteps(context: Context, which: Sql): Sql[] {
  return settle(context, isDue(context, which), { status: "expired" });
}

/** Reads first, to avoid a write when nothing has expired. */
async function expire(context: Context, which: Sql): Promise<void> {
  const due = sql`SELECT 1 FROM bounties WHERE status = 'open' AND ${isDue(context, which)} LIMIT 1`;
  if (await readRow(context, due)) await commitRepeatable(context, expirySteps(context, which));
}

function isDue({ now }: Context, which: Sql): Sql {
  return sql`expires_at <= ${now} AND ${which}`;
}
