import * as z from "zod";
import { randomId } from "../../../core/lib/bytes.ts";

const KINDS = ["browser", "crawler", "agent", "mcp"] as const;
const CRAWLER = /bot(?:\b|_)|crawl|spider|slurp|externalhit|archiver|\+https?:/i;
/** Anyone can invent user agents, so past this many counters, new ones are merged into "(other)". */
const MOST_COUNTERS = 500;
const OTHER = "(other)";

export const counterSchema = z.object({
  kind: z.enum(KINDS),
  user_agent: z.string(),
  country: z.string(),
  colo: z.string(),
  n: z.int(),
  last_path: z.string(),
  last_at: z.string(),
});

export interface Visit {
  userAgent: string;
  country: string;
  colo: string;
  path: string;
  at: number;
}

/** As kept in memory and in KV. */
export interface Counter extends Visit {
  kind: (typeof KINDS)[number];
  n: number;
}

export function dayPrefix(day: string): string {
  return `visits:${day}:`;
}

export function counterName(kind: Counter["kind"], { userAgent, country, colo }: Visit): string {
  return `${kind} ${country} ${colo} ${userAgent}`;
}

/** One isolate's counts for one day. KV has no increment, so each tally has a key that it alone writes. */
export class VisitTally {
  readonly key: string;
  hasUnsaved = false;
  readonly #counters = new Map<string, Counter>();

  constructor(day: string) {
    this.key = `${dayPrefix(day)}${randomId("i")}`;
  }

  add(visit: Visit): void {
    const kind = kindOf(visit);
    const hasRoom = this.#counters.size < MOST_COUNTERS || this.#counters.has(counterName(kind, visit));
    const counted = hasRoom ? visit : { ...visit, userAgent: OTHER, country: OTHER, colo: OTHER };
    const name = counterName(kind, counted);
    this.#counters.set(name, { ...counted, kind, n: (this.#counters.get(name)?.n ?? 0) + 1 });
    this.hasUnsaved = true;
  }

  /** Paths are masked here, once a flush rather than once a request. */
  snapshot(): Counter[] {
    return [...this.#counters.values()].map((counter) => ({ ...counter, path: masked(counter.path) }));
  }
}

function kindOf({ path, userAgent }: Visit): Counter["kind"] {
  if (path === "/mcp" || path === "/mcp/") return "mcp";
  if (CRAWLER.test(userAgent)) return "crawler";
  return userAgent.startsWith("Mozilla/") ? "browser" : "agent";
}

/** Keeps the segments that are plain words. Others may be unlisted ids, or secrets pasted by mistake. */
function masked(path: string): string {
  const isPlain = (segment: string): boolean =>
    segment.length <= 40 && segment.split(/[-_.]/).every((word) => /^[a-z]{0,15}\d{0,3}$/.test(word));
  return path
    .split("/")
    .map((segment) => (isPlain(segment) ? segment : "*"))
    .join("/");
}
