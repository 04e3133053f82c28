import { isBotWall } from "../observe/headers.ts";
import type { BrowserPage, BrowserRequest, PageResponse } from "./page.ts";

/** Requests that may stay open for as long as the page does, or that put no text on it. */
const NOT_AWAITED = new Set(["eventsource", "media", "ping", "prefetch", "image", "font", "other"]);

/** What the network has done for one page so far. */
export class Traffic {
  /** The answers to the main frame's navigations: any redirects, then the page. */
  readonly hops: { url: string; status: number; isBotWall: boolean }[] = [];
  /** Chromium's name for the error, if the main frame's latest navigation failed. */
  failure: string | undefined;
  readonly #open = new Set<BrowserRequest>();
  readonly #ended = new Set<string>();
  readonly #page: BrowserPage;

  constructor(page: BrowserPage) {
    this.#page = page;
    page.on("request", (request) => this.#begin(request));
    page.on("response", (response) => this.#answer(response));
    page.on("requestfinished", (request) => this.#end(request));
    page.on("requestfailed", (request) => this.#end(request));
  }

  /** Whether a request is in flight. Ignores worker scripts and detached frames, which report no end. */
  isBusy(workerScripts: readonly string[]): boolean {
    const frames = this.#page.frames();
    return [...this.#open].some(
      (request) =>
        frames.some((frame) => frame === request.frame()) && !workerScripts.includes(request.url()),
    );
  }

  /** Counts each URL once, without its query, so that a page that polls can still settle. */
  get pathsLoaded(): number {
    return this.#ended.size;
  }

  #begin(request: BrowserRequest): void {
    if (this.#navigates(request)) {
      this.#open.clear();
      this.failure = undefined;
    }
    if (!NOT_AWAITED.has(request.resourceType())) this.#open.add(request);
  }

  #answer(response: PageResponse): void {
    if (!this.#navigates(response.request())) return;
    const isWall = isBotWall((name) => response.headers()[name]);
    this.hops.push({ url: response.url(), status: response.status(), isBotWall: isWall });
  }

  #end(request: BrowserRequest): void {
    if (this.#open.delete(request)) this.#ended.add(request.url().split("?", 1).join());
    if (this.#navigates(request)) this.failure = request.failure()?.errorText;
  }

  #navigates(request: BrowserRequest): boolean {
    return request.isNavigationRequest() && request.frame() === this.#page.mainFrame();
  }
}
