import type { Found } from "../syntax/match.ts";
import type { Quantity } from "../syntax/numbers.ts";

export type Op = "eq" | "ne" | "lt" | "lte" | "gt" | "gte";

export interface Bound extends Quantity {
  op: Op;
}

const OPPOSITE: Record<Op, Op> = { eq: "ne", ne: "eq", lt: "gte", gte: "lt", gt: "lte", lte: "gt" };

/** The comparison that a clause's words make, negation included. Undefined if they pull both ways. */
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
  const op = opOf(found);
  if (!number || !op) return undefined;
  if (!upper) return [{ ...number, op }];
  if (op !== "eq") return undefined;
  return [
    { ...number, unit: number.unit ?? upper.unit, op: "gte" },
    { ...upper, unit: upper.unit ?? number.unit, op: "lte" },
  ];
}

export function isZero(bounds: readonly Bound[]): boolean {
  return bounds.every(({ op, amount, unit }) => !unit && amount === 0 && (op === "eq" || op === "lte"));
}
