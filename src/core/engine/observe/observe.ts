import { TIME_LIMITS, type TimeLimits } from "./limits.ts";
import type { Network } from "./network.ts";
import type { Observations, UrlRequest } from "./observation.ts";

export type { Observations, UrlRequest };

/** Fetches what a call's checks ask for. It never rejects: a failure is an observation. */
export async function observe(
  requests: readonly UrlRequest[],
  network: Network,
  limits: TimeLimits = TIME_LIMITS,
): Promise<Observations> {
  if (requests.length === 0) return new Map();
  const { observeAll } = await import("./observe-all.ts");
  return observeAll(requests, network, limits);
}
