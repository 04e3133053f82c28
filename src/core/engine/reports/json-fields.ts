import { toNumber } from "../../lib/fields.ts";
import { isJsonObject, type Json, type JsonObject, ownValue } from "../../lib/json.ts";
import { keysOf } from "../evidence/keys.ts";

// Accessors for untrusted JSON. Where a type is wrong they return undefined, or an empty list.

export function valueAt(value: Json | undefined, ...keys: string[]): Json | undefined {
  return keys.reduce((inner, key) => (isJsonObject(inner) ? ownValue(inner, key) : undefined), value);
}

export function listAt(value: Json | undefined, ...keys: string[]): Json[] {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
}

export function objectAt(value: Json | undefined, ...keys: string[]): JsonObject | undefined {
  const found = valueAt(value, ...keys);
  return isJsonObject(found) ? found : undefined;
}

export function textAt(value: Json | undefined, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === "string" ? found : undefined;
}

/** A whole number that is not negative. */
export function countAt(value: Json | undefined, ...keys: string[]): number | undefined {
  const count = toNumber(valueAt(value, ...keys));
  return typeof count === "number" && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

export function firstEntryOf(object: JsonObject | undefined): [key: string, value: Json] | undefined {
  const [key] = object ? keysOf(object) : [];
  return key === undefined ? undefined : [key, object?.[key] as Json];
}
