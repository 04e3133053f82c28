import { isFailing, type TestStatus } from "./test-groups.ts";

/** How one of the base's tests ended in each run. */
export interface TestHistory {
  base: TestStatus;
  replay: TestStatus;
  retry?: TestStatus;
  today: TestStatus;
}

/**
 * A test that passed at the base must pass in the replay. Any other may fail there only if it is still reported
 * failing today, and one that failed at the base may not simply stop running.
 */
export function isBroken({ base, replay, retry, today }: TestHistory): boolean {
  if (replay === "passed" || retry === "passed") return false;
  if (base === "passed") return true;
  return (isFailing(base) || isFailing(replay)) && !isFailing(today);
}

export function isFlaky({ replay, retry }: TestHistory): boolean {
  return replay !== "passed" && retry === "passed";
}
