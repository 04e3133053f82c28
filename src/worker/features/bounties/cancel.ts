import { Refusal } from "../../../core/codes/refusal.ts";
import { randomId } from "../../../core/lib/bytes.ts";
import { isoInstant } from "../../../core/lib/time.ts";
import type { Call } from "../../ledger/call.ts";
import { transact } from "../../ledger/transact.ts";
import { commitRepeatable } from "../../platform/commit.ts";
import type { Context } from "../../platform/context.ts";
import { sql } from "../../platform/sql.ts";
import { type BountyRow, findBounty, readBounty } from "./board.ts";
import { settle, whileOpen } from "./escrow.ts";

export async function cancel(call: Call, id: string): Promise<BountyRow> {
  const { owner, status, locked_until } = await readBounty(call, id);
  if (owner !== call.caller.id) throw new Refusal("not_bounty_owner");
  if (status === "open" && locked_until !== null && call.now < locked_until) {
    throw new Refusal("bounty_locked", { fields: { locked_until: isoInstant(locked_until) } });
  }
  const by = randomId("cancel");
  const landed = sql`${findBounty(id)} AND closed_by = ${by}`;
  const row = await transact<BountyRow>(call, {
    steps: [whileOpen(call, id), ...settle(call, sql`id = ${id}`, { status: "cancelled", by }), landed],
    result: { bounty: id },
    landed,
  });
  return row as BountyRow;
}

/** Removes a bounty for the operator. An open one is refunded as if cancelled, even if it is locked. */
export async function takeDownBounty(context: Context, id: string): Promise<void> {
  await readBounty(context, id);
  await commitRepeatable(context, [
    ...settle(context, sql`id = ${id}`, { status: "cancelled" }),
    sql`UPDATE bounties SET taken_down = 1, title = '', description = '', template_code = NULL, criteria = NULL,
      evaluation_spec = NULL WHERE id = ${id}`,
  ]);
}
