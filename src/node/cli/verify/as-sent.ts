import type { Payload } from "../../../core/signing/payload.ts";
import { tiedCriteria } from "../criteria/in-spec.ts";
import { manualWords, type SourcedCriterion } from "../criteria/written.ts";
import { keysLacking } from "../specs/sentences-with-evidence.ts";

/**
 * The criteria in the form that a check sent them in. Whether tests judged a spec's criterion depends on the
 * evidence of that run, so the record's own items tell. They can't excuse a criterion that tests may never judge.
 */
export function asSent(criteria: readonly SourcedCriterion[], { items }: Payload): SourcedCriterion[] {
  const lacking = keysLacking(criteria, { evidence: {}, change: {} });
  let newlyManual = items.length - criteria.filter((written) => manualWords(written) === undefined).length;
  let sent = 0;
  return tiedCriteria(criteria, (written) => {
    const { inSpec } = written;
    const { kind, met } = items[sent] ?? {};
    const isManual = manualWords(written) !== undefined;
    // A new binding to `manual` is sent, so that it needs a person. An older one is not.
    if (isManual && !(inSpec?.binding && kind === "tied_tests" && !met && newlyManual-- > 0)) return false;
    sent++;
    if (isManual || inSpec?.binding?.tests || inSpec?.binding?.isStale) return true;
    return inSpec?.by === "evidence" && kind === "tied_tests" && lacking.get(inSpec)?.length !== 0;
  });
}
