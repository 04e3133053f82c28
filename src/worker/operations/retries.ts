import { Refusal } from "../../core/codes/refusal.ts";
import { explainShortfall } from "../features/account/ways-to-earn.ts";
import { refundExpired } from "../features/bounties/expiry.ts";
import type { Call } from "../ledger/call.ts";
import { firstResult } from "../ledger/receipts.ts";
import type { Operation } from "./operation.ts";

export interface OperationResult {
  output: unknown;
  isReplay: boolean;
}

/**
 * Runs the operation, and looks up the idempotency key only after a refusal, which saves a first call one
 * query. A repeat is always refused: by its receipt, or by a rule that the first call has made true.
 */
export async function runOrReplay(
  operation: Operation,
  input: Record<string, unknown>,
  call: Call,
): Promise<OperationResult> {
  try {
    return { output: await operation.run(input, call), isReplay: false };
  } catch (error) {
    if (!(error instanceof Refusal) || error.details.wasCommitted) throw error;
    const result = call.receipt && (await firstResult(call, call.receipt).catch(asUnknownOutcome));
    if (!result || !operation.replay) throw error;
    return { output: await operation.replay(result, call).catch(asUnknownOutcome), isReplay: true };
  }
}

/** On a 402, refunds the caller's expired bounties ahead of the cron, and retries once if it can now pay. */
export async function retryAfterRefunds(
  run: () => Promise<OperationResult>,
  call: Call,
  mayRetry = true,
): Promise<OperationResult> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "payment_required") throw error;
    await refundExpired(call);
    const shortfall = await explainShortfall(call, error);
    const { balance, price } = shortfall.details.fields as { balance: number; price: number };
    if (mayRetry && balance >= price) return retryAfterRefunds(run, call, false);
    throw shortfall;
  }
}

/** `write_failed` promises that nothing was charged, but the first attempt may have been. */
function asUnknownOutcome(error: unknown): never {
  throw error instanceof Refusal && error.code === "write_failed" ? new Refusal("outcome_unknown") : error;
}
