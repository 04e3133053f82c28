import * as z from "zod";
import { SOCKET_POLICY } from "./guard.ts";
import type { Frame } from "./page.ts";

// The scripts that run inside the page are text, because a bundler may rewrite a function
// to call helpers that the page lacks.

/** A timer set further ahead is taken for a time-out or an expiry, and not for content to come. */
const LONGEST_TIMER_MS = 10_000;
const MOST_TEXT = 500_000;
const MOST_MARKUP = 2_000_000;
/** The most worker URLs, and the most refused socket URLs, that one frame reports. */
const MOST_LISTED = 20;

/** Where `PREPARE_FRAME` keeps what it has seen the page do. */
const NOTES = `globalThis[Symbol.for("nodcheck")]`;

/** Takes away every way to the network that the guard cannot see. */
const RESTRICT = `
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete globalThis[name];
  globalThis.open = () => null;
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = ${JSON.stringify(SOCKET_POLICY)};
  // A policy counts only inside a head, and stays in force after it is taken out.
  const head = document.createElement("head");
  head.append(policy);
  (document.documentElement ?? document).append(head);
  head.remove();
  addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    if (blockedURI.startsWith("ws")) notes.refusedSockets.push(blockedURI);
  }, true);`;

/** Tracks the page's pending timers, and whether it started work with no known end, such as an interval. */
const WATCH = `
  const { setTimeout, clearTimeout } = globalThis;
  globalThis.setTimeout = (handler, delay, ...rest) => {
    const id = setTimeout(handler, delay, ...rest);
    if (!(delay > ${LONGEST_TIMER_MS})) {
      notes.timers.set(id, performance.now());
      setTimeout(() => notes.timers.delete(id), delay);
    }
    return id;
  };
  globalThis.clearTimeout = (id) => {
    notes.timers.delete(id);
    clearTimeout(id);
  };
  const openEnded = ["setInterval", "requestAnimationFrame", "Worker", "SharedWorker", "WebSocket", "EventSource"];
  for (const name of openEnded.filter((name) => name in globalThis)) {
    const note = (trap) => (...call) => {
      notes.openEnded = true;
      if (name.endsWith("Worker")) notes.workers.push(new URL(call[1][0], document.baseURI).href);
      // An interval's first tick is awaited like a timer.
      if (name === "setInterval") globalThis.setTimeout(() => {}, call[2][1]);
      return Reflect[trap](...call);
    };
    globalThis[name] = new Proxy(globalThis[name], { apply: note("apply"), construct: note("construct") });
  }`;

/** The page's `innerText`, followed by the text inside shadow roots, which `innerText` leaves out. */
const VISIBLE_TEXT = `(() => {
  const shadowText = (root) => [...root.querySelectorAll("*")].flatMap((host) => {
    if (!host.shadowRoot) return [];
    const shown = (node) => node.checkVisibility?.() ? node.innerText : node.nodeType === 3 && host.checkVisibility() ? node.data : "";
    return [[...host.shadowRoot.childNodes].map(shown).join(""), ...shadowText(host.shadowRoot)];
  });
  const root = document.body ?? document.documentElement;
  return [root?.innerText ?? root?.textContent ?? "", ...shadowText(document)].join("\\n");
})()`;

/** Runs in every frame before the page's own scripts. */
export const PREPARE_FRAME = `{
  const notes = ${NOTES} = { timers: new Map(), openEnded: false, workers: [], refusedSockets: [] };
  ${RESTRICT}
  ${WATCH}
}`;

/** A snapshot of a frame's content hash and pending work, polled to tell when the page has settled. */
const PULSE = `(() => {
  const text = ${VISIBLE_TEXT};
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) | 0;
  const { timers = new Map(), openEnded = false, workers = [] } = ${NOTES} ?? {};
  const [oldest] = timers.values();
  return {
    content: hash + ":" + document.getElementsByTagName("*").length,
    workers: workers.slice(-${MOST_LISTED}),
    loaded: document.readyState === "complete",
    oldestTimerAgeMs: oldest === undefined ? null : performance.now() - oldest,
    openEnded: openEnded || !!document.querySelector("meta[http-equiv=refresh i]") || document.getAnimations().length > 0,
  };
})()`;

const READ = `(() => {
  const root = document.documentElement;
  const copy = root && document.implementation.createHTMLDocument().importNode(root, true);
  for (const code of copy?.querySelectorAll("script, style, noscript, template") ?? []) code.remove();
  return {
    text: ${VISIBLE_TEXT}.slice(0, ${MOST_TEXT + 1}),
    markup: (copy?.outerHTML ?? "").slice(0, ${MOST_MARKUP + 1}),
    refusedSockets: ${NOTES}?.refusedSockets.slice(0, ${MOST_LISTED}) ?? [],
  };
})()`;

// A page can override anything that these scripts call, so their results are validated as untrusted input.
const pulseSchema = z.object({
  content: z.string(),
  workers: z.array(z.string()),
  loaded: z.boolean(),
  oldestTimerAgeMs: z.number().nullable(),
  openEnded: z.boolean(),
});
const contentSchema = z.object({ text: z.string(), markup: z.string(), refusedSockets: z.array(z.string()) });

export type FrameSnapshot = z.infer<typeof pulseSchema>;
export type Content = z.infer<typeof contentSchema> & { cut: boolean };

export async function snapshotFrame(frame: Frame): Promise<FrameSnapshot> {
  return pulseSchema.parse(await frame.evaluate(PULSE));
}

/** The main frame's markup, and its text followed by that of the frames inside it. */
export async function readContent(main: Frame, inner: readonly Frame[]): Promise<Content> {
  const read = async (frame: Frame): Promise<z.infer<typeof contentSchema>> =>
    contentSchema.parse(await frame.evaluate(READ));
  let { text, markup, refusedSockets } = await read(main);
  for (const frame of inner) {
    if (text.length > MOST_TEXT) break;
    const framed = await read(frame);
    text += `\n${framed.text}`;
    refusedSockets.push(...framed.refusedSockets.slice(0, MOST_LISTED));
  }
  return {
    text: text.slice(0, MOST_TEXT),
    markup: markup.slice(0, MOST_MARKUP),
    refusedSockets,
    cut: text.length > MOST_TEXT || markup.length > MOST_MARKUP,
  };
}
