import { FETCH_LIMITS } from "../../../core/engine/observe/limits.ts";
import { SECOND } from "../../../core/lib/time.ts";

/** An invocation may make 10,000 subrequests. The rest are left for D1 and the browser. */
const SUBREQUESTS = 8_000;
/** The subrequests that one fetch can make, counting every retry and redirect. */
const MOST_PER_FETCH = (FETCH_LIMITS.retries + 1) * (FETCH_LIMITS.redirects + 1);
/**
 * No run starts after this. A run lasts 25 s at most, so the cron ends before the next minute's begins. This
 * also limits CPU time, of which an invocation has 30 s.
 */
const STARTING_TIME = 25 * SECOND;

/** Calls `countSubrequest` for each request that it sends. It must not reject. */
type Work = (countSubrequest: () => void) => Promise<void>;

/**
 * One invocation's budget of connections and subrequests. A job starts only when its worst case fits, since
 * queueing for a connection or running out of subrequests would fail a healthy target.
 */
export class FetchBudget {
  readonly #lastStart = Date.now() + STARTING_TIME;
  readonly #running = new Set<Promise<void>>();
  #connections: number = FETCH_LIMITS.connections;
  #subrequests = SUBREQUESTS;

  /** Resolves when a job of so many fetches has started, or with false if it no longer can. */
  async start(fetches: number, job: Work): Promise<boolean> {
    const connections = Math.min(fetches, FETCH_LIMITS.connections);
    let reserved = fetches * MOST_PER_FETCH;
    while (connections > this.#connections || reserved > this.#subrequests) {
      if (this.#running.size === 0) return false;
      await Promise.race(this.#running);
    }
    if (Date.now() > this.#lastStart) return false;

    this.#connections -= connections;
    this.#subrequests -= reserved;
    const running = job(() => reserved--).finally(() => {
      this.#connections += connections;
      this.#subrequests += reserved;
      this.#running.delete(running);
    });
    this.#running.add(running);
    return true;
  }

  async finish(): Promise<void> {
    await Promise.all(this.#running);
  }
}
