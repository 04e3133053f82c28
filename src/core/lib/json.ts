import canonicalize from "canonicalize";

/** JSON in which an integer too large for a double is a `bigint`, so that no digit is lost. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Looks up an own property, so that inherited names such as `constructor` are undefined. */
export function ownValue(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** A copy with each big integer replaced, or the value itself where it holds none. */
export function mapBigIntegers(value: unknown, replace: (integer: bigint) => unknown): unknown {
  const copy = (part: unknown): unknown => {
    if (typeof part === "bigint") return replace(part);
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(copy);
    return Object.fromEntries(Object.entries(part).map(([key, entry]) => [key, copy(entry)]));
  };
  return holdsBigInteger(value) ? copy(value) : value;
}

function holdsBigInteger(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "bigint";
  return (Array.isArray(value) ? value : Object.values(value)).some(holdsBigInteger);
}

/** An upper bound on the size of a value's JSON, found much faster than by writing it. */
export function mostBytesOf(value: Json): number {
  // An escape takes six bytes, and a number at most 300 digits.
  if (typeof value === "string") return 6 * value.length + 3;
  if (typeof value !== "object" || value === null) return 310;
  let bytes = 3;
  if (Array.isArray(value)) for (const entry of value) bytes += mostBytesOf(entry);
  else for (const key in value) bytes += mostBytesOf(key) + mostBytesOf(value[key] as Json);
  return bytes;
}

/** `JSON.stringify`, with big integers written in full and lone surrogates as U+FFFD. */
export function stringifyJson(value: unknown, indent?: number): string {
  return wellFormed(serialize(value, (plain) => JSON.stringify(plain, null, indent)));
}

/** Replaces lone surrogates, which `JSON.stringify` writes as `\udXXX`. Escaped backslashes are skipped. */
function wellFormed(written: string): string {
  if (!written.includes("\\ud")) return written;
  return written.replace(/\\(?:\\|ud[89a-f][\da-f]{2})/g, (escaped) =>
    escaped === "\\\\" ? escaped : "\uFFFD",
  );
}

/** RFC 8785, except that big integers keep every digit. */
export function canonicalJson(value: unknown): string {
  try {
    return canonicalize(value) as string;
  } catch {
    // It holds a big integer or a lone surrogate, neither of which the library takes.
    return serialize(value, (plain) => canonicalize(JSON.parse(wellFormed(JSON.stringify(plain)))) as string);
  }
}

/** Serializers reject `bigint`, so each is written as a string with a random prefix, then unquoted. */
function serialize(value: unknown, write: (plain: unknown) => string): string {
  try {
    return write(value);
  } catch (error) {
    if (!holdsBigInteger(value)) throw error;
    // Short, since half a million of them must fit in memory, and still 62 random bits.
    const mark = crypto.randomUUID().slice(-17);
    const written = write(mapBigIntegers(value, (integer) => `${mark}${integer}`));
    return written.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
  }
}
