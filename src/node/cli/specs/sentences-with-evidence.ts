import { LIMITS } from "../../../core/engine/limits.ts";
import { plan } from "../../../core/engine/run.ts";
import { isLongerThan } from "../../../core/lib/text.ts";
import type { ToJudge } from "../check/outcome.ts";
import { type InSpec, mayHaveEvidence } from "../criteria/in-spec.ts";
import type { SourcedCriterion } from "../criteria/written.ts";
import { usesOf } from "../evidence/wants.ts";

/**
 * For each criterion that parses as a check, the evidence keys that it needs but lacks. Prose can parse by
 * accident: "No regressions" would be met just because there is no `regressions` key.
 */
export function keysLacking(
  criteria: readonly SourcedCriterion[],
  known: Omit<ToJudge, "criteria">,
): Map<InSpec, string[]> {
  const sentences = criteria.flatMap(({ criterion, inSpec }) => {
    if (!inSpec || !mayHaveEvidence(inSpec)) return [];
    const sentence = typeof criterion === "string" ? criterion : inSpec.item.wording;
    return isLongerThan(sentence, LIMITS.criterionCharacters) ? [] : { inSpec, sentence };
  });
  if (sentences.length === 0) return new Map();
  const planned = plan(
    { ...known, criteria: sentences.map(({ sentence }) => sentence) },
    { isOffline: true },
  );
  const isAbsent = (path: string): boolean => {
    planned.evidence.budget.startCheck();
    return !planned.evidence.select(path).found;
  };
  return new Map(
    sentences.flatMap(({ inSpec }, at) => {
      const read = planned.criteria[at];
      if (!read || !("check" in read)) return [];
      const paths = usesOf(read.check).map(({ path }) => path);
      return [[inSpec, paths.filter(isAbsent)]];
    }),
  );
}
