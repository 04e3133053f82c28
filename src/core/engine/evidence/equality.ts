import { isJsonObject, type Json, ownValue } from "../../lib/json.ts";
import type { Budget } from "../budget.ts";
import { keysOf } from "./keys.ts";

const COMPARISON_COST = 3;
const KEYS_COST = 30;
const FINGERPRINT_COST = 40;

export function isNumber(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/**
 * A number as text. Large integers are written in full, so that 1e21 and the equal `bigint` give the same.
 */
export function digitsOf(number: number | bigint): string {
  return String(Number.isInteger(number) && !Number.isSafeInteger(number) ? BigInt(number) : number);
}

/** Deep equality that ignores key order, and compares a `number` with a `bigint` exactly. */
export function sameJson(a: Json, b: Json | undefined, budget: Budget): boolean {
  budget.spend(COMPARISON_COST);
  if (isNumber(a) && isNumber(b)) return a >= b && a <= b;
  if (typeof a === "string" && typeof b === "string" && a.length === b.length) budget.spend(a.length / 50);
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((entry, index) => sameJson(entry, b[index], budget));
  }
  if (!isJsonObject(a) || !isJsonObject(b)) return a === b;
  budget.spend(KEYS_COST);
  const keys = keysOf(a);
  if (keys.length !== keysOf(b).length) return false;
  budget.spend(keys.length * COMPARISON_COST);
  return keys.every((key) => sameJson(a[key] as Json, ownValue(b, key), budget));
}

/** A string that two values share exactly when they are the same JSON. */
export function fingerprint(value: Json, budget: Budget): string {
  budget.spend(FINGERPRINT_COST + (typeof value === "string" ? value.length : 0));
  if (isNumber(value)) return digitsOf(value);
  if (Array.isArray(value)) return `[${value.map((entry) => fingerprint(entry, budget))}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const keys = keysOf(value).toSorted();
  return `{${keys.map((key) => `${fingerprint(key, budget)}:${fingerprint(value[key] as Json, budget)}`)}}`;
}
