import { isDeepStrictEqual } from "node:util";
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import type { Gathered } from "./gather.ts";
import type { NamedValue } from "./named-files.ts";

/**
 * The named files as they stood before the commands, less any that the commands wrote. Such a file is not the
 * code's any more, and its earlier text may be a stale result.
 */
export function withoutRewritten(
  before: readonly NamedValue[],
  after: readonly NamedValue[],
  { notes, leftOut }: Gathered,
): NamedValue[] {
  const kept = before.filter(({ key, value }) =>
    isIntact(value, after.find((now) => now.key === key)?.value),
  );
  for (const key of new Set([...before, ...after].map(({ key }) => key))) {
    if (kept.some((named) => named.key === key)) continue;
    notes.push(`"${key}" was left out: the commands changed it.`);
    leftOut.set(key, `The commands changed ${key}. If they are meant to write it, list it in "outputs".`);
  }
  return kept;
}

/** A folder may gain files, such as a cache. */
function isIntact(before: Json, after: Json | undefined): boolean {
  if (!isJsonObject(before) || !isJsonObject(after)) return before === after;
  return Object.entries(before).every(([name, value]) => isDeepStrictEqual(value, after[name]));
}
