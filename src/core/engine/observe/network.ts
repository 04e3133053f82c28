/** The engine's only access to the network, passed in by its caller. */
export interface Network {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  /** Absent where there is no browser. */
  render?: Renderer;
  /** Lets loopback, private and reserved addresses be fetched. */
  allowPrivate: boolean;
  /** False where `fetch` can't reach a host that is written as an IP address, as in a deployed Worker. */
  allowIpHosts?: boolean;
  /** The service's own origin, named in the User-Agent. */
  origin: string;
  /** By default, github.com is asked with no token. */
  github?: GitHubAccess;
}

export interface GitHubAccess {
  apiUrl?: string;
  /** The caller's token, which may be used for private repositories. */
  token?: string;
  /** Raises the rate limit when the caller has no token. Never used to report on a private repository. */
  operatorToken?: string;
}

export interface Viewport {
  width: number;
  height: number;
}

export const DEFAULT_VIEWPORT: Viewport = { width: 1280, height: 800 };

export interface RenderRequest {
  url: string;
  userAgent: string;
  /** The most that loading and settling may take. */
  timeoutMs: number;
  /** Shows the page at this size, and takes a screenshot of it. */
  screenshot?: Viewport;
  /** Asked before every request that the page makes, redirects included. */
  allows(url: string): boolean;
}

export interface RenderedPage {
  outcome: "rendered";
  /** The first response, if it was a redirect. */
  redirect?: { status: number; location: string };
  /** What the address bar shows in the end, which a script may have changed. */
  finalUrl: string;
  status: number;
  /** The browser was shown a bot challenge instead of the page. */
  isBotWall?: boolean;
  /** What a reader sees. */
  text: string;
  /** The document without its scripts and styles. */
  markup: string;
  /** The page was still changing when time ran out, or was longer than is read. */
  truncated: boolean;
  /** A PNG in base64, if one was asked for and the page stopped changing. */
  screenshot?: string;
}

export type Rendering =
  | RenderedPage
  /** The browser ran, but the page never answered. */
  | { outcome: "unreachable" }
  /** The page, or a redirect from it, is at an address that `allows` refused. */
  | { outcome: "forbidden" }
  /** No browser was available. `reason` is shown and stored, so it must be fixed English text. */
  | { outcome: "unavailable"; reason: string };

/** Loads one page in a fresh browser context. It never rejects, and may be called several times at once. */
export type Renderer = (request: RenderRequest) => Promise<Rendering>;
