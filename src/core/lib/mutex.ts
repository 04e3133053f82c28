import { SECOND } from "./time.ts";
import { pause } from "./waiting.ts";

const POLL_MS = 10;
/** A cancelled request never releases the lock, so the lock expires. */
const LONGEST_TURN = 30 * SECOND;

/** A mutex. Waiters poll, because a Worker cancels a request that only awaits another request's promise. */
export function createMutex(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let current: { endsBy: number } | undefined;
  return async (work) => {
    while (current && Date.now() < current.endsBy) await pause(POLL_MS);
    const turn = { endsBy: Date.now() + LONGEST_TURN };
    current = turn;
    try {
      return await work();
    } finally {
      if (current === turn) current = undefined;
    }
  };
}
