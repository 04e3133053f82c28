import type { CookieJar } from "tough-cookie";
import { headerText } from "./headers.ts";
import type { Network } from "./network.ts";
import {
  type Failure,
  type HttpRequest,
  isEdgeFailure,
  isRedirect,
  type Prohibition,
} from "./observation.ts";
import type { Turn } from "./session.ts";

/** How requests are sent, and where they may go. */
export interface HttpClient {
  fetch: Network["fetch"];
  userAgent: string;
  mostRedirects: number;
  /** Asked about each URL before it is requested. */
  guard(url: string, isRedirect: boolean): Prohibition | undefined;
}

interface FirstRequest {
  url: string;
  call: HttpRequest;
  /** False where a redirect is itself the answer. */
  follows: boolean;
}

/** One answer in a chain of redirects. */
interface Hop {
  response: Response;
  /** Absent for the first, which is the URL that was asked for. */
  finalUrl?: string;
  location?: string;
  ms: number;
}

/** The two ends of a chain, which are the same where nothing was followed. Only `last` has an open body. */
interface Chain {
  first: Hop | Failure;
  last: Hop | Failure;
}

/**
 * Follows redirects by hand, so that the guard sees every hop, cookies travel along the chain, and
 * a token is dropped for good as soon as the chain leaves the origin that it was meant for.
 */
export async function followRedirects(request: FirstRequest, client: HttpClient, turn: Turn): Promise<Chain> {
  const start = Date.now();
  let { url, call } = request;
  let first: Hop | undefined;
  let jar: CookieJar | undefined;
  const endWith = (last: Hop | Failure): Chain => ({ first: first ?? last, last });

  for (let redirects = 0; redirects <= client.mostRedirects; redirects++) {
    const prohibition = client.guard(url, redirects > 0);
    if (prohibition) return endWith({ failure: "forbidden", prohibition, isRedirect: redirects > 0 });
    if (!first) url = withQuery(url, call.query);
    const response = await send(url, call, jar?.getCookieStringSync(url), client, turn);
    if ("failure" in response) return endWith(response);

    const location = locationOf(response, url);
    const hop: Hop = { response, finalUrl: first && url, location, ms: Date.now() - start };
    const leadsOn = isRedirect(response.status) && response.headers.has("location");
    if (!leadsOn || !request.follows || !keepsMethod(call, response.status)) return endWith(hop);
    first ??= hop;
    await discard(response);
    if (!location) return endWith({ failure: "forbidden", prohibition: "scheme", isRedirect: true });
    jar = await withCookies(jar, response, url);
    if (new URL(location).origin !== new URL(url).origin) call = { ...call, token: undefined };
    url = location;
  }
  return endWith({ failure: "redirect_loop" });
}

/** Cancels the body, which would otherwise keep one of the Worker's few connections open. */
export async function discard(response: Response): Promise<void> {
  await response.body?.cancel().catch(() => undefined);
}

async function send(
  url: string,
  { method, headers, body, token }: HttpRequest,
  cookie: string | undefined,
  { fetch, userAgent }: HttpClient,
  { signal, ms }: Turn,
): Promise<Response | Failure> {
  try {
    const response = await fetch(url, {
      method,
      body,
      // Set explicitly, since runtimes have different defaults and servers vary their responses by them.
      headers: {
        "user-agent": userAgent,
        accept: "*/*",
        "accept-encoding": "gzip",
        ...headers,
        ...(cookie && { cookie }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      redirect: "manual",
      cache: "no-store",
      signal,
    });
    // A 1xx is a change of protocol, not an answer.
    if (response.status >= 200 && !isEdgeFailure(response.status)) return response;
    await discard(response);
    return { failure: "unreachable" };
  } catch {
    return signal.aborted ? { failure: "silent", afterMs: ms } : { failure: "unreachable" };
  }
}

function withQuery(address: string, query: string | undefined): string {
  const url = new URL(address);
  if (query) url.search += url.search ? `&${query}` : query;
  return url.href;
}

function locationOf({ status, headers }: Response, base: string): string | undefined {
  const location = isRedirect(status) ? headerText(headers, "location") : undefined;
  return location !== undefined && URL.canParse(location, base) ? new URL(location, base).href : undefined;
}

/** Whether the redirect keeps the request's method. 301, 302 and 303 would turn a POST into a GET. */
function keepsMethod({ method }: HttpRequest, status: number): boolean {
  return method === "GET" || method === "HEAD" || status === 307 || status === 308;
}

async function withCookies(
  jar: CookieJar | undefined,
  { headers }: Response,
  url: string,
): Promise<CookieJar | undefined> {
  const cookies = headers.getSetCookie();
  if (cookies.length === 0) return jar;
  const filled = jar ?? new (await import("tough-cookie")).CookieJar(undefined, { looseMode: true });
  for (const cookie of cookies) filled.setCookieSync(cookie, url, { ignoreError: true });
  return filled;
}
