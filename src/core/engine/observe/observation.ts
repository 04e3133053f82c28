import type { Json } from "../../lib/json.ts";
import type { Viewport } from "./network.ts";

/** What one check needs fetched. */
export interface UrlRequest {
  /** The requesting check, which is the key of its result in `Observations`. */
  check: object;
  url: string;
  /** A plain GET when absent. */
  call?: HttpRequest;
  render?: boolean;
  /** With `render`: the size of a screenshot to take. */
  screenshot?: Viewport;
  retries?: number;
  /** Shortens the time that the URL is given. */
  timeoutMs?: number;
  /** A redirect is the answer, and is not followed. */
  stopsAtRedirect?: boolean;
  /** Treats a bot challenge page as a normal response instead of a failure. */
  acceptsBotWall?: boolean;
  /** Which statuses make a retry pointless. By default, 2xx. */
  isFinal?(status: number): boolean;
  header?: string;
  /** What to get out of a 2xx body. */
  body?: BodyNeed;
  /** Asks GitHub's API about the URL, in place of fetching it. */
  github?: GitHubQuestion;
}

export interface HttpRequest {
  method: "GET" | "HEAD" | "POST" | "PATCH";
  headers?: Record<string, string>;
  /** Added to the URL's own query. */
  query?: string;
  body?: string;
  /** Sent as a bearer token, and only to the URL's own origin. */
  token?: string;
}

export interface TextNeed {
  kind: "text";
  text: string;
  ignoreCase: boolean;
}

/** Asks for a message that `fits` accepts: the whole body, or one event of an event stream. */
export interface ReplyNeed {
  kind: "reply";
  fits(message: string): boolean | Promise<boolean>;
}

export type BodyNeed = TextNeed | ReplyNeed | { kind: "digest" } | { kind: "json" };

/** Why a body did not give what was needed of it. */
export type BodyFailure = "broken" | "undecodable" | "too_long" | "not_json";

/** What was extracted from a body. Bodies are not kept, since all of a call's would not fit in memory. */
export type Content =
  | { kind: "gap"; gap: BodyFailure }
  | {
      kind: "text";
      found: boolean;
      foundInOtherCase: boolean;
      /** Some bytes were not valid in the page's charset, and could have spelt the text. */
      garbled: boolean;
      /** How the page begins, as a reader sees it. */
      opening: string;
    }
  | { kind: "digest"; sha256: string }
  | { kind: "json"; document: Json }
  | { kind: "reply"; fits: boolean }
  | CommitChecks
  | PullRequest;

/** A check run or a status. */
export interface CommitCheck {
  name: string;
  result: "succeeded" | "failed" | "skipped" | "running";
}

export interface CommitChecks {
  kind: "commit_checks";
  commit: string;
  checks: CommitCheck[];
}

export interface PullRequest {
  kind: "pull_request";
  /** The id of its head commit. */
  commit: string;
  state: "open" | "merged" | "closed";
}

export type GitHubQuestion = (CommitChecks | PullRequest)["kind"];

/** Why GitHub's API gave no answer. */
export type GitHubProblem =
  "wrong_url" | "not_found" | "token_refused" | "rate_limited" | "too_many" | "unavailable";

export interface HttpAnswer {
  status: number;
  /** Where the answer came from, if a redirect led there. */
  finalUrl?: string;
  /** Where the answer points, if it is a redirect that was not followed. */
  location?: string;
  /** From the first request to this answer's headers. */
  ms: number;
  header?: string;
  content?: Content;
  /** A PNG, in base64. */
  screenshot?: string;
}

export type Prohibition = "scheme" | "credentials" | "address" | "ip_host";

export type Failure =
  | { failure: "forbidden"; prohibition: Prohibition; isRedirect: boolean }
  | { failure: "unreachable" }
  | { failure: "silent"; afterMs: number }
  | { failure: "redirect_loop" }
  | { failure: "bot_wall"; status: number }
  | { failure: "github"; problem: GitHubProblem }
  | { failure: "not_started" };

export type Attempt = HttpAnswer | Failure;

/** Requests that one fetch, or one rendering, serves. Never empty. */
export type Group = readonly [UrlRequest, ...UrlRequest[]];

/** The result of a fetch or rendering that a group shares. Call it to get one request's view of it. */
export type SharedAttempt = (request: UrlRequest) => Attempt;

export interface Observation {
  /** The last attempt that was made for this check. */
  attempt: Attempt;
  attempts: number;
  /** Why a page that was to be rendered was not, in a few fixed English words. */
  notRendered?: string;
}

/** Keyed by `UrlRequest.check`. */
export type Observations = ReadonlyMap<object, Observation>;

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

export function isRedirect(status: number): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}

/** Cloudflare's `fetch` returns these when it can't reach the server, where a local `fetch` would throw. */
export function isEdgeFailure(status: number): boolean {
  return (status >= 520 && status <= 527) || status === 530;
}
