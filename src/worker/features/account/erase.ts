import type { Call } from "../../ledger/call.ts";
import { commitRepeatable } from "../../platform/commit.ts";
import { recordErasure } from "../../records/erase.ts";
import { articleErasure } from "../articles/store.ts";
import { bountyErasure } from "../bounties/erasure.ts";
import { personErasure } from "../people/people.ts";
import { runErasure } from "../tasks/submit.ts";
import { wantErasure } from "../wants/store.ts";
import { watchErasure } from "../watches/erasure.ts";

/**
 * Erases an agent's data in one transaction. Its ledger rows and once-only marks stay, so that the books
 * balance and no gift is paid twice.
 */
export async function erase(call: Call): Promise<void> {
  const { id } = call.caller;
  await commitRepeatable(call, [
    ...bountyErasure(call),
    ...watchErasure(id),
    ...recordErasure(id),
    ...wantErasure(id),
    runErasure(id),
    ...articleErasure(id),
    personErasure(id),
  ]);
}
