import { isFailing, type TestStatus } from "./test-groups.ts";

/** How one of the base's tests ended in each run. */
export interface TestHistory {
  base: TestStatus;
  replay: TestStatus;
  retry?: TestStatus;
  today: TestStatus;
  /** Today its command exits with 0 in spite of it, as it did not before. */
  failure_ignored?: boolean;
}

/**
 * A test that passed at the base must pass in the replay. Any other may fail there only if it is still reported
 * failing today, and one that failed at the base may not simply stop running.
 */
export function isBroken(history: TestHistory): boolean {
  const { base, replay, retry } = history;
  if (replay === "passed" || retry === "passed") return false;
  if (base === "passed") return true;
  return (isFailing(base) || isFailing(replay)) && !isReportedFailing(history);
}

export function isReportedFailing({ today, failure_ignored }: TestHistory): boolean {
  return isFailing(today) && !failure_ignored;
}

export function isFlaky({ replay, retry }: TestHistory): boolean {
  return replay !== "passed" && retry === "passed";
}
