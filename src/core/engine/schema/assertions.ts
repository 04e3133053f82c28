import { isJsonObject, type Json } from "../../lib/json.ts";
import { codePointCount } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { fingerprint, isNumber, sameJson } from "../evidence/equality.ts";
import { keysOf } from "../evidence/keys.ts";
import { fromJavaScript } from "../patterns/dialects.ts";
import { acceptedPattern } from "../patterns/pattern.ts";
import { isInteger } from "./keywords.ts";

type Amount = number | bigint;
/** `demand` is the keyword's value, whose form was checked when the schema was read. */
type Assertion = (value: Json, demand: never, budget: Budget) => boolean;
type Measure = (value: Json, budget: Budget) => Amount | undefined;

const DIVISION_COST = 300;

const amount: Measure = (value) => (isNumber(value) ? value : undefined);
const items: Measure = (value) => (Array.isArray(value) ? value.length : undefined);
const properties: Measure = (value) => (isJsonObject(value) ? keysOf(value).length : undefined);
const characters: Measure = (value, budget) => {
  if (typeof value !== "string") return undefined;
  budget.spend(value.length);
  return codePointCount(value);
};

/** A bound passes values of other types, as the standard requires: `minLength` accepts any number. */
function bound(measure: Measure, holds: (measured: Amount, limit: Amount) => boolean): Assertion {
  return (value, limit: Amount, budget) => {
    const measured = measure(value, budget);
    return measured === undefined || holds(measured, limit);
  };
}

const atLeast = (measure: Measure): Assertion => bound(measure, (measured, limit) => measured >= limit);
const atMost = (measure: Measure): Assertion => bound(measure, (measured, limit) => measured <= limit);

/** The keywords that test the value directly, with no subschema. */
export const ASSERTIONS: Readonly<Partial<Record<string, Assertion>>> = {
  type: (value, types: string | string[], budget) => {
    if (typeof types === "string") return hasType(value, types);
    budget.spend(types.length);
    return types.some((type) => hasType(value, type));
  },
  const: sameJson,
  enum: (value, allowed: Json[], budget) => allowed.some((entry) => sameJson(value, entry, budget)),
  minimum: atLeast(amount),
  maximum: atMost(amount),
  exclusiveMinimum: bound(amount, (measured, limit) => measured > limit),
  exclusiveMaximum: bound(amount, (measured, limit) => measured < limit),
  multipleOf: (value, divisor: Amount, budget) => !isNumber(value) || isMultiple(value, divisor, budget),
  minLength: atLeast(characters),
  maxLength: atMost(characters),
  pattern: (value, source: string, budget) => typeof value !== "string" || matches(value, source, budget),
  minItems: atLeast(items),
  maxItems: atMost(items),
  uniqueItems: (value, isDemanded: boolean, budget) =>
    !isDemanded ||
    !Array.isArray(value) ||
    new Set(value.map((entry) => fingerprint(entry, budget))).size === value.length,
  minProperties: atLeast(properties),
  maxProperties: atMost(properties),
};

export function matches(content: string, source: string, budget: Budget): boolean {
  budget.spend(30 + 2 * source.length);
  return acceptedPattern(fromJavaScript(source), budget).isIn(content);
}

function hasType(value: Json, type: string): boolean {
  if (type === "integer") return isInteger(value);
  if (isNumber(value)) return type === "number";
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

/** In decimal, so that 0.07 is a multiple of 0.01 and a big integer loses no digit. */
function isMultiple(value: Amount, divisor: Amount, budget: Budget): boolean {
  budget.spend(DIVISION_COST);
  const [a, b] = [decimal(value), decimal(divisor)];
  const least = Math.min(a.exponent, b.exponent);
  const scaled = ({ digits, exponent }: typeof a): bigint => digits * 10n ** BigInt(exponent - least);
  return scaled(a) % scaled(b) === 0n;
}

function decimal(number: Amount): { digits: bigint; exponent: number } {
  const [mantissa = "", exponent = "0"] = String(number).split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: BigInt(`${whole}${fraction}`), exponent: Number(exponent) - fraction.length };
}
