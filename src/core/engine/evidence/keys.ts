import type { JsonObject } from "../../lib/json.ts";

/** `Object.keys` is slow enough above this size to be worth caching. */
const MANY_KEYS = 100;
const cache = new WeakMap<JsonObject, readonly string[]>();

/** A cached `Object.keys`. Safe because evidence is never mutated. */
export function keysOf(object: JsonObject): readonly string[] {
  const keys = cache.get(object) ?? Object.keys(object);
  if (keys.length > MANY_KEYS) cache.set(object, keys);
  return keys;
}
