import type { Refusal } from "../../codes/refusal.ts";
import { invalid } from "../../codes/validate.ts";
import { isJsonObject, type Json, type JsonObject, ownValue } from "../../lib/json.ts";
import { type Text, text } from "../../lib/text.ts";
import { isJsonPath } from "../evidence/evidence.ts";
import { PATH_FIELDS } from "./read-check.ts";

/** A name in braces. `{3}`, `\p{Han}`, `\{name}`, `${name}` and `{{name}}` are not placeholders. */
export const PLACEHOLDER = /(?<![$\\{]|\\[pPx])\{([\p{L}_][\p{L}\p{N}_.-]{0,63})\}/gu;

const LONGEST_VALUE = 8_000;

/** Where a placeholder stands: a check's field, and the field's text on either side. */
export interface PlaceholderSlot {
  name: string;
  field: string;
  before: string;
  after: string;
}

export type Filler = (slot: PlaceholderSlot) => Json;

/** A copy of one check with each placeholder replaced. Its `type` and its field names never are. */
export function fillFields(check: JsonObject, filler: Filler): JsonObject {
  const entries = Object.entries(check).map(([field, value]) => [
    field,
    field === "type" ? value : fillValue(value, field, filler),
  ]);
  return Object.fromEntries(entries);
}

function fillValue(value: Json, field: string, filler: Filler): Json {
  if (Array.isArray(value)) return value.map((entry) => fillValue(entry, field, filler));
  if (isJsonObject(value)) {
    // A schema's `pattern` is a regex, so it is filled as a `pattern` field, with escaping.
    const inner = (key: string): string => (field === "schema" && key === "pattern" ? key : field);
    const entries = Object.entries(value).map(([key, entry]) => [key, fillValue(entry, inner(key), filler)]);
    return Object.fromEntries(entries);
  }
  if (typeof value !== "string") return value;
  let whole: Json | undefined;
  const filled = value.replace(PLACEHOLDER, (written, name: string, at: number) => {
    const filling = filler({
      name,
      field,
      before: value.slice(0, at),
      after: value.slice(at + written.length),
    });
    if (written === value) whole = filling;
    return String(filling);
  });
  return whole ?? filled;
}

/**
 * Fills from the evidence's top-level keys. Values are escaped, so they can't inject URL, regex or JSONPath
 * syntax.
 */
export function fromEvidence(evidence: JsonObject): Filler {
  return (slot) => {
    const { name, field, before, after } = slot;
    const value = ownValue(evidence, name);
    if (value === undefined || value === null) throw misfit(slot, text("is required.", "是必填项。"));
    const isWhole = before === "" && after === "";
    if (isWhole && (field === "equals" || (field === "schema" && isScalar(value)))) return value;
    const written = isScalar(value) ? String(value) : "";
    if (written.trim() === "" || written.length > LONGEST_VALUE) throw misfit(slot, MUST_BE_SHORT_TEXT);
    if (field === "url" || field === "final_url") return inUrl(written.trim().toWellFormed(), slot);
    if (field === "pattern") return `(?:${written.replace(/[\\^$.*+?()[\]{}|-]/g, "\\$&")})`;
    if (isPathField(field) && isJsonPath(before + written)) throw misfit(slot);
    return written;
  };
}

export function isPathField(field: string): boolean {
  return PATH_FIELDS.some((name) => name === field);
}

export function startsUrl({ field, before }: PlaceholderSlot): boolean {
  return field === "url" && before === "";
}

function isScalar(value: Json): boolean {
  return typeof value !== "object";
}

/**
 * Encodes a value for its place in a URL. It can't cut off what follows with `?` or `#`, or traverse with
 * `..`.
 */
function inUrl(value: string, slot: PlaceholderSlot): string {
  const { before, after } = slot;
  if (before === "") {
    if (after !== "" && /[?#]/.test(value)) throw misfit(slot, MUST_BE_BASE);
    return after.startsWith("/") ? value.replace(/\/$/, "") : value;
  }
  const encoded = encodeURIComponent(value);
  if (/[?#]/.test(before)) return encoded;
  // In the host, keep the colon before a port.
  if (/^[^/]*\/\/[^/]*$/.test(before)) return encoded.replace("%3A", ":");
  if (/(?:^|\/)\.{1,2}(?:\/|$)/.test(value)) throw misfit(slot);
  return encoded.replaceAll("%2F", "/");
}

const MUST_BE_SHORT_TEXT = text(
  `must be a number, or text of 1 to ${LONGEST_VALUE} characters.`,
  `必须是数字，或 1 到 ${LONGEST_VALUE} 个字符的文本。`,
);
const MUST_BE_BASE = text("must be a URL with no query or fragment.", "必须是不带查询参数和片段的网址。");
const MUST_BE_URL = text(
  "must be a full URL, such as https://example.com/page.",
  "必须是完整的网址，如 https://example.com/page。",
);
const MUST_FIT = text(
  "is not a value that fits its place in the criteria.",
  "的值不能用在标准中对应的位置。",
);

/** The error for an unusable value. It names the evidence key but not the criterion, which may be hidden. */
export function misfit(
  slot: PlaceholderSlot,
  problem: Text = startsUrl(slot) ? MUST_BE_URL : MUST_FIT,
): Refusal {
  const example = { evidence: { [slot.name]: exampleValue(slot) } };
  return invalid({ code: "invalid_request", path: `evidence.${slot.name}`, example }, problem);
}

export function exampleValue(slot: PlaceholderSlot): string {
  return startsUrl(slot) ? "<url>" : "<value>";
}
