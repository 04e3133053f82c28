import { isJsonObject } from "../../../lib/json.ts";
import { commandResult } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Found } from "../syntax/match.ts";
import type { Name } from "../syntax/names.ts";
import { allOf, type Meaning, partsOf } from "./draft.ts";
import { findKey, resolveName } from "./keys.ts";
import { none } from "./presence.ts";
import { isRun, passes, reportPasses } from "./runs.ts";

type Mean = (name: Name, evidence: Evidence) => Meaning;

/** "The summary has a total". Only an object has parts: "the page has a login button" is prose. */
export function holds(owner: Name, part: Name, mean: Mean, evidence: Evidence): Meaning {
  const name = resolveName(part.of(owner), evidence);
  const isObject = isJsonObject(evidence.open(findKey(owner, evidence)?.value ?? null));
  return findKey(name, evidence) || (isObject && !isRun(owner)) ? mean(name, evidence) : undefined;
}

/** "Lint reports no errors", "the build succeeds without warnings". */
export function lacks(owner: Name, part: Name, found: Found, evidence: Evidence): Meaning {
  if (part.isQuoted) return holds(owner, part, none, evidence);
  const isResult = commandResult(findKey(owner, evidence)?.value ?? null, evidence) !== undefined;
  if (!isRun(owner) && !(isResult && (found.RUNS || found.VISIT))) {
    const mayBeReport = part.terms.join() === "failed" && !findKey(part.of(owner), evidence);
    return (mayBeReport && reportPasses(owner, false, evidence)) || holds(owner, part, none, evidence);
  }
  const inside = none(part.of(owner), evidence);
  const isShown = inside !== undefined && !partsOf(inside).some((each) => each.isGuess);
  // A run that succeeded had no errors, but it may well have had warnings.
  const isFatal = /^(?:error|failed)$/.test(part.terms.join());
  const own = isShown ? inside : isFatal ? passes(owner, false, evidence) : undefined;
  const beside = findKey(part, evidence) && none(part, evidence);
  return own && beside ? allOf([own, beside]) : (own ?? beside ?? inside);
}

/**
 * Expands words that list items share: "lint or type errors" includes "lint errors", and "lint errors or
 * warnings" includes "lint warnings" if that is a key.
 */
export function withSharedWords(names: readonly Name[], evidence: Evidence): Name[] {
  const [first, last] = [names[0]?.halves, names.at(-1)?.halves];
  return names.map((name) => {
    if (names.length === 1 || name.halves) return name;
    const shared = [last?.head.of(name), first && name.of(first.modifier)];
    const isJobsOwn = last && (isRun(name) || name.terms.join() === "type");
    return (
      shared.find((whole) => whole && findKey(whole, evidence)) ?? (isJobsOwn ? last.head.of(name) : name)
    );
  });
}
