import { Buffer } from "node:buffer";
import type { Browser, Page } from "@cloudflare/puppeteer";
import { SECOND } from "../../../core/lib/time.ts";
import { within } from "../../../core/lib/waiting.ts";
import { type RunReport, SANDBOX_LIMITS, type SandboxJob } from "../../../core/sandbox-protocol.ts";
import type { Context } from "../context.ts";

/** This host can't exist: requests to it are intercepted and answered from the Worker's assets. */
const ORIGIN = "https://sandbox.invalid";

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script src="/sandbox/page.js"></script>';
const PAGE_HEADERS = {
  "Content-Type": "text/html",
  // The page also drops 'self' before it starts the Web Workers, which inherit its policy.
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self' blob: 'unsafe-eval'; worker-src blob:; connect-src 'self' blob:",
  // These two unlock SharedArrayBuffer.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const STARTING_MS = 45 * SECOND;
/** The page enforces the time limit itself. This margin catches a page that has stopped responding. */
const GRACE_MS = 10 * SECOND;
const CLOSING_MS = 5 * SECOND;

interface Fulfilment {
  responseCode: number;
  responseHeaders: { name: string; value: string }[];
  body: string;
}

const OUT_OF_MEMORY: RunReport = { tests: [], stdout: "", stderr: "", broke: { reason: "memory" } };

/** Runs one job in a throwaway browser context. It rejects only for a fault of the service's own. */
export async function runInPage(browser: Browser, context: Context, job: SandboxJob): Promise<RunReport> {
  const throwaway = await browser.createBrowserContext();
  try {
    const page = await within(
      STARTING_MS,
      throwaway.newPage().then((blank) => start(blank, context, job)),
    );
    const report = page && (await within(SANDBOX_LIMITS.runMs + GRACE_MS, run(page, job)));
    if (!report) throw new Error("The sandbox's page did not answer");
    return report;
  } finally {
    await within(CLOSING_MS, throwaway.close()).catch(() => {});
  }
}

async function start(page: Page, context: Context, { language }: SandboxJob): Promise<Page> {
  // Puppeteer's own interception encodes base64 a byte at a time, which is too slow for Pyodide's files.
  const devtools = await page.createCDPSession();
  devtools.on("Fetch.requestPaused", ({ requestId, request }) => {
    fileAt(request.url, context)
      .then((file) => devtools.send("Fetch.fulfillRequest", { requestId, ...file }))
      .catch(() => devtools.send("Fetch.failRequest", { requestId, errorReason: "Failed" }))
      // The page has closed.
      .catch(() => {});
  });
  await devtools.send("Fetch.enable");
  await page.goto(`${ORIGIN}/`);
  await page.evaluate(`sandbox.start(${JSON.stringify(language)})`);
  return page;
}

async function fileAt(url: string, { bindings }: Context): Promise<Fulfilment> {
  const file =
    url === `${ORIGIN}/` ? new Response(PAGE, { headers: PAGE_HEADERS }) : await bindings.ASSETS.fetch(url);
  return {
    responseCode: file.status,
    responseHeaders: [...file.headers].map(([name, value]) => ({ name, value })),
    body: Buffer.from(await file.arrayBuffer()).toString("base64"),
  };
}

function run(page: Page, job: SandboxJob): Promise<RunReport> {
  // A Web Worker that fills its heap takes the page's whole process with it.
  const crashed = new Promise<RunReport>((resolve) => page.once("error", () => resolve(OUT_OF_MEMORY)));
  return Promise.race([crashed, page.evaluate(`sandbox.run(${JSON.stringify(job)})`) as Promise<RunReport>]);
}
