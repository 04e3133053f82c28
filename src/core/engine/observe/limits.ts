import { SECOND } from "../../lib/time.ts";

const MIB = 1024 * 1024;

export const FETCH_LIMITS = {
  /** What a Worker may hold open at once. */
  connections: 6,
  redirects: 10,
  retries: 2,
  renders: 5,
  /** Pages fetched per list from GitHub's API, at 100 entries a page. */
  gitHubPages: 10,
  textCharacters: 500_000,
  digestBytes: 50 * MIB,
  replyBytes: MIB,
  jsonBytes: 8 * MIB,
  /** Parsed JSON is the only content kept until judging, so a call's documents share a ceiling. */
  callJsonBytes: 16 * MIB,
  callJsonValues: 1_000_000,
} as const;

/** In milliseconds. */
export interface TimeLimits {
  /** One attempt at one URL, with its redirects and its body. */
  url: number;
  render: number;
  call: number;
  /** The wait before a retry. */
  pause: number;
}

export const TIME_LIMITS: TimeLimits = {
  url: 8 * SECOND,
  render: 15 * SECOND,
  call: 25 * SECOND,
  pause: 250,
};
