import { pause } from "../../lib/waiting.ts";
import { fetchOnce } from "./fetch-once.ts";
import { FETCH_LIMITS, type TimeLimits } from "./limits.ts";
import type { Network } from "./network.ts";
import {
  type Attempt,
  type Group,
  isSuccess,
  type Observation,
  type Observations,
  type SharedAttempt,
  type UrlRequest,
} from "./observation.ts";
import { renderOnce } from "./render-once.ts";
import { FetchSession } from "./session.ts";

type Seen = Map<object, Observation>;

/** Fetches or renders all URLs concurrently. Checks that make the same request share one fetch. */
export async function observeAll(
  requests: readonly UrlRequest[],
  network: Network,
  limits: TimeLimits,
): Promise<Observations> {
  const session = new FetchSession(network, limits);
  const seen: Seen = new Map();
  const notRendered = new Map<UrlRequest, string>();

  // Rendering is the slowest, so it starts first.
  const renderings = new Map<UrlRequest, Promise<void>>();
  for (const [index, group] of groupBy(requests.filter(wantsRendering), renderKey).entries()) {
    const rendering = render(group, index, session, seen).then((reason) => {
      if (reason) for (const request of group) notRendered.set(request, reason);
    });
    for (const request of group) renderings.set(request, rendering);
  }

  // What could not be rendered joins the plain fetch of the same URL.
  await Promise.all(
    groupBy(requests, fetchKey).map(async (group) => {
      await Promise.all(group.map((request) => renderings.get(request)));
      const unseen = group.filter(({ check }) => !seen.has(check));
      await withRetries(unseen, session, seen, (pending) => observeOnce(pending, session));
      for (const request of unseen) {
        const observation = seen.get(request.check) ?? NOT_STARTED;
        seen.set(request.check, { ...observation, notRendered: notRendered.get(request) });
      }
    }),
  );
  return seen;
}

const NOT_STARTED: Observation = { attempt: { failure: "not_started" }, attempts: 0 };

async function observeOnce(group: Group, session: FetchSession): Promise<SharedAttempt | undefined> {
  const [{ url, github }] = group;
  if (!github) return fetchOnce(group, session);
  return (await import("./github/ask-once.ts")).askOnce(url, github, session);
}

/** Renders a page for its checks, or says why it did not. */
async function render(
  group: Group,
  index: number,
  session: FetchSession,
  seen: Seen,
): Promise<string | undefined> {
  if (index >= FETCH_LIMITS.renders) return `at most ${FETCH_LIMITS.renders} URLs a call are rendered`;
  let reason: string | undefined;
  await withRetries(group, session, seen, async (pending) => {
    const rendering = await renderOnce(pending, session);
    if (typeof rendering !== "string") return rendering;
    reason = rendering;
    return undefined;
  });
  return reason;
}

/** Tries until each request is settled or out of retries, or until no attempt can be made. */
async function withRetries(
  requests: readonly UrlRequest[],
  session: FetchSession,
  seen: Seen,
  tryOnce: (pending: Group) => Promise<SharedAttempt | undefined>,
): Promise<void> {
  let pending = requests;
  for (let attempts = 1; isGroup(pending); attempts++) {
    if (attempts > 1) {
      if (session.timeLeft <= session.limits.pause) return;
      await pause(session.limits.pause);
    }
    const sighting = await tryOnce(pending);
    if (!sighting) return;
    pending = pending.filter((request) => {
      const attempt = sighting(request);
      seen.set(request.check, { attempt, attempts });
      return attempts <= (request.retries ?? 0) && mayImprove(attempt, request);
    });
  }
}

function mayImprove(attempt: Attempt, { isFinal = isSuccess }: UrlRequest): boolean {
  if ("failure" in attempt) {
    return attempt.failure === "github" ? attempt.problem === "unavailable" : attempt.failure !== "forbidden";
  }
  const { status, content } = attempt;
  return !isFinal(status) || (content?.kind === "gap" && content.gap !== "too_long");
}

function wantsRendering({ render }: UrlRequest): boolean {
  return render === true;
}

/** The fragment counts, since a page's script can route by it. */
function pageKey({ url }: UrlRequest): string {
  return URL.canParse(url) ? new URL(url).href : url;
}

function renderKey(request: UrlRequest): string {
  return JSON.stringify([pageKey(request), request.screenshot]);
}

function fetchKey(request: UrlRequest): string {
  return JSON.stringify([pageKey(request).split("#")[0], request.call, request.github]);
}

function groupBy(requests: readonly UrlRequest[], keyOf: (request: UrlRequest) => string): Group[] {
  const groups = new Map<string, Group>();
  for (const request of requests) {
    const key = keyOf(request);
    const group = groups.get(key);
    groups.set(key, group ? [...group, request] : [request]);
  }
  return [...groups.values()];
}

function isGroup(requests: readonly UrlRequest[]): requests is Group {
  return requests.length > 0;
}
