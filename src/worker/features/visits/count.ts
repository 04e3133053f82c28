import type { KVNamespace } from "@cloudflare/workers-types";
import { logFault } from "../../../core/lib/log.ts";
import { DAY, SECOND, utcDay } from "../../../core/lib/time.ts";
import { pause } from "../../../core/lib/waiting.ts";
import { keyOf } from "../../agents/identity.ts";
import type { Context } from "../../platform/context.ts";
import { type Visit, VisitTally } from "./tally.ts";

/** Well within KV's limit of one write a second to a key, and the 30 s that `waitUntil` is given. */
const FLUSH_DELAY = 10 * SECOND;
const KEPT_SECONDS = (90 * DAY) / SECOND;
const LONGEST_TEXT = 160;
/** A shorter key isn't masked, since it would match ordinary text. */
const SHORTEST_MASKED_KEY = 6;
/** The operator's requests would skew the counts, and an asset is part of a page that was counted. */
const UNCOUNTED_PATHS = /^\/(?:operator\/?$|v1\/admin\/|assets\/|favicon\.ico$)/;

/** This isolate's tallies, by days since 1970. */
const tallies = new Map<number, VisitTally>();
/** A time rather than a flag, so that a flush which the runtime cancelled doesn't block the next for ever. */
let flushAwaitedUntil = 0;

/** Counts in memory, and saves later. Never delays or fails the request. */
export function countVisit(context: Context, request: Request): void {
  const namespace = context.bindings.VISITS;
  if (!namespace) return;
  try {
    const visit = visitOf(request, context.now);
    if (UNCOUNTED_PATHS.test(visit.path) || isPartOfAPage(request)) return;
    const day = Math.floor(context.now / DAY);
    const tally = tallies.get(day) ?? new VisitTally(utcDay(context.now));
    tallies.set(day, tally);
    tally.add(visit);
    if (performance.now() < flushAwaitedUntil) return;
    flushAwaitedUntil = performance.now() + 3 * FLUSH_DELAY;
    context.waitUntil(flushSoon(namespace, day));
  } catch (error) {
    logFault("visit_not_counted", error);
  }
}

/** This isolate's counts for a day, which may be ahead of those in KV. */
export function ownTally(day: string): VisitTally | undefined {
  return tallies.get(Date.parse(day) / DAY);
}

/** Whether one of our pages asked for this, as its script or an image does. The page itself was the visit. */
function isPartOfAPage({ headers }: Request): boolean {
  return headers.get("Sec-Fetch-Site") === "same-origin" && headers.get("Sec-Fetch-Dest") !== "document";
}

function visitOf(request: Request, at: number): Visit {
  const { url, headers } = request;
  const { country = "unknown", colo = "unknown" } = (request as { cf?: Partial<Visit> }).cf ?? {};
  const key = keyOf(headers) ?? "";
  const withoutKey = (words: string): string =>
    (key.length < SHORTEST_MASKED_KEY ? words : words.replaceAll(key, "*")).slice(0, LONGEST_TEXT);
  return {
    userAgent: withoutKey(headers.get("User-Agent") ?? ""),
    country,
    colo,
    path: withoutKey(new URL(url).pathname),
    at,
  };
}

/** Waits, then saves. The next flush can't start during the wait, so writes to a key stay that far apart. */
async function flushSoon(namespace: KVNamespace, today: number): Promise<void> {
  await pause(FLUSH_DELAY);
  flushAwaitedUntil = 0;
  const saves = [...tallies].map(async ([day, tally]) => {
    if (tally.hasUnsaved) await save(namespace, tally);
    else if (day !== today) tallies.delete(day);
  });
  await Promise.all(saves);
}

async function save(namespace: KVNamespace, tally: VisitTally): Promise<void> {
  tally.hasUnsaved = false;
  try {
    await namespace.put(tally.key, JSON.stringify(tally.snapshot()), { expirationTtl: KEPT_SECONDS });
  } catch (error) {
    tally.hasUnsaved = true;
    logFault("visits_not_saved", error);
  }
}
