/** The parts of Puppeteer that rendering uses, which Cloudflare's fork and the original have in common. */

export interface Browser {
  createBrowserContext(): Promise<BrowserContext>;
  target(): { createCDPSession(): Promise<Devtools> };
}

export interface BrowserContext {
  readonly id: string | undefined;
  newPage(): Promise<BrowserPage>;
  close(): Promise<void>;
}

export interface BrowserPage {
  setUserAgent(userAgent: string): Promise<void>;
  setViewport(size: { width: number; height: number }): Promise<void>;
  evaluateOnNewDocument(script: string): Promise<unknown>;
  goto(url: string, options: { timeout: number }): Promise<unknown>;
  screenshot(options: { encoding: "base64" }): Promise<string>;
  mainFrame(): Frame;
  frames(): Frame[];
  on<Event extends keyof PageEvents>(event: Event, listener: (subject: PageEvents[Event]) => void): unknown;
}

interface PageEvents {
  dialog: { dismiss(): Promise<void> };
  request: BrowserRequest;
  response: PageResponse;
  requestfinished: BrowserRequest;
  requestfailed: BrowserRequest;
}

export interface Frame {
  url(): string;
  evaluate(script: string): Promise<unknown>;
  frameElement(): Promise<{ isVisible(): Promise<boolean> } | null>;
}

export interface BrowserRequest {
  url(): string;
  frame(): Frame | null;
  isNavigationRequest(): boolean;
  resourceType(): string;
  failure(): { errorText: string } | null;
}

export interface PageResponse {
  url(): string;
  status(): number;
  /** By name, in lower case. */
  headers(): Record<string, string>;
  request(): BrowserRequest;
}

/** A session of the Chrome DevTools Protocol. */
export interface Devtools {
  send(method: string, parameters?: object): Promise<unknown>;
  on(event: "Fetch.requestPaused", listener: (paused: PausedRequest) => void): unknown;
}

export interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string };
  responseStatusCode?: number;
  responseHeaders?: { name: string; value: string }[];
}
