import type { Browser, BrowserWorker } from "@cloudflare/puppeteer";
import { MINUTE, SECOND } from "../../core/lib/time.ts";
import { pause } from "../../core/lib/waiting.ts";
import type { Context } from "./context.ts";

/** How many browsers one isolate uses at once. Further requests wait their turn. */
const MOST_BROWSERS = 4;
/** A slot expires after this, since a request that the runtime killed never releases its own. */
const SLOT_EXPIRY_MS = 2 * MINUTE;
const POLL_MS = 50;
/** How long an unused browser is kept for reuse. Left open, it would be billed for a full idle minute. */
const IDLE_MS = 5 * SECOND;
/** Browser Rendering starts one browser a second, and answers 429 to the rest. */
const RELAUNCH_MS = SECOND;

const slots = new Set<{ since: number }>();
/** Browsers that this isolate started and is done with. It never joins the account's other sessions. */
const idle = new Set<{ sessionId: string }>();

/** There was no browser free in time, or Browser Rendering's limit on new ones was reached. */
export class BrowsersBusy extends Error {
  override name = "BrowsersBusy";
}

/** Runs `work` with a browser, reusing an idle one if possible: launches are slow and rate-limited. */
export function withBrowser<Result>(
  context: Context,
  maxWaitMs: number,
  work: (browser: Browser) => Promise<Result>,
): Promise<Result> {
  const binding = context.bindings.BROWSER as BrowserWorker;
  const giveUpAt = Date.now() + maxWaitMs;
  const done = withSlot(giveUpAt, async () => {
    const browser = (await reuse(binding)) ?? (await launch(binding, giveUpAt));
    return work(browser).finally(() => release(context, browser));
  });
  // The browser is given back even if the caller hangs up.
  context.waitUntil(done.catch(() => {}));
  return done;
}

async function withSlot<Result>(giveUpAt: number, work: () => Promise<Result>): Promise<Result> {
  // Polled, because the runtime does not let one request wait on another's promise.
  while (slotsTaken() >= MOST_BROWSERS) {
    if (Date.now() >= giveUpAt) throw new BrowsersBusy();
    await pause(POLL_MS);
  }
  const slot = { since: Date.now() };
  slots.add(slot);
  return work().finally(() => slots.delete(slot));
}

function slotsTaken(): number {
  for (const slot of slots) if (Date.now() - slot.since > SLOT_EXPIRY_MS) slots.delete(slot);
  return slots.size;
}

async function reuse(binding: BrowserWorker): Promise<Browser | undefined> {
  for (const session of idle) {
    idle.delete(session);
    const browser = await reconnect(binding, session.sessionId);
    if (browser) return browser;
  }
  return undefined;
}

/** Undefined if the session has ended meanwhile. */
async function reconnect(binding: BrowserWorker, sessionId: string): Promise<Browser | undefined> {
  const { default: puppeteer } = await import("@cloudflare/puppeteer");
  return puppeteer.connect(binding, sessionId).catch(() => undefined);
}

async function launch(binding: BrowserWorker, giveUpAt: number): Promise<Browser> {
  const { default: puppeteer } = await import("@cloudflare/puppeteer");
  for (;;) {
    try {
      return await puppeteer.launch(binding);
    } catch (error) {
      if (!String(error).includes("code: 429")) throw error;
    }
    // Jitter, so that isolates that were refused together don't retry together.
    const waitMs = RELAUNCH_MS * (1 + Math.random() / 2);
    if (Date.now() + waitMs >= giveUpAt) throw new BrowsersBusy();
    await pause(waitMs);
  }
}

/** Offers the browser for reuse, and closes it if it is still idle after `IDLE_MS`. */
async function release(context: Context, browser: Browser): Promise<void> {
  // A context that failed to close may still run untrusted code, unguarded once we disconnect.
  if (browser.browserContexts().length > 1) return browser.close().catch(() => {});
  const session = { sessionId: browser.sessionId() };
  await browser.disconnect();
  idle.add(session);
  const closeIfIdle = async (): Promise<void> => {
    if (!idle.delete(session)) return;
    await (await reconnect(context.bindings.BROWSER as BrowserWorker, session.sessionId))?.close();
  };
  context.waitUntil(
    pause(IDLE_MS)
      .then(closeIfIdle)
      .catch(() => {}),
  );
}
