import { TooCostly } from "../../core/engine/budget.ts";
import { Evidence } from "../../core/engine/evidence/evidence.ts";
import { LIMITS } from "../../core/engine/limits.ts";
import { readSentence } from "../../core/engine/sentences/read-sentence.ts";
import { tokenize } from "../../core/engine/sentences/words/tokens.ts";
import { isLongerThan } from "../../core/lib/text.ts";
import { MANUAL } from "./words.ts";

/** Whether the grammar makes a check of these words, before any evidence is known. */
export function parsesAsCheck(words: string): boolean {
  if (isLongerThan(words, LIMITS.criterionCharacters)) return false;
  // Some sentences are read only where there is a change to judge.
  const evidence = Object.assign(new Evidence({}), { change: {} });
  try {
    return "check" in readSentence(words, evidence);
  } catch (error) {
    if (error instanceof TooCostly) return false;
    throw error;
  }
}

/** Whether every item parses as a check or ends in `=> manual`. False for an empty list. */
export function allParseAsChecks(items: readonly { wording: string }[]): boolean {
  return items.length > 0 && items.every(({ wording }) => MANUAL.test(wording) || parsesAsCheck(wording));
}

/** A `=>` inside quotes or a code span is only text. */
export function hasArrow(words: string): boolean {
  if (!/=>|⇒/.test(words) || isLongerThan(words, LIMITS.criterionCharacters)) return false;
  return tokenize(words).some(({ form }) => form === "=>" || form === "⇒");
}

/** Whether a criterion ends in `=> CHECK` or `=> manual`, which takes precedence over bindings and tests. */
export function hasOwnCheck(words: string): boolean {
  return MANUAL.test(words) || (hasArrow(words) && parsesAsCheck(words));
}
