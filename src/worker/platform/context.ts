import type { D1Database, KVNamespace, RateLimit } from "@cloudflare/workers-types";
import { memoize } from "../../core/lib/memoize.ts";
import { readSettings, type Settings } from "./settings.ts";

interface Service {
  fetch: typeof fetch;
}

/** As named in wrangler.toml. Checks go on without the optional ones. */
export interface Bindings extends Record<string, unknown> {
  DB: D1Database;
  ASSETS: Service;
  VISITS?: KVNamespace;
  BROWSER?: Service;
  AI?: { run(model: string, input: object): Promise<unknown> };
  LIMITER?: RateLimit;
}

/** What one request, or one run of the cron, has to work with. */
export interface Context {
  bindings: Bindings;
  settings: Settings;
  /** The service's own origin, for links. */
  origin: string;
  /** When the request or the run began. Rules about time read this, never the clock. */
  now: number;
  waitUntil(work: Promise<unknown>): void;
}

const settingsOf = memoize(readSettings);

export function createContext(
  bindings: Bindings,
  { origin, now, waitUntil }: Pick<Context, "origin" | "now" | "waitUntil">,
): Context {
  const settings = settingsOf(bindings);
  return { bindings, settings, origin: settings.PUBLIC_ORIGIN ?? origin, now, waitUntil };
}
