import { within } from "../../lib/waiting.ts";
import {
  DEFAULT_VIEWPORT,
  type RenderedPage,
  type Renderer,
  type Rendering,
  type RenderRequest,
} from "../observe/network.ts";
import { isRedirect } from "../observe/observation.ts";
import { type GuardedTab, guardRequests } from "./guard.ts";
import type { Browser, BrowserContext, BrowserPage, Frame } from "./page.ts";
import { type Content, PREPARE_FRAME, readContent } from "./page-scripts.ts";
import { settle } from "./settle.ts";
import { Traffic } from "./traffic.ts";

/** Time reserved before the deadline for reading a page that has not settled. */
const READING_MS = 1_000;
const CLOSING_MS = 2_000;

const BROWSER_FAILED: Rendering = { outcome: "unavailable", reason: "the browser failed" };
const NOTHING_READ: Content = { text: "", markup: "", refusedSockets: [], cut: true };

/** Renders pages in a browser that is already running, each in a context of its own. */
export async function rendererFor(browser: Browser): Promise<Renderer> {
  // A context stays here after it is closed, since a request may outlive it.
  const contexts = new Map<string | undefined, GuardedTab>();
  await guardRequests(browser, contexts);
  return async (request) => {
    if (!request.allows(request.url)) return { outcome: "forbidden" };
    const deadline = Date.now() + request.timeoutMs;
    const context = browser.createBrowserContext().then((fresh) => {
      contexts.set(fresh.id, request);
      return fresh;
    });
    try {
      const page = await within(
        request.timeoutMs,
        context.then((fresh) => openPage(fresh, request)),
      );
      return page ? await load(page, request, deadline) : BROWSER_FAILED;
    } catch {
      return BROWSER_FAILED;
    } finally {
      await within(
        CLOSING_MS,
        context.then((used) => used.close()),
      ).catch(() => {});
    }
  };
}

async function openPage(
  context: BrowserContext,
  { userAgent, screenshot }: RenderRequest,
): Promise<BrowserPage> {
  const page = await context.newPage();
  page.on("dialog", (dialog) => void dialog.dismiss().catch(() => {}));
  await Promise.all([
    page.setUserAgent(userAgent),
    page.setViewport(screenshot ?? DEFAULT_VIEWPORT),
    page.evaluateOnNewDocument(PREPARE_FRAME),
  ]);
  return page;
}

async function load(page: BrowserPage, request: RenderRequest, deadline: number): Promise<Rendering> {
  const traffic = new Traffic(page);
  const settleBy = deadline - Math.min(READING_MS, request.timeoutMs / 4);
  // The outcome comes from `traffic`, which unlike `goto` also sees navigations that the page starts.
  const error = await page.goto(request.url, { timeout: Math.max(1, settleBy - Date.now()) }).then(
    () => undefined,
    (error: Error) => error,
  );
  if (error && error.name !== "TimeoutError" && !error.message.includes("net::") && traffic.hops.length === 0)
    throw error;
  const settled = traffic.hops.length > 0 && (await settle(page, traffic, settleBy));

  const failure = traffic.failure ?? "";
  const last = traffic.hops.at(-1);
  if (failure.includes("BLOCKED_BY_CLIENT")) return { outcome: "forbidden" };
  if (!last || (failure !== "" && isRedirect(last.status))) return { outcome: "unreachable" };

  const address = page.mainFrame().url();
  // A download, an empty answer and the browser's own error page have a status but nothing to read.
  const isShown = address.startsWith("http");
  const read = isShown
    ? await within(deadline - Date.now(), readPage(page)).catch(() => undefined)
    : undefined;
  const { text, markup, refusedSockets, cut } = read ?? NOTHING_READ;
  // `SOCKET_POLICY` blocks cross-origin WebSockets even to allowed hosts, so the page may then lack content.
  const missedSocket = refusedSockets.some((url) => request.allows(url.replace(/^ws/, "http")));
  const isWhole = settled && !missedSocket && failure === "";
  const screenshot =
    request.screenshot && isShown && isWhole
      ? await within(deadline - Date.now(), page.screenshot({ encoding: "base64" }))
      : undefined;
  return {
    outcome: "rendered",
    redirect: openingRedirect(traffic),
    finalUrl: isShown ? address : last.url,
    status: last.status,
    ...(last.isBotWall && { isBotWall: true }),
    text,
    markup,
    truncated: cut || !isWhole,
    screenshot,
  };
}

function openingRedirect({ hops: [first, second] }: Traffic): RenderedPage["redirect"] {
  return first && second && isRedirect(first.status)
    ? { status: first.status, location: second.url }
    : undefined;
}

async function readPage(page: BrowserPage): Promise<Content> {
  const shown: Frame[] = [];
  for (const frame of page.frames()) {
    if (frame === page.mainFrame() || /^$|^chrome-error:/.test(frame.url())) continue;
    if (await (await frame.frameElement())?.isVisible()) shown.push(frame);
  }
  return readContent(page.mainFrame(), shown);
}
