import type { Browser, Devtools, PausedRequest } from "./page.ts";

/** A WebSocket cannot be intercepted, so it may only go to its page's own origin, which was allowed. */
export const SOCKET_POLICY = "connect-src 'self' http: https: data: blob:";

/** The URL policy of one rendering. */
export interface GuardedTab {
  allows(url: string): boolean;
}

/** Our browser contexts, by id. The browser may hold other people's too. */
export type GuardedContexts = ReadonlyMap<string | undefined, GuardedTab>;

interface Target {
  targetId: string;
  browserContextId?: string;
  openerId?: string;
}

/**
 * Pauses each request of our contexts to check its URL, and lets other contexts' requests through. It
 * intercepts at the browser level, since page-level interception misses popups, shared workers and service
 * workers.
 */
export async function guardRequests(browser: Browser, contexts: GuardedContexts): Promise<void> {
  const devtools = await browser.target().createCDPSession();
  devtools.on("Fetch.requestPaused", (paused) => {
    // Answering fails only when the request's page has closed.
    answer(devtools, paused, contexts).catch(() => {});
  });
  await devtools.send("Fetch.enable", {
    // A worker's script has the type "Other".
    patterns: [{ requestStage: "Request" }, { requestStage: "Response", resourceType: "Other" }],
  });
}

async function answer(
  devtools: Devtools,
  paused: PausedRequest,
  contexts: GuardedContexts,
): Promise<unknown> {
  const { requestId, request, resourceType, responseStatusCode, responseHeaders = [] } = paused;
  const isPlainRequest = resourceType !== "Document" && responseStatusCode === undefined;
  // If all our contexts allow the URL, skip the round trip that finds out which one sent it.
  if (isPlainRequest && [...contexts.values()].every((guard) => guard.allows(request.url)))
    return devtools.send("Fetch.continueRequest", { requestId });
  const target = await targetOf(devtools, paused);
  // A frame in its parent's process is no DevTools target. Its context is unknown, so all guards apply.
  const guards = target ? [contexts.get(target.browserContextId) ?? []].flat() : [...contexts.values()];
  if (guards.length === 0) return devtools.send("Fetch.continueRequest", { requestId });
  if (responseStatusCode !== undefined) {
    return devtools.send("Fetch.continueResponse", {
      requestId,
      responseCode: responseStatusCode,
      responseHeaders: [...responseHeaders, { name: "Content-Security-Policy", value: SOCKET_POLICY }],
    });
  }
  // A popup is no part of what is checked, and would run without the restrictions that `PREPARE_FRAME` sets.
  const opensPopup = resourceType === "Document" && target?.openerId !== undefined;
  return !opensPopup && guards.every((guard) => guard.allows(request.url))
    ? devtools.send("Fetch.continueRequest", { requestId })
    : devtools.send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" });
}

async function targetOf(devtools: Devtools, { frameId }: PausedRequest): Promise<Target | undefined> {
  const { targetInfos } = (await devtools.send("Target.getTargets")) as { targetInfos: Target[] };
  return targetInfos.find(({ targetId }) => targetId === frameId);
}
