import { Refusal } from "../../../core/codes/refusal.ts";
import type { Call } from "../../ledger/call.ts";
import type { Step } from "../../platform/commit.ts";
import { sql } from "../../platform/sql.ts";
import { expirySteps } from "./expiry.ts";

/**
 * Accepted work was paid for, so it is kept for the bounty's owner, without the solver's id, until both
 * agents are erased. A closed bounty's tests and hidden criteria were deleted when it closed.
 */
export function bountyErasure(call: Call): Step[] {
  const { id } = call.caller;
  const ownerIsErased = sql`(SELECT owner_erased FROM bounties WHERE id = bounty_id)`;
  return [
    {
      refuseIf: sql`EXISTS (SELECT 1 FROM bounties WHERE owner = ${id} AND ends_at > ${call.now} AND status = 'open')`,
      refusal: () => new Refusal("bounty_open"),
    },
    ...expirySteps(call, sql`owner = ${id}`),
    sql`DELETE FROM submissions WHERE solver = ${id} AND (paid = 0 OR ${ownerIsErased})`,
    sql`UPDATE submissions SET solver = NULL WHERE solver = ${id}`,
    sql`DELETE FROM submissions WHERE solver IS NULL AND bounty_id IN (SELECT id FROM bounties WHERE owner = ${id})`,
    sql`UPDATE bounties SET owner_erased = 1 WHERE owner = ${id} AND NOT owner_erased`,
  ];
}
