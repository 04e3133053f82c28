/** The parts of Puppeteer that rendering uses, which Cloudflare's fork and the original have in common. */

export interface Browser {
  createBrowserContext(): Promise<BrowserContext>;
  target(): { createCDPSession(): Promise<Devtools> };
}

export interface BrowserContext {
  newPage(): Promise<Page>;
  close(): Promise<void>;
}

export interface Page {
  setUserAgent(userAgent: string): Promise<void>;
  setViewport(size: { width: number; height: number }): Promise<void>;
  evaluateOnNewDocument(script: string): Promise<unknown>;
  goto(url: string, options: { timeout: number }): Promise<unknown>;
  mainFrame(): Frame;
  frames(): Frame[];
  on(event: "dialog", listener: (dialog: { dismiss(): Promise<void> }) => void): unknown;
  on(event: "response", listener: (response: PageResponse) => void): unknown;
  on(event: "request" | "requestfinished" | "requestfailed", listener: (request: PageRequest) => void): unknown;
}

export interface Frame {
  url(): string;
  evaluate(script: string): Promise<unknown>;
  frameElement(): Promise<{ isVisible(): Promise<boolean> } | null>;
}

export interface PageRequest {
  url(): string;
  frame(): Frame | null;
  isNavigationRequest(): boolean;
  resourceType(): string;
  failure(): { errorText: string } | null;
}

export interface PageResponse {
  url(): string;
  status(): number;
  request(): PageRequest;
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
