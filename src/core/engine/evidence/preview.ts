import { isJsonObject, type Json } from "../../lib/json.ts";
import { cut } from "../../lib/text.ts";
import { keysOf } from "./keys.ts";

/** Printable ASCII that needs no escaping in JSON. */
const PLAIN = /^[ !#-[\]-~]*$/;

/** A value as text, cut to `limit`. It never writes out more of a large value than it shows. */
export function preview(value: Json, limit: number): string {
  return typeof value === "string" ? cut(value, limit) : previewJson(value, limit);
}

/** As `preview`, with a string in quotes. */
export function previewJson(value: Json, limit: number): string {
  if (typeof value === "string" && value.length < limit - 2 && PLAIN.test(value)) return `"${value}"`;
  if (typeof value !== "object") return cut(scalar(value, limit), limit);
  let shown = "";
  for (const piece of pieces(value, limit)) {
    shown += piece;
    if (shown.length > limit) break;
  }
  return cut(shown, limit);
}

function* pieces(value: Json, limit: number): Generator<string> {
  if (Array.isArray(value)) {
    yield "[";
    for (const [index, entry] of value.entries()) {
      if (index > 0) yield ",";
      yield* pieces(entry, limit);
    }
    yield "]";
  } else if (isJsonObject(value)) {
    yield "{";
    for (const [index, key] of keysOf(value).entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(cut(key, limit))}:`;
      yield* pieces(value[key] as Json, limit);
    }
    yield "}";
  } else {
    yield scalar(value, limit);
  }
}

function scalar(value: Json, limit: number): string {
  return typeof value === "string" ? JSON.stringify(cut(value, limit)) : String(value);
}
