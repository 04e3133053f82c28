import type { Found } from "../syntax/match.ts";
import type { Quantity } from "../syntax/numbers.ts";

export type Op = "eq" | "ne" | "lt" | "lte" | "gt" | "gte";

export interface Bound extends Quantity {
  op: Op;
}

const OPPOSITE: Record<Op, Op> = { eq: "ne", ne: "eq", lt: "gte", gte: "lt", gt: "lte", lte: "gt" };

/** The clause's comparison operator, with negation applied. Undefined if its words contradict each other. */
export function opOf(found: Found): Op | undefined {
  const before = found.GTE ? "gte" : found.GT ? "gt" : found.LTE ? "lte" : found.LT ? "lt" : undefined;
  const after = found.OR_MORE ? "gte" : found.OR_LESS ? "lte" : undefined;
  if (after && (found.EXACTLY || (before && before[0] !== after[0]))) return undefined;
  const op = before ?? after ?? "eq";
  return found.negations > 0 ? OPPOSITE[op] : op;
}

/** One bound, or the two of a range. */
export function boundsOf(found: Found): Bound[] | undefined {
  const { number, upper } = found;
  if (!number) return undefined;
  if (!upper) {
    const op = opOf(found);
    // These idioms don't mean "!=": "not one error" means none, and 不只 3 张 means more than 3.
    const isIdiom = op === "ne" && number.amount !== 0 && (found.things || found.CLASSIFIER || found.ITEMS);
    return op && !isIdiom ? [{ ...number, op }] : undefined;
  }
  if (found.negations > 0 || found.OR_MORE || found.OR_LESS || mayShareScale(number, upper)) return undefined;
  return [
    { ...number, unit: number.unit ?? upper.unit, op: found.GT ? "gt" : "gte" },
    { ...upper, unit: upper.unit ?? number.unit, op: found.LT ? "lt" : "lte" },
  ];
}

/** "Between 1 and 2 million" may start at one or at a million. */
function mayShareScale({ amount }: Quantity, { amount: most, scale = 1 }: Quantity): boolean {
  return scale >= 100 && amount > 0 && Number(amount) * scale < most;
}

/** "80% coverage" means at least 80%, not exactly 80%. */
export function asTarget(bounds: readonly Bound[], { EXACTLY, EQUALS }: Found): Bound[] {
  return bounds.map((bound) => (bound.op === "eq" && !EXACTLY && !EQUALS ? { ...bound, op: "gte" } : bound));
}

export function isZero(bounds: readonly Bound[]): boolean {
  return bounds.every(({ op, amount, unit }) => !unit && amount === 0 && (op === "eq" || op === "lte"));
}
