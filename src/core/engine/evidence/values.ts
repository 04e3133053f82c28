import { type Bytes, fromBase64 } from "../../lib/bytes.ts";
import { toNumber } from "../../lib/fields.ts";
import { isJsonObject, type Json, type JsonObject, ownValue } from "../../lib/json.ts";
import type { Evidence } from "./evidence.ts";
import { keysOf } from "./keys.ts";

/** How a binary file travels as evidence: `{"$base64": "..."}`. */
export const BINARY_KEY = "$base64";

export function binaryContent(value: Json, evidence: Evidence): Bytes | undefined {
  const encoded = isJsonObject(value) ? ownValue(value, BINARY_KEY) : undefined;
  if (typeof encoded !== "string" || keysOf(value as JsonObject).length > 1) return undefined;
  return evidence.once(fromBase64, encoded);
}

/** Text that starts with `[` or `{`, whether or not it is valid JSON. */
export function looksLikeJson(value: Json): value is string {
  return typeof value === "string" && /^\s{0,1000}[[{]/.test(value);
}

/** Text that was surely meant as JSON, where `looksLikeJson` also takes a log that starts "[INFO]". */
export function isMeantAsJson(value: Json): value is string {
  return typeof value === "string" && /^\s{0,1000}[[{][\s[{]{0,1000}"/.test(value);
}

export function isBlank(value: Json): boolean {
  return typeof value === "string" && !/[^\s\u200B-\u200D\u2060]/.test(value);
}

export interface Size {
  amount: number | bigint;
  /** False if `amount` is the evidence value itself, which must not be stored. */
  isCounted: boolean;
}

/** A list's length, an object's number of keys, or a number itself. A blank string has size 0. */
export function sizeOf(value: Json, evidence: Evidence): Size | undefined {
  const opened = evidence.open(value);
  if (Array.isArray(opened)) return { amount: opened.length, isCounted: true };
  if (isJsonObject(opened)) {
    if (binaryContent(opened, evidence)) return undefined;
    return { amount: keysOf(opened).length, isCounted: true };
  }
  if (isBlank(value)) return { amount: 0, isCounted: true };
  const amount = toNumber(value);
  return amount === undefined ? undefined : { amount, isCounted: false };
}
