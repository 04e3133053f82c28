import type { JsonObject } from "../lib/json.ts";
import { type Check, isCombination } from "./check.ts";
import type { Criterion } from "./criteria/read-criteria.ts";
import type { Reason } from "./finding.ts";
import { UNITS } from "./sentences/syntax/numbers.ts";
import { wordsOf } from "./sentences/words/terms.ts";

type Slip = NonNullable<Reason["suggest"]>;

/** An edit to the request: put `value` at `path`. */
export interface Suggestion {
  path: string;
  value: unknown;
}

export function suggestionFor(criterion: Criterion, slip: Slip | undefined): Suggestion | undefined {
  if (!slip || "unreadable" in criterion) return undefined;
  const { check, sentCheck, path, text = "" } = criterion;
  if (sentCheck !== undefined) return editObject(check, sentCheck as JsonObject, path, slip);
  const asked = String((slip.check as JsonObject)[slip.field]);
  if (changesMeaning(wordsOf(asked), wordsOf(String(slip.value)))) return undefined;
  const [before, after, ...more] = text.split(asked);
  if (after !== undefined && more.length === 0) return { path, value: `${before}${slip.value}${after}` };
  // The key isn't in the sentence exactly once, so suggest a corrected check object instead.
  return { path: path.replace(/\.text$/, ""), value: { text, check: corrected(check, slip) } };
}

/**
 * Whether a suggested key would change the question instead of fixing a typo: "review" for "security review",
 * or `size_gb` for `size_mb`.
 */
function changesMeaning(asked: readonly string[], offered: readonly string[]): boolean {
  const dropsWords = offered.length < asked.length && offered.every((word) => asked.includes(word));
  const unitOf = (words: readonly string[]): string | undefined => words.findLast((word) => UNITS.has(word));
  const [unit, otherUnit] = [unitOf(asked), unitOf(offered)];
  return dropsWords || (unit !== undefined && otherUnit !== undefined && unit !== otherUnit);
}

function editObject(check: Check, sent: JsonObject, path: string, slip: Slip): Suggestion | undefined {
  if (isCombination(check)) {
    const parts = sent.of as JsonObject[];
    return check.of
      .map((part, at) => editObject(part, parts[at] ?? {}, `${path}.of[${at}]`, slip))
      .find(Boolean);
  }
  if (check !== slip.check) return undefined;
  const field = slip.field in sent ? slip.field : slip.field === "key" ? "path" : "key";
  return { path: `${path}.${field}`, value: slip.value };
}

function corrected(check: Check, slip: Slip): object {
  if (isCombination(check)) return { ...check, of: check.of.map((part) => corrected(part, slip)) };
  return check === slip.check ? { ...check, [slip.field]: slip.value } : check;
}
