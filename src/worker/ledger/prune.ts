import { commitRepeatable } from "../platform/commit.ts";
import type { Context } from "../platform/context.ts";
import { dropExpiredCiTokens } from "./ci-tokens.ts";
import { dropOldAllowances } from "./limits.ts";
import { dropOldReceipts } from "./receipts.ts";

/** Deletes expired rows. It only frees space: the rules that read them check the time themselves. */
export function pruneLedger(context: Context): Promise<void> {
  return commitRepeatable(context, [
    dropOldReceipts(context),
    dropOldAllowances(context),
    dropExpiredCiTokens(context),
  ]);
}
