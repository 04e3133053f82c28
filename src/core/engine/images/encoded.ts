import { type Bytes, fromBase64 } from "../../lib/bytes.ts";
import { isJsonObject, type Json } from "../../lib/json.ts";
import { BINARY_KEY } from "../evidence/values.ts";

const DATA_URL = /^data:[\w/+.-]*;base64,/i;

/** The bytes of a file as it travels in JSON: `{"$base64": ...}`, base64 text, or a data URL. */
export function bytesIn(value: Json): Bytes | undefined {
  const encoded = isJsonObject(value) ? value[BINARY_KEY] : value;
  return typeof encoded === "string" ? fromBase64(encoded.trim().replace(DATA_URL, "")) : undefined;
}

/** Whether text is an encoded image and not a file name. Every PNG's base64 has the same start. */
export function isEncodedPng(words: string): boolean {
  return DATA_URL.test(words) || words.startsWith("iVBORw0KGg");
}
