import type { Renderer, Rendering } from "../../core/engine/observe/network.ts";
import { rendererFor } from "../../core/engine/render/render.ts";
import { logFault } from "../../core/lib/log.ts";
import { within } from "../../core/lib/waiting.ts";
import { BrowsersBusy, withBrowser } from "./browser.ts";
import type { Context } from "./context.ts";

/** One browser, held for as long as any of a request's pages is open. */
interface Loan {
  renderer: Promise<Renderer>;
  pages: number;
  giveBack(): void;
}

const BUSY: Rendering = { outcome: "unavailable", reason: "every browser is busy" };
const NOT_STARTED: Rendering = { outcome: "unavailable", reason: "the browser did not start" };

/** Renders with Browser Rendering. Pages asked for together share one browser. */
export function browserRenderer(context: Context): Renderer | undefined {
  if (!context.bindings.BROWSER) return undefined;
  let current: Loan | undefined;
  return async (request) => {
    const deadline = Date.now() + request.timeoutMs;
    // Spend at most half the time getting a browser, leaving the rest for the page or a fallback fetch.
    const maxWaitMs = request.timeoutMs / 2;
    current ??= borrow(context, maxWaitMs);
    const loan = current;
    loan.pages++;
    try {
      const render = await within(maxWaitMs, loan.renderer);
      return render ? await render({ ...request, timeoutMs: deadline - Date.now() }) : BUSY;
    } catch (error) {
      if (error instanceof BrowsersBusy) return BUSY;
      logFault("browser_unavailable", error);
      return NOT_STARTED;
    } finally {
      if (--loan.pages === 0) {
        current = undefined;
        loan.giveBack();
      }
    }
  };
}

function borrow(context: Context, maxWaitMs: number): Loan {
  const renderer = Promise.withResolvers<Renderer>();
  const givenBack = Promise.withResolvers<void>();
  withBrowser(context, maxWaitMs, async (browser) => {
    renderer.resolve(await rendererFor(browser));
    await givenBack.promise;
  }).catch(renderer.reject);
  return { renderer: renderer.promise, pages: 0, giveBack: givenBack.resolve };
}
