import { commit, dryRun, type Send, type Step } from "../platform/commit.ts";
import { type Sql, sql } from "../platform/sql.ts";
import type { Call } from "./call.ts";
import { unlessBanned } from "./eligibility.ts";
import { type ResultIds, receiptSteps } from "./receipts.ts";
import { isWelcomed, welcomeSteps } from "./welcome.ts";

interface Writes {
  /**
   * Gifts and their rules. They run before the welcome credit, so they get first use of the network's daily
   * cap. A welcome that then doesn't fit is paid on a later call.
   */
  earnings?: readonly Step[];
  /** Everything else: rules, charges, and what they pay for. */
  steps: readonly Step[];
}

export interface Transaction extends Writes {
  /** Kept with the idempotency key, and handed to the operation's `replay`. */
  result: ResultIds;
  /** Finds a row only if this transaction committed. */
  landed: Sql;
  send?: Send;
}

/** A cache of agents already paid their welcome credit, whose batches can skip those statements. */
const welcomed = new Set<string>();
const MOST_REMEMBERED = 10_000;

/**
 * Commits an agent's write as one batch, with its idempotency receipt and any welcome still due.
 * Returns the first row of the last step, or of `landed`.
 */
export async function transact<Row>(call: Call, transaction: Transaction): Promise<Row | undefined> {
  const { id } = call.caller;
  const welcomeNow = sql`SELECT 1 WHERE ${isWelcomed(call)}`;
  const welcome = welcomed.has(id) ? [] : [...welcomeSteps(call), welcomeNow];
  try {
    const steps = orderedSteps(call, transaction, welcome, transaction.result);
    const { row, rowsOf } = await commit<Row>(call, steps, transaction.landed, transaction.send);
    if (welcomed.size >= MOST_REMEMBERED) welcomed.clear();
    if (rowsOf(welcomeNow).length > 0) welcomed.add(id);
    return row;
  } catch (error) {
    // The database may have been restored to a time before the welcome.
    welcomed.delete(id);
    throw error;
  }
}

/** Refuses now what `transact` would refuse, before slow work is done for it. Writes nothing. */
export function ensurePossible(call: Call, writes: Writes): Promise<void> {
  return dryRun(call, orderedSteps(call, writes, welcomeSteps(call), {}));
}

function orderedSteps(
  call: Call,
  { earnings = [], steps }: Writes,
  welcome: Step[],
  result: ResultIds,
): Step[] {
  return [
    ...(call.receipt ? receiptSteps(call, call.receipt, result) : []),
    ...unlessBanned(call, call.caller.id),
    ...earnings,
    ...welcome,
    ...steps,
  ];
}
