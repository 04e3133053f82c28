import { ITEM_CODES } from "../codes/catalogue.ts";
import { cut, inEachLang, joinTexts, type Lang, type Text, text } from "../lib/text.ts";
import { maskUrl, maskUrlsIn, originOf } from "../lib/urls.ts";
import { TooCostly } from "./budget.ts";
import {
  type Check,
  type Combination,
  isCombination,
  isNegated,
  kindOf,
  type Note,
  type Notes,
  type SingleCheck,
} from "./check.ts";
import { combine, fixFor, mergeDetails } from "./combine.ts";
import type { Evidence } from "./evidence/evidence.ts";
import { couldNotRun, type Finding, negate, tooCostly } from "./finding.ts";
import type { Scope } from "./kinds/kind.ts";
import { LIMITS } from "./limits.ts";
import type { Observations } from "./observe/observe.ts";
import { sentInPart } from "./sent-in-part.ts";

const NOT = text("NOT: ", "不成立：");

export interface Judged {
  finding: Finding;
  /** The claim, in a form that is safe to store. Built lazily, since most callers never read it. */
  claim(lang: Lang): string;
}

interface World {
  evidence: Evidence;
  observations: Observations;
  notes?: Notes;
}

/** Compares a check with what was sent and fetched. Negation and combination happen here, for every kind. */
export function judge(check: Check, world: World): Judged {
  return isCombination(check) ? judgeCombination(check, world) : judgeSingle(check, world);
}

function judgeCombination(check: Combination, world: World): Judged {
  const parts = check.of.map((part) => judge(part, world));
  const findings = parts.map((part) => part.finding);
  const lead = check.type === "all" ? text("all of", "全部满足") : text("any of", "任一满足");
  return {
    finding: combine(check.type, findings),
    claim: (lang) => `${lead[lang]} (${parts.map((part) => part.claim(lang)).join("; ")})`,
  };
}

function judgeSingle(check: SingleCheck, { evidence, observations, notes }: World): Judged {
  const note = notes?.get(check);
  const scope: Scope = { evidence, observations, showUrl: note?.urlFromEvidence ? showOrigin : showMasked };
  const finding = note?.obstacle ?? find(check, scope);
  return {
    finding: withAdvice(finding, note),
    claim(lang): string {
      const claim = kindOf(check).claim(check, scope, finding)[lang];
      return asStored(isNegated(check) ? NOT[lang] + claim : claim);
    },
  };
}

/** Masks URLs, which may carry tokens. Truncates per check, so that every part of a combination is shown. */
function asStored(claim: string): string {
  return cut(maskUrlsIn(claim), LIMITS.claimCharacters);
}

function find(check: SingleCheck, scope: Scope): Finding {
  const kind = kindOf(check);
  const applyNegation = (finding: Finding): Finding =>
    isNegated(check) ? negate(finding, () => kind.claim(check, scope, finding)) : finding;
  scope.evidence.budget.startCheck();
  try {
    const findings = kind.judge(check, scope);
    const finding = "outcome" in findings ? applyNegation(findings) : requireAll(findings, applyNegation);
    return (finding.outcome === "met" && sentInPart(check, scope.evidence)) || finding;
  } catch (error) {
    if (error instanceof TooCostly) return tooCostly();
    throw error;
  }
}

/**
 * Folds the findings for a path's matches into one: all must be met, each negated on its own. Stops at the
 * first `not_met`.
 */
function requireAll(findings: Iterable<Finding>, applyNegation: (finding: Finding) => Finding): Finding {
  let combined: Finding | undefined;
  for (const found of findings) {
    const finding = applyNegation(found);
    const details = mergeDetails([combined ?? {}, finding]);
    if (finding.outcome === "not_met") return { ...finding, details };
    combined = { ...(combined?.outcome === "could_not_run" ? combined : finding), details };
  }
  return combined ?? couldNotRun({ code: "no_match", missing: ITEM_CODES.no_match.meaning });
}

function withAdvice(finding: Finding, note: Note | undefined): Finding {
  if (finding.outcome === "met" || !note?.advice) return finding;
  return { ...finding, next: joinTexts([fixFor(finding), note.advice]) };
}

function showMasked(url: string): Text {
  return inEachLang(() => maskUrl(url));
}

function showOrigin(url: string): Text {
  return text(`a URL at ${originOf(url)}`, `${originOf(url)} 下的一个网址`);
}
