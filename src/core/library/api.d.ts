/** A check object, such as `{ type: "exit_code", path: "build" }`. */
export interface CheckObject {
  type: string;
  [field: string]: unknown;
}

/** A sentence, a check object, or a check object under a title of your own. */
export type Criterion = string | CheckObject | { text?: string; check?: CheckObject };

export type Role = "tests" | "coverage" | "lint" | "typecheck" | "build" | "data";

/** The body of `POST /v1/check`. It is read as JSON, in which a `bigint` keeps every digit. */
export interface CheckRequest {
  /** One to 50 criteria, or one string that holds a list. */
  criteria: readonly Criterion[] | string;
  evidence?: Record<string, unknown>;
  /** What an evidence key holds, where its value does not show it. */
  roles?: Record<string, Role>;
  /** Evidence keys whose value could not be read, each with the reason. */
  unreadable?: Record<string, string>;
  /** Facts about a change to a git repository, as `nodcheck check` gathers them. */
  change?: Record<string, unknown>;
  /** The language of the prose, `en` or `zh`. By default, that of the criteria. */
  lang?: string;
}

export interface CheckOptions {
  /**
   * Lets criteria fetch URLs: `true` for the default `fetch`, or a function to call in its place. Either
   * way, every address is checked, redirects included. Without it, such a criterion is `could_not_run`.
   */
  fetch?: boolean | ((url: string, init: RequestInit) => Promise<Response>);
  /** Allows loopback and private addresses, which are refused by default. */
  allowPrivateUrls?: boolean;
}

export interface LintItem {
  /** Position, from 1. */
  n: number;
  criterion?: string;
  kind: string;
  parsed: boolean;
  /** The check that the criterion was read as. */
  check?: unknown;
  /** Why it is not met, or could not be judged. */
  code?: string;
  /** What to change. */
  next?: string;
  doc_url?: string;
  /** An edit to the request that would fix a small mistake, such as a misspelt key. */
  suggest?: { path: string; value: unknown };
}

export interface Item extends LintItem {
  met: boolean;
  outcome: "met" | "not_met" | "could_not_run";
  /** `declared`: judged on what was sent. `observed`: fetched by this call. */
  basis: "declared" | "observed";
  missing?: string;
  expected?: string;
  actual?: string;
  counts?: { passed: number; failed: number; skipped: number };
  /** Where a change falls short: the first 100 of `findings_total`. */
  findings?: {
    file?: string;
    line?: number;
    test?: string;
    message: string;
    detail?: string;
    disclose?: string[];
  }[];
  findings_total?: number;
  /** It is unmet, and only a person can settle it. */
  needs_person?: true;
  disclosed?: { file: string; reason: string }[];
  final_url?: string;
  rendered?: boolean;
  attempts?: number;
}

/** The answer of `POST /v1/check`, less its record and billing. */
export interface CheckResult {
  /** True only when every item is met. */
  ok: boolean;
  verdict: "pass" | "fail";
  /** On a fail in which every unmet item needs a person. */
  needs_person?: true;
  summary: string;
  items: Item[];
  /** What to change, for each unmet item. */
  next: string[];
  ai_diagnostic?: { unparsed: number; ai: string };
}

export interface LintResult {
  /** True when every criterion can be read and its keys are there. It is not a verdict. */
  ok: boolean;
  items: LintItem[];
  roles?: Record<string, string>;
}

/** What `check` and `lint` reject with, where the service would answer 400 or 413. */
export interface RequestError extends Error {
  /** The service's error code, such as `invalid_criterion`. */
  code: string;
  /** The place in the request, such as `criteria[2].min`. */
  path?: string;
  next: string[];
}

export type VerifyResult =
  | { valid: true; verdict: "pass" | "fail"; needs_person?: true }
  | { valid: false; verdict: null; reason: "malformed" | "id_mismatch" | "unknown_key" | "bad_signature" };

/**
 * Compares criteria with evidence in this process. The result is not signed.
 *
 * @example
 * import { check } from "nodcheck";
 *
 * const { verdict } = await check({
 *   criteria: ["all tests pass"],
 *   evidence: { log: "===== 1 failed, 8 passed in 0.12s =====" },
 * });
 * console.log(verdict); // fail
 */
export function check(request: CheckRequest, options?: CheckOptions): Promise<CheckResult>;

/**
 * Shows how each criterion would be read, and which keys are missing. It fetches and judges nothing.
 *
 * @example
 * import { lint } from "nodcheck";
 *
 * const { items } = await lint({ criteria: ["at least 3 examples"], evidence: { examples: [] } });
 * console.log(items[0].kind); // count_min
 */
export function lint(request: CheckRequest): Promise<LintResult>;

/**
 * Checks a record's signature and id against keys that you trust. Nothing in the record can add to them.
 * A valid record may say `fail`, so read `verdict` too.
 *
 * @param record The `record` of a check's answer, or what `GET /v1/record/{id}` gives.
 * @param jwks What the service's `/.well-known/jwks.json` gives.
 * @example
 * import { readFile } from "node:fs/promises";
 * import { verify } from "nodcheck";
 *
 * const read = async (path) => JSON.parse(await readFile(path, "utf8"));
 * const { valid } = await verify(await read("record.json"), await read("jwks.json"));
 * console.log(valid); // true
 */
export function verify(record: unknown, jwks: { keys: readonly unknown[] }): Promise<VerifyResult>;
