import { countCases, Tally, type TestCase, totalOf } from "./tally.ts";

/** The totals that a report states, as opposed to the tests that it lists. */
export interface Totals {
  total?: number;
  /** Used only if the report lists no tests at all. */
  passed?: number;
  failed?: number;
  skipped?: number;
}

/** Builds a tally from a report's listed tests and stated totals. Where they disagree, the worse wins. */
export function reconcile(cases: readonly TestCase[], totals: Totals): Tally {
  const { total = 0, passed = 0, failed = 0, skipped = 0 } = totals;
  const tally = new Tally();
  const listed = countCases(cases);
  const failures = cases.length > 0 || totals.passed === undefined ? listed.failed : failed;
  const counts = { passed, failed: failures, skipped };
  if (cases.length > 0) {
    // Skips that are stated but not listed first fill any gap in the total, then reduce the passes.
    const room = Math.max(total, cases.length) - failures;
    counts.skipped = Math.min(room, Math.max(listed.skipped, skipped));
    counts.passed = Math.min(listed.passed, room - counts.skipped);
  }
  tally.addRun(counts, cases);
  if (failed > counts.failed) tally.addFault("header_failures");
  else if (total > totalOf(counts) && totalOf(counts) > 0)
    tally.addFault("unmet_plan", `${totalOf(counts)} reported, ${total} announced`);
  return tally;
}
