import type { Payload } from "../../../core/signing/payload.ts";
import { tiedCriteria } from "../criteria/in-spec.ts";
import { manualWords, type SourcedCriterion } from "../criteria/written.ts";
import { keysLacking } from "../specs/sentences-with-evidence.ts";

/**
 * Rebuilds the criteria as the check sent them, so that their digest can be compared. Which spec criteria
 * were judged by tests depended on that run's evidence, so it is read from the record's items, but only for
 * criteria that tests are allowed to judge.
 */
export function asSent(criteria: readonly SourcedCriterion[], { items }: Payload): SourcedCriterion[] {
  const lacking = keysLacking(criteria, { evidence: {}, change: {} });
  let newlyManual = items.length - criteria.filter((written) => manualWords(written) === undefined).length;
  let sent = 0;
  return tiedCriteria(criteria, (written) => {
    const { inSpec } = written;
    const { kind, met } = items[sent] ?? {};
    const isManual = manualWords(written) !== undefined;
    // A criterion newly bound to `manual` was sent, for a person to approve. Other manual ones were not.
    if (isManual && !(inSpec?.binding && kind === "tied_tests" && !met && newlyManual-- > 0)) return false;
    sent++;
    if (isManual || inSpec?.binding?.tests || inSpec?.binding?.isStale) return true;
    return inSpec?.by === "evidence" && kind === "tied_tests" && lacking.get(inSpec)?.length !== 0;
  });
}
