import type * as z from "zod";
import { readBody } from "../body/read-body.ts";
import { FETCH_LIMITS } from "../limits.ts";
import { type GitHubProblem, type HttpRequest, isSuccess } from "../observation.ts";
import { discard, followRedirects, type HttpClient } from "../redirects.ts";
import type { FetchSession, Turn } from "../session.ts";

const HEADERS = { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" };
const PAGE_SIZE = 100;
const AS_JSON = { kind: "json" } as const;

export class GitHubError extends Error {
  readonly problem: GitHubProblem;

  constructor(problem: GitHubProblem) {
    super(`GitHub's API: ${problem.replaceAll("_", " ")}`);
    this.problem = problem;
  }
}

/** One page of a list, and the length of the whole list where GitHub states it. */
export interface ListPage<Entry> {
  entries: Entry[];
  total?: number;
}

/** GitHub's REST API, as one token sees it. Each method gives a validated answer or throws a `GitHubError`. */
export class GitHubApi {
  readonly #session: FetchSession;
  readonly #url: string;
  readonly #token: string | undefined;
  readonly #http: HttpClient;

  constructor(session: FetchSession, url: string, token: string | undefined) {
    this.#session = session;
    this.#url = url.replace(/\/+$/, "");
    this.#token = token;
    // The API's address is a setting, not a caller's input, so it may be a private one.
    const isOwn = (address: string): boolean => new URL(address).origin === new URL(url).origin;
    const { guard } = session.http;
    this.#http = {
      ...session.http,
      guard: (to, isRedirect) => (isOwn(to) ? undefined : guard(to, isRedirect)),
    };
  }

  get<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer> {
    return this.send(path, { method: "GET" }, schema);
  }

  /** Fetches every page of a list. Throws if the list is too long, or ends short of its stated total. */
  async list<Entry extends { id: number }>(
    path: string,
    schema: z.ZodType<ListPage<Entry>>,
  ): Promise<Entry[]> {
    const byId = new Map<number, Entry>();
    for (let page = 1; page <= FETCH_LIMITS.gitHubPages; page++) {
      const query = `per_page=${PAGE_SIZE}&page=${page}`;
      const { entries, total } = await this.send(path, { method: "GET", query }, schema);
      for (const entry of entries) byId.set(entry.id, entry);
      if (total === undefined ? entries.length < PAGE_SIZE : byId.size >= total) return [...byId.values()];
      if (entries.length === 0) throw new GitHubError("unavailable");
    }
    throw new GitHubError("too_many");
  }

  async send<Answer>(path: string, call: HttpRequest, schema: z.ZodType<Answer>): Promise<Answer> {
    const session = this.#session;
    const document = await session.inTurn(session.limits.url, (turn) => this.#fetchJson(path, call, turn));
    const answer = schema.safeParse(document);
    if (answer.success) return answer.data;
    throw new GitHubError("unavailable");
  }

  async #fetchJson(path: string, call: HttpRequest, turn: Turn): Promise<unknown> {
    const signed = { ...call, headers: { ...HEADERS, ...call.headers }, token: this.#token };
    const { last } = await followRedirects(
      { url: this.#url + path, call: signed, follows: true },
      this.#http,
      turn,
    );
    if ("failure" in last) throw new GitHubError("unavailable");
    const { response } = last;
    try {
      if (!isSuccess(response.status)) throw new GitHubError(problemWith(response));
      // Only a few fields are kept, so the response does not count against the call's `jsonRoom`.
      const room = { bytes: FETCH_LIMITS.jsonBytes, values: FETCH_LIMITS.callJsonValues };
      const content = (await readBody(response, [AS_JSON], room)).get(AS_JSON);
      return content?.kind === "json" ? content.document : undefined;
    } finally {
      await discard(response);
    }
  }
}

function problemWith({ status, headers }: Response): GitHubProblem {
  const isOverLimit = headers.get("x-ratelimit-remaining") === "0" || headers.has("retry-after");
  if (status === 429 || (status === 403 && isOverLimit)) return "rate_limited";
  if (status === 401) return "token_refused";
  // 422 is an unknown commit. A 403 must read as a 404 does, or it would show that a private repository exists.
  return [403, 404, 410, 422].includes(status) ? "not_found" : "unavailable";
}
