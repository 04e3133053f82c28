import { ITEM_CODES } from "../codes/catalogue.ts";
import { joinTexts, type Text, text } from "../lib/text.ts";
import { type Details, type Finding, met, type Outcome, type Unmet } from "./finding.ts";

/** A combination's outcome is the first in its list that any of its parts has. */
const PRECEDENCE: Record<"all" | "any", readonly Outcome[]> = {
  all: ["not_met", "could_not_run", "met"],
  any: ["met", "could_not_run", "not_met"],
};

/** Joins the findings of one or more parts into one, which reports every part that is not met. */
export function combine(type: "all" | "any", parts: readonly Finding[]): Finding {
  const rank = (part: Finding): number => PRECEDENCE[type].indexOf(part.outcome);
  const ranked = parts.toSorted((a, b) => rank(a) - rank(b));
  const deciding = ranked[0] as Finding;
  const details = mergeDetails(ranked);
  if (deciding.outcome === "met") return met({ details });
  const unmet = ranked.filter((part) => part.outcome !== "met");
  return {
    ...deciding,
    details,
    missing: joinTexts(
      unmet.map((part) => part.missing),
      text("; ", "；"),
    ),
    next: joinTexts(unmet.map(fixFor)),
    suggest: unmet.find((part) => part.suggest)?.suggest,
    marker: unmet.find((part) => part.marker)?.marker,
    findings: mergeLists(unmet.map((part) => part.findings)),
    disclosed: mergeLists(unmet.map((part) => part.disclosed)),
    needsPerson: unmet[type === "all" ? "every" : "some"]((part) => part.needsPerson) || undefined,
  };
}

function mergeLists<Entry>(lists: readonly (readonly Entry[] | undefined)[]): Entry[] | undefined {
  return lists.some(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))] : undefined;
}

export function fixFor(finding: Unmet): Text {
  return finding.next ?? ITEM_CODES[finding.code].fix;
}

/**
 * Sums the test counts, and sets `rendered` to false if any part does. For other fields the first part wins.
 */
export function mergeDetails(parts: readonly Pick<Finding, "details">[]): Details | undefined {
  let merged: Details | undefined;
  for (const { details } of parts) {
    if (!details) continue;
    const [before, added] = [merged?.counts, details.counts];
    merged = { ...details, ...merged };
    if (details.rendered === false) merged.rendered = false;
    if (before && added) {
      merged.counts = {
        passed: before.passed + added.passed,
        failed: before.failed + added.failed,
        skipped: before.skipped + added.skipped,
      };
    }
  }
  return merged;
}
