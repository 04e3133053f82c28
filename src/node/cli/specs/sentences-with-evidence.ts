import { LIMITS } from "../../../core/engine/limits.ts";
import { plan } from "../../../core/engine/run.ts";
import { isLongerThan } from "../../../core/lib/text.ts";
import type { ToJudge } from "../check/outcome.ts";
import type { InSpec } from "../criteria/in-spec.ts";
import type { SourcedCriterion } from "../criteria/written.ts";
import { usesOf } from "../evidence/wants.ts";

/**
 * For each criterion that the grammar reads whole, the evidence keys that it lacks. The grammar takes prose such as
 * "Show running balance" for a check of some key, and "No regressions" would be met just because there is none.
 */
export function keysLacking(
  criteria: readonly SourcedCriterion[],
  known: Omit<ToJudge, "criteria">,
): Map<InSpec, string[]> {
  const sentences = criteria.flatMap(({ criterion, inSpec }) => {
    if (inSpec?.by !== "evidence") return [];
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
