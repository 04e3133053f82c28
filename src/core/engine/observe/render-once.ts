import { searchPage } from "./body/text-search.ts";
import { prohibitionOn } from "./guard.ts";
import type { RenderedPage, Rendering } from "./network.ts";
import { type Group, isEdgeFailure, type SharedAttempt } from "./observation.ts";
import type { FetchSession } from "./session.ts";

/** Extra time for starting the browser and returning the page, as a fraction of the time for loading it. */
const OVERHEAD = 0.2;

/** One rendering that serves every request in a group, or the reason why there was none. */
export async function renderOnce(group: Group, session: FetchSession): Promise<SharedAttempt | string> {
  const [{ url, screenshot }] = group;
  const { render, allowPrivate } = session.network;
  const allows = (address: string): boolean => prohibitionOn(address, allowPrivate) === undefined;
  if (!allows(url)) return "the URL is not allowed";
  if (!render) return "no browser is available";

  const rendering = await session.inTurn(session.limits.render * (1 + OVERHEAD), ({ ms, signal }) => {
    const timeoutMs = Math.round(ms / (1 + OVERHEAD));
    return Promise.race([
      render({ url, userAgent: session.http.userAgent, timeoutMs, screenshot, allows }),
      giveUpOn(signal),
    ]);
  });
  switch (rendering?.outcome) {
    case undefined:
      return "the call ran out of time";
    case "unavailable":
      return rendering.reason;
    case "forbidden":
      return () => ({ failure: "forbidden", prohibition: "address", isRedirect: true });
    case "unreachable":
      return () => ({ failure: "unreachable" });
    case "rendered":
      return sightingOf(rendering, url);
  }
}

function giveUpOn(signal: AbortSignal): Promise<Rendering> {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () =>
      resolve({ outcome: "unavailable", reason: "the browser took too long" }),
    );
  });
}

function sightingOf(page: RenderedPage, url: string): SharedAttempt {
  const { redirect, finalUrl, status } = page;
  const hasMoved = redirect !== undefined || finalUrl !== new URL(url).href;
  return ({ stopsAtRedirect, body }) => {
    if (stopsAtRedirect && redirect) return { ...redirect, ms: 0 };
    if (isEdgeFailure(status)) return { failure: "unreachable" };
    if (page.isBotWall) return { failure: "bot_wall", status };
    return {
      status,
      finalUrl: hasMoved ? finalUrl : undefined,
      ms: 0,
      screenshot: page.screenshot,
      content: body?.kind === "text" ? searchPage(page, body) : undefined,
    };
  };
}
