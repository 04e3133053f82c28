import type { Browser, HTTPRequest, Page } from "@cloudflare/puppeteer";
import { within } from "../engine/render/deadline.ts";
import { type RunReport, SANDBOX_LIMITS, type SandboxJob } from "../engine/sandbox/protocol.ts";
import { SECOND } from "../lib/time.ts";
import type { Context } from "./context.ts";

/** No such host can exist. Its files are handed to the browser from the assets, wherever the service runs. */
const ORIGIN = "https://sandbox.invalid";

const PAGE = {
  contentType: "text/html",
  body: '<!doctype html><link rel="icon" href="data:,"><script src="/sandbox/page.js"></script>',
  headers: {
    // Workers made from blobs inherit this policy, so it binds the tests and the solution too.
    "Content-Security-Policy":
      "default-src 'none'; script-src 'self' blob: 'unsafe-eval'; worker-src blob:; connect-src 'self'",
    // These two unlock SharedArrayBuffer.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  },
};

const STARTING_MS = 45 * SECOND;
/** The page keeps the time limit itself. This is for a page that has stopped answering. */
const GRACE_MS = 10 * SECOND;
const CLOSING_MS = 5 * SECOND;

const OUT_OF_MEMORY: RunReport = { tests: [], stdout: "", stderr: "", broke: { reason: "memory" } };

/** Runs one job in a throwaway browser context. It rejects only for a fault of the service's own. */
export async function runInPage(browser: Browser, context: Context, job: SandboxJob): Promise<RunReport> {
  const throwaway = await browser.createBrowserContext();
  try {
    const page = await within(STARTING_MS, throwaway.newPage().then((blank) => start(blank, context, job)));
    const report = page && (await within(SANDBOX_LIMITS.runMs + GRACE_MS, run(page, job)));
    if (!report) throw new Error("The sandbox's page did not answer");
    return report;
  } finally {
    await within(CLOSING_MS, throwaway.close()).catch(() => {});
  }
}

async function start(page: Page, context: Context, { language }: SandboxJob): Promise<Page> {
  let started = false;
  page.on("request", (request) => {
    const answered = started ? request.abort() : serve(request, context).catch(() => request.abort());
    // Answering fails only when the page has closed.
    answered.catch(() => {});
  });
  await page.setRequestInterception(true);
  await page.goto(ORIGIN);
  await page.evaluate(`sandbox.start(${JSON.stringify(language)})`);
  started = true;
  return page;
}

async function serve(request: HTTPRequest, { bindings }: Context): Promise<void> {
  if (request.isNavigationRequest()) return request.respond(PAGE);
  if (!request.url().startsWith(ORIGIN)) return request.continue();
  const asset = await bindings.ASSETS.fetch(request.url());
  return request.respond({
    status: asset.status,
    contentType: asset.headers.get("Content-Type") ?? "",
    body: Buffer.from(await asset.arrayBuffer()),
  });
}

function run(page: Page, job: SandboxJob): Promise<RunReport> {
  // A Web Worker that fills its heap takes the page's whole process with it.
  const crashed = new Promise<RunReport>((resolve) => page.once("error", () => resolve(OUT_OF_MEMORY)));
  return Promise.race([crashed, page.evaluate(`sandbox.run(${JSON.stringify(job)})`) as Promise<RunReport>]);
}
