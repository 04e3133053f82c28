import { hash, randomUUID } from "node:crypto";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { isEnoughWork, workInput } from "../../../core/signing/proof-of-work.ts";

const HASHES_BETWEEN_YIELDS = 20_000;

/** Finds a proof-of-work nonce worth one credit (about a million hashes), yielding to handle signals. */
export async function findNonce(agentId: string): Promise<string> {
  const start = randomUUID().slice(0, 8);
  const prefix = workInput(agentId, Date.now(), start);
  for (let count = 1; ; count++) {
    if (isEnoughWork(hash("sha256", prefix + count))) return start + count;
    if (count % HASHES_BETWEEN_YIELDS === 0) await yieldToEventLoop();
  }
}
