import { isJsonObject, type Json } from "../../lib/json.ts";
import { JSON_LIMITS, parseJson } from "../../lib/parse-json.ts";
import { Budget, TooCostly } from "../budget.ts";
import type { Change } from "../change/change.ts";
import type { Declarations } from "../inventory/roles.ts";
import { selectJsonPath } from "../json-path/select.ts";
import { keysOf } from "./keys.ts";
import { selectPath } from "./path.ts";
import { looksLikeJson } from "./values.ts";

export type Selection =
  | {
      found: true;
      values: Json[];
      /** The path could match any number of values, so a count is of its matches. */
      plural: boolean;
    }
  | {
      found: false;
      /** The path that was probably meant. */
      nearest?: string;
      /** The value may be there after all, so its absence proves nothing. */
      doubtful?: boolean;
      /** The scalar that was found where a wildcard or a filter needs a list or an object. */
      scalar?: Json;
    };

export function isJsonPath(path: string): boolean {
  return path[0] === "$" && /^\$(?:$|[.[\s])/.test(path);
}

/** One call's evidence, or one fetched document. Tracks which keys were read, and caches derived values. */
export class Evidence {
  readonly root: Json;
  readonly budget: Budget;
  /** The top-level keys that a check has read. */
  readonly readKeys = new Set<string>();
  /** Facts about the change to a repository, where there is one to judge. */
  change?: Change;
  /** The request's `roles` and `unreadable` fields. */
  declared: Declarations = {};
  /** True while a template is being validated: no evidence has been submitted yet. */
  isStillToCome = false;
  readonly #memos = new Map<unknown, Map<Json, unknown>>();

  constructor(root: Json, budget: Budget = new Budget()) {
    this.root = root;
    this.budget = budget;
  }

  get keys(): readonly string[] {
    return isJsonObject(this.root) ? keysOf(this.root) : [];
  }

  select(path: string): Selection {
    return isJsonPath(path) ? selectJsonPath(path, this) : selectPath(path, this);
  }

  markRead(key: string): void {
    this.readKeys.add(key);
  }

  /** Memoizes `derive(value)`. The cache is keyed by function, so don't pass a closure made for each call. */
  once<Value extends Json, Result>(
    derive: (value: Value, evidence: Evidence) => Result,
    value: Value,
  ): Result {
    let memo = this.#memos.get(derive);
    if (!memo) {
      memo = new Map();
      this.#memos.set(derive, memo);
    }
    if (!memo.has(value)) memo.set(value, derive(value, this));
    return memo.get(value) as Result;
  }

  /** Whether `once` has cached any result of `derive`. */
  hasDerived(derive: unknown): boolean {
    return Boolean(this.#memos.get(derive)?.size);
  }

  /** The list or object that a string holds as JSON. Any other value is returned as it is. */
  open(value: Json): Json {
    if (!looksLikeJson(value)) return value;
    const opened = this.once(Evidence.#parse, value);
    if (opened === undefined) throw new TooCostly();
    return opened;
  }

  /** Returns undefined past the JSON limits. All the embedded JSON in a call shares one limit on values. */
  static #parse(source: string, { budget }: Evidence): Json | undefined {
    if (budget.embeddedValues > JSON_LIMITS.values) return undefined;
    budget.spend(1_500 + source.length);
    const parsed = parseJson(source);
    if ("fault" in parsed) return parsed.fault === "syntax" ? source : undefined;
    budget.embeddedValues += parsed.values;
    return parsed.value;
  }
}
