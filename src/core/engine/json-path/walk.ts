import { JSONPathNode, jsonpath, TokenKind } from "json-p3";
import { isJsonObject, type Json, ownValue } from "../../lib/json.ts";
import { TooCostly } from "../budget.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { keysOf } from "../evidence/keys.ts";
import { isMeantAsJson } from "../evidence/values.ts";
import { Filters } from "./filters.ts";

export type Segment = jsonpath.JSONPathSegment;
type Selector = jsonpath.JSONPathSelector;
type Visit = (value: Json) => void;

const SELECTOR_COST = 20;
const CHILD_COST = 10;
const SLICED_CHILD_COST = 40;
/** Guards the stack: JSON inside strings can nest deeper than the parser's limit. */
const DEEPEST = 300;

/** The single name or index that a segment selects, or undefined if it can select several. */
export function stepOf({ token, selectors: [selector, ...others] }: Segment): string | number | undefined {
  const { IndexSelector, NameSelector } = jsonpath.selectors;
  if (token.kind === TokenKind.DDOT || others.length > 0) return undefined;
  if (selector instanceof NameSelector) return selector.name;
  return selector instanceof IndexSelector ? selector.index : undefined;
}

/**
 * Evaluates a query that json-p3 has parsed. The library's own evaluator can't be charged to the budget,
 * lacks big integers, and stores every node's location.
 */
export class Walk {
  /** A string on the path that looks like JSON but did not parse, so matches may have been missed. */
  unparsed: string | undefined;
  readonly #evidence: Evidence;
  readonly #filters: Filters;
  #depth = 0;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    this.#filters = new Filters(evidence, (segments, from, visit) => this.follow(segments, from, visit));
  }

  /** Visits each value that the segments lead to, in document order. */
  follow(segments: readonly Segment[], from: Json, visit: Visit, at = 0): void {
    const segment = segments[at];
    if (!segment) {
      visit(from);
      return;
    }
    const holder = this.#evidence.open(from);
    if (isMeantAsJson(holder)) this.unparsed ??= holder;
    if (typeof holder !== "object" || holder === null) return;
    if (++this.#depth > DEEPEST) throw new TooCostly();
    for (const selector of segment.selectors) {
      for (const child of this.#select(selector, holder)) this.follow(segments, child, visit, at + 1);
    }
    if (segment.token.kind === TokenKind.DDOT) {
      for (const child of this.children(holder)) this.follow(segments, child, visit, at);
    }
    this.#depth--;
  }

  child(holder: Json, step: string | number): Json | undefined {
    if (typeof step === "number") return Array.isArray(holder) ? holder.at(step) : undefined;
    const child = isJsonObject(holder) ? ownValue(holder, step) : undefined;
    if (child !== undefined && holder === this.#evidence.root) this.#evidence.markRead(step);
    return child;
  }

  children(holder: Json): Json[] {
    const keys = isJsonObject(holder) ? keysOf(holder) : [];
    this.#evidence.budget.spend(CHILD_COST * (Array.isArray(holder) ? holder.length : 2 * keys.length));
    return Array.isArray(holder) ? holder : keys.map((key) => this.child(holder, key) as Json);
  }

  #select(selector: Selector, holder: Json): Json[] {
    const { FilterSelector, IndexSelector, NameSelector, SliceSelector } = jsonpath.selectors;
    const { budget } = this.#evidence;
    budget.spend(SELECTOR_COST);
    if (selector instanceof NameSelector || selector instanceof IndexSelector) {
      const child = this.child(holder, selector instanceof NameSelector ? selector.name : selector.index);
      return child === undefined ? [] : [child];
    }
    if (selector instanceof SliceSelector) {
      const nodes = selector.lazyResolve(new JSONPathNode(holder as never, [], null));
      return Array.from(nodes, ({ value }) => {
        budget.spend(SLICED_CHILD_COST);
        return value as Json;
      });
    }
    const children = this.children(holder);
    if (!(selector instanceof FilterSelector)) return children;
    return children.filter((child) => this.#filters.holds(selector.expression, child));
  }
}
