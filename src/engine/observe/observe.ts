import type { Network } from "./network.ts";

export interface UrlRequest {
  url: string;
}

export type Observations = ReadonlyMap<string, unknown>;

/** Fetches what a call's checks ask for. It never rejects: a failure is an observation. */
export async function observe(_requests: readonly UrlRequest[], _network: Network): Promise<Observations> {
  return new Map();
}
