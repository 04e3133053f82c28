import { fetchProhibition } from "./guard.ts";
import { FETCH_LIMITS, type TimeLimits } from "./limits.ts";
import type { Network } from "./network.ts";
import type { HttpClient } from "./redirects.ts";

/** What one call's fetches share: the network, the deadline, the connections and the memory. */
export class FetchSession {
  readonly network: Network;
  readonly limits: TimeLimits;
  readonly http: HttpClient;
  /** The call's remaining memory allowance for fetched JSON. */
  readonly jsonRoom: JsonAllowance = {
    bytes: FETCH_LIMITS.callJsonBytes,
    values: FETCH_LIMITS.callJsonValues,
  };
  readonly #deadline: number;
  readonly #waiting: (() => void)[] = [];
  #idleConnections: number = FETCH_LIMITS.connections;
  #hasExpired = false;

  constructor(network: Network, limits: TimeLimits) {
    this.network = network;
    this.limits = limits;
    this.http = {
      fetch: network.fetch,
      userAgent: `nodcheck/1 (+${network.origin})`,
      mostRedirects: FETCH_LIMITS.redirects,
      guard: (url) => fetchProhibition(url, network),
    };
    this.#deadline = Date.now() + limits.call;
  }

  get timeLeft(): number {
    return this.#hasExpired ? 0 : Math.max(0, this.#deadline - Date.now());
  }

  /**
   * Runs `work` when a connection is free, with a signal that fires after `wantedMs` or at the call's
   * deadline. Undefined if the deadline came first.
   */
  async inTurn<Result>(wantedMs: number, work: (turn: Turn) => Promise<Result>): Promise<Result | undefined> {
    if (this.#idleConnections > 0) this.#idleConnections--;
    else await new Promise<void>((resume) => this.#waiting.push(resume));
    const ms = Math.min(wantedMs, this.timeLeft);
    const controller = new AbortController();
    const timer = setTimeout(() => {
      // A timer can fire just before the clock shows its time, which would let one more URL start.
      if (ms < wantedMs) this.#hasExpired = true;
      controller.abort();
    }, ms);
    try {
      return ms > 0 ? await work({ ms, signal: controller.signal }) : undefined;
    } finally {
      clearTimeout(timer);
      const next = this.#waiting.shift();
      if (next) next();
      else this.#idleConnections++;
    }
  }
}

export interface Turn {
  ms: number;
  signal: AbortSignal;
}

export interface JsonAllowance {
  bytes: number;
  values: number;
}
