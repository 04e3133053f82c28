import { jsonpath } from "json-p3";
import { toNumber } from "../../lib/fields.ts";
import { isJsonObject, type Json } from "../../lib/json.ts";
import { codePointCount } from "../../lib/text.ts";
import { type Budget, TooCostly } from "../budget.ts";
import { isNumber, sameJson } from "../evidence/equality.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { keysOf } from "../evidence/keys.ts";
import { LIMITS } from "../limits.ts";
import { fromIRegexp } from "../patterns/dialects.ts";
import { patternFor } from "../patterns/pattern.ts";

type Expression = jsonpath.expressions.FilterExpression;
type Query = jsonpath.expressions.FilterQuery;
type Follow = (segments: jsonpath.JSONPathSegment[], from: Json, visit: (value: Json) => void) => void;

/** `undefined` is the standard's Nothing. */
type Operand = Json | undefined;

/** A filter needs only a query's count of matches, and the value if there is exactly one. */
interface Matches {
  count: number;
  last?: Json;
}

const EXPRESSION_COST = 10;

/** Evaluates the expressions in a query's filters, with exact numbers and RE2 patterns. */
export class Filters {
  readonly #evidence: Evidence;
  readonly #follow: Follow;
  /** A query from the root gives the same answer for every node that is filtered. */
  readonly #rootMatches = new Map<Query, Matches>();

  constructor(evidence: Evidence, follow: Follow) {
    this.#evidence = evidence;
    this.#follow = follow;
  }

  holds(expression: Expression, current: Json): boolean {
    const syntax = jsonpath.expressions;
    const { budget } = this.#evidence;
    budget.spend(EXPRESSION_COST);
    if (expression instanceof syntax.LogicalExpression) return this.holds(expression.expression, current);
    if (expression instanceof syntax.PrefixExpression) return !this.holds(expression.right, current);
    if (expression instanceof syntax.FilterQuery) return this.#matches(expression, current).count > 0;
    if (!(expression instanceof syntax.InfixExpression)) return this.#value(expression, current) === true;
    const { left, operator, right } = expression;
    if (operator === "&&") return this.holds(left, current) && this.holds(right, current);
    if (operator === "||") return this.holds(left, current) || this.holds(right, current);
    return compare(this.#value(left, current), operator, this.#value(right, current), budget);
  }

  #value(expression: Expression, current: Json): Operand {
    const syntax = jsonpath.expressions;
    this.#evidence.budget.spend(EXPRESSION_COST);
    if (expression instanceof syntax.NumberLiteral) {
      const { value, token } = expression;
      return Math.abs(value) > Number.MAX_SAFE_INTEGER ? (toNumber(token.value) ?? value) : value;
    }
    if (expression instanceof syntax.NullLiteral) return null;
    if (expression instanceof syntax.StringLiteral || expression instanceof syntax.BooleanLiteral) {
      return expression.value;
    }
    if (expression instanceof syntax.FunctionExtension) return this.#call(expression, current);
    if (!(expression instanceof syntax.FilterQuery)) return this.holds(expression, current);
    const { count, last } = this.#matches(expression, current);
    return count === 1 ? last : undefined;
  }

  #call({ name, args }: jsonpath.expressions.FunctionExtension, current: Json): Operand {
    const { budget } = this.#evidence;
    if (name === "count") return this.#matches(args[0] as Query, current).count;
    const [subject, source] = args.map((argument) => this.#value(argument, current));
    if (name === "value") return subject;
    if (name === "length") return lengthOf(subject, budget);
    if (typeof subject !== "string" || typeof source !== "string") return false;
    if (source.length > LIMITS.patternCharacters) throw new TooCostly();
    budget.spend(source.length);
    const pattern = patternFor(this.#evidence.once(fromIRegexp, source), budget);
    if (!("problem" in pattern)) return name === "match" ? pattern.isAllOf(subject) : pattern.isIn(subject);
    // In RFC 9535 an invalid pattern matches nothing, but one that is only too large might have matched.
    if (pattern.isTooLarge) throw new TooCostly();
    return false;
  }

  #matches(query: Query, current: Json): Matches {
    const known = this.#rootMatches.get(query);
    if (known) return known;
    const isFromRoot = query instanceof jsonpath.expressions.RootQuery;
    const matches: Matches = { count: 0 };
    this.#follow(query.path.segments, isFromRoot ? this.#evidence.root : current, (value) => {
      matches.count++;
      matches.last = value;
    });
    if (isFromRoot) this.#rootMatches.set(query, matches);
    return matches;
  }
}

function lengthOf(value: Operand, budget: Budget): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (isJsonObject(value)) return keysOf(value).length;
  if (typeof value !== "string") return undefined;
  budget.spend(value.length);
  return codePointCount(value);
}

function compare(left: Operand, operator: string, right: Operand, budget: Budget): boolean {
  if (operator === "!=") return !compare(left, "==", right, budget);
  if (operator.startsWith("<") && isLess(left, right, budget)) return true;
  if (operator.startsWith(">") && isLess(right, left, budget)) return true;
  return operator.endsWith("=") && (left === undefined ? right === undefined : sameJson(left, right, budget));
}

/** Strings are ordered by code point, which is not the order of their UTF-16 units. */
function isLess(a: Operand, b: Operand, budget: Budget): boolean {
  if (isNumber(a) && isNumber(b)) return a < b;
  if (typeof a !== "string" || typeof b !== "string") return false;
  budget.spend(Math.min(a.length, b.length));
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) < (b.codePointAt(at) ?? -1);
}
