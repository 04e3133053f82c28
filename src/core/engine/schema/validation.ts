import { isJsonObject, type Json, type JsonObject } from "../../lib/json.ts";
import { type Budget, TooCostly } from "../budget.ts";
import { keysOf } from "../evidence/keys.ts";
import { ASSERTIONS, matches } from "./assertions.ts";
import type { SchemaNode } from "./node.ts";

type Step = string | number;

export interface Violation {
  /** The rule's place in the schema. */
  rule: string;
  /** A name that the rule requires and the object lacks. It comes from the schema. */
  lacks?: string;
  /** The path from the validated value to `value`, the part of it that breaks the rule. */
  steps: Step[];
  value: Json;
}

type Violations = Iterable<Violation>;

/** The state for validating one value against one subschema. */
interface Visit {
  node: SchemaNode;
  value: Json;
  budget: Budget;
  depth: number;
  /** The keys or indexes that subschemas have evaluated. Tracked only for the `unevaluated*` keywords. */
  evaluated?: Set<Step>;
}

const VISIT_COST = 100;
const KEYWORD_COST = 10;
const LOOKUP_COST = 5;
/** A chain of `$ref` can be longer than the stack is deep. */
const DEEPEST = 500;

/** Yields the rules that a value breaks, lazily, so that a caller can stop at the first. */
export function* violations(outer: Visit): Generator<Violation> {
  const { node, value, budget } = outer;
  budget.spend(VISIT_COST);
  if (outer.depth > DEEPEST) throw new TooCostly();
  if (node.isFalse) yield { rule: node.place, steps: [], value };
  const judgesTheRest = node.one.has("unevaluatedItems") || node.one.has("unevaluatedProperties");
  const visit = judgesTheRest ? { ...outer, evaluated: new Set<Step>() } : outer;
  for (const keyword in node.keywords) {
    budget.spend(KEYWORD_COST);
    const assertion = ASSERTIONS[keyword];
    const applicator = APPLICATORS[keyword];
    if (assertion && !assertion(value, node.keywords[keyword] as never, budget)) yield broken(visit, keyword);
    if (applicator) yield* applicator(visit);
  }
  if (!judgesTheRest) return;
  yield* unevaluated(visit);
  keepEvaluated(visit, outer);
}

function broken({ node, value }: Visit, keyword: string): Violation {
  return { rule: `${node.place}/${keyword}`, steps: [], value };
}

/** Applies another subschema to the same value. */
function inPlace(visit: Visit, node: SchemaNode): Violations {
  return violations({ ...visit, node, depth: visit.depth + 1 });
}

/** Applies a subschema to one entry of the value. */
function* inEntry({ value, budget, depth, evaluated }: Visit, step: Step, node: SchemaNode): Violations {
  evaluated?.add(step);
  const entry = (value as Record<Step, Json>)[step] as Json;
  for (const violation of violations({ node, value: entry, budget, depth: depth + 1 })) {
    violation.steps.unshift(step);
    yield violation;
  }
}

/** Tests a subschema without reporting its violations. The keys that it evaluated count only if it passes. */
function fits(visit: Visit, node: SchemaNode): boolean {
  const attempt = { ...visit, node, depth: visit.depth + 1, evaluated: visit.evaluated && new Set<Step>() };
  if (!violations(attempt).next().done) return false;
  keepEvaluated(attempt, visit);
  return true;
}

function keepEvaluated({ evaluated, budget }: Visit, into: Visit): void {
  if (!evaluated || !into.evaluated) return;
  budget.spend(evaluated.size * KEYWORD_COST);
  for (const step of evaluated) into.evaluated.add(step);
}

const one = ({ node }: Visit, keyword: string): SchemaNode => node.one.get(keyword) as SchemaNode;

function many({ node, budget }: Visit, keyword: string): [name: string, node: SchemaNode][] {
  const parts = [...(node.many.get(keyword) ?? [])];
  budget.spend(parts.length * LOOKUP_COST);
  return parts;
}

/** An object's keys. Empty for any other type, so that object keywords pass it. */
function namesOf({ value, budget }: Visit): readonly string[] {
  const names = isJsonObject(value) ? keysOf(value) : [];
  budget.spend(names.length * LOOKUP_COST);
  return names;
}

function entriesOf({ value }: Visit): Json[] {
  return Array.isArray(value) ? value : [];
}

function has({ value }: Visit, name: string): boolean {
  return isJsonObject(value) && Object.hasOwn(value, name);
}

function* lacking(visit: Visit, keyword: string, names: string[]): Violations {
  if (!isJsonObject(visit.value)) return;
  visit.budget.spend(names.length * LOOKUP_COST);
  for (const name of names) if (!has(visit, name)) yield { ...broken(visit, keyword), lacks: name };
}

/** The keywords that apply subschemas, or that can be broken in several ways at once. */
const APPLICATORS: Readonly<Partial<Record<string, (visit: Visit) => Violations>>> = {
  $ref: (visit) => inPlace(visit, one(visit, "$ref")),

  *allOf(visit): Violations {
    for (const [, part] of many(visit, "allOf")) yield* inPlace(visit, part);
  },

  *anyOf(visit): Violations {
    const parts = many(visit, "anyOf").map(([, part]) => part);
    const isFit = (part: SchemaNode): boolean => fits(visit, part);
    // No short circuit while `evaluated` is tracked, since every matching subschema adds to it.
    if (!(visit.evaluated ? parts.filter(isFit).length > 0 : parts.some(isFit))) yield broken(visit, "anyOf");
  },

  *oneOf(visit): Violations {
    if (many(visit, "oneOf").filter(([, part]) => fits(visit, part)).length !== 1)
      yield broken(visit, "oneOf");
  },

  *not(visit): Violations {
    if (fits({ ...visit, evaluated: undefined }, one(visit, "not"))) yield broken(visit, "not");
  },

  *if(visit): Violations {
    const branch = visit.node.one.get(fits(visit, one(visit, "if")) ? "then" : "else");
    if (branch) yield* inPlace(visit, branch);
  },

  *prefixItems(visit): Violations {
    for (const [index, part] of many(visit, "prefixItems").slice(0, entriesOf(visit).length)) {
      yield* inEntry(visit, Number(index), part);
    }
  },

  *items(visit): Violations {
    const { length } = entriesOf(visit);
    for (let index = visit.node.many.get("prefixItems")?.size ?? 0; index < length; index++) {
      yield* inEntry(visit, index, one(visit, "items"));
    }
  },

  *contains(visit): Violations {
    if (!Array.isArray(visit.value)) return;
    const { minContains, maxContains = Number.POSITIVE_INFINITY } = visit.node.keywords;
    let found = 0;
    for (const [index, value] of visit.value.entries()) {
      if (!fits({ ...visit, value, evaluated: undefined }, one(visit, "contains"))) continue;
      visit.evaluated?.add(index);
      found++;
    }
    if (found < Number(minContains ?? 1)) yield broken(visit, minContains ? "minContains" : "contains");
    if (found > Number(maxContains)) yield broken(visit, "maxContains");
  },

  required: (visit) => lacking(visit, "required", visit.node.keywords.required as string[]),

  *dependentRequired(visit): Violations {
    const demands = visit.node.keywords.dependentRequired as JsonObject;
    for (const name of namesOf({ ...visit, value: demands })) {
      if (has(visit, name)) yield* lacking(visit, "dependentRequired", demands[name] as string[]);
    }
  },

  *dependentSchemas(visit): Violations {
    for (const [name, part] of many(visit, "dependentSchemas"))
      if (has(visit, name)) yield* inPlace(visit, part);
  },

  *properties(visit): Violations {
    for (const [name, part] of many(visit, "properties"))
      if (has(visit, name)) yield* inEntry(visit, name, part);
  },

  *patternProperties(visit): Violations {
    for (const [source, part] of many(visit, "patternProperties")) {
      for (const name of namesOf(visit))
        if (matches(name, source, visit.budget)) yield* inEntry(visit, name, part);
    }
  },

  *additionalProperties(visit): Violations {
    const listed = visit.node.many.get("properties");
    const patterns = many(visit, "patternProperties");
    for (const name of namesOf(visit)) {
      if (listed?.has(name) || patterns.some(([source]) => matches(name, source, visit.budget))) continue;
      yield* inEntry(visit, name, one(visit, "additionalProperties"));
    }
  },

  *propertyNames(visit): Violations {
    for (const name of namesOf(visit)) {
      if (fits({ ...visit, value: name, evaluated: undefined }, one(visit, "propertyNames"))) continue;
      yield { ...broken(visit, "propertyNames"), steps: [name], value: name };
    }
  },
};

/** `unevaluatedItems` and `unevaluatedProperties`, which come after every other keyword. */
function* unevaluated(visit: Visit): Violations {
  const isList = Array.isArray(visit.value);
  const part = visit.node.one.get(isList ? "unevaluatedItems" : "unevaluatedProperties");
  if (!part) return;
  for (const step of isList ? entriesOf(visit).keys() : namesOf(visit)) {
    if (!visit.evaluated?.has(step)) yield* inEntry(visit, step, part);
  }
}
