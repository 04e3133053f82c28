// A claim about all of a job is met only when nothing else in the evidence could be a failure of it.
import { cut } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Entry } from "../../inventory/entry.ts";
import { doubtsAbout, inventoryOf, wholeOf } from "../../inventory/inventory.ts";
import type { Job } from "../../inventory/jobs.ts";
import { UNREADABLE_REASONS } from "../../inventory/roles.ts";
import { type Unaccounted, unaccountedShortfall } from "../../inventory/unaccounted.ts";
import { blocked, type Fields, NONE, type Part } from "./draft.ts";
import { checkOnKey } from "./keys.ts";

/** The most checks to add for explicit failures, such as `tests_failed: 3`. */
const MOST_EXPLICIT_FAILURES = 5;
const LONGEST_PATH = 200;

export interface Claim {
  job: Job;
  /** The check that the claim makes of a value, without its path. */
  fields: Fields;
  /** Whether a doubt is outside the claim, or is seen by its own checks. */
  leavesOut(unaccounted: Unaccounted): boolean;
}

/** Extra checks for the other evidence that may show the job failing. Empty if there is no such evidence. */
export function restOfEvidence({ job, fields, leavesOut }: Claim, evidence: Evidence): Part[] {
  const doubted = inventoryOf(evidence).flatMap((entry): Unaccounted[] =>
    doubtsAbout(entry, job)
      .map((doubt) => ({ entry, doubt }))
      .filter((each) => each.doubt.cause === "unreachable" || !leavesOut(each))
      .slice(0, 1),
  );
  const admitted = doubted
    .flatMap((each) => checkOfExplicitFailure(each, job) ?? [])
    .slice(0, MOST_EXPLICIT_FAILURES);
  const open = doubted.filter((each) => !checkOfExplicitFailure(each, job));
  if (!open[0]) return admitted;
  // The path only shows how the sentence was read. It is never followed.
  const path = cut(open[0].entry.path.replace(/^\$|^$/, "_"), LONGEST_PATH);
  return [...admitted, blocked({ fields: { ...fields, path } }, unaccountedShortfall(job, open))];
}

/** A check for a value that names the job that failed, such as `tests_failed: 3` or `lint_exit_code: 1`. */
function checkOfExplicitFailure({ entry, doubt }: Unaccounted, job: Job): Part | undefined {
  const { value, result, labels } = entry;
  if (entry.doubts.some(({ cause }) => cause === "unreachable")) return undefined;
  if (result?.isBare && doubt.cause === "failed") {
    // A bare `exit_code` that names no job is assumed to be the test run's.
    const isOwn = doubt.jobs ? entry.jobs.includes(job) : labels.length === 0 && job === "tests";
    return isOwn ? checkOnKey(entry, { type: "exit_code" }) : undefined;
  }
  if (doubt.cause !== "failure_count" || !doubt.jobs) return undefined;
  return checkOnKey(entry, typeof value === "boolean" ? { type: "json_path", equals: !value } : NONE);
}

/** A predicate for whether an entry is one of `judged`, or an item of a list that is. */
export function isAmong(judged: readonly { path: string }[]): (entry: Entry) => boolean {
  const paths = new Set(judged.map(({ path }) => path));
  return (entry) => paths.has(entry.path) || paths.has(wholeOf(entry).path);
}

/**
 * Whether the request lists the value in `unreadable`, which a check on the value itself would not notice.
 */
export function isDeclaredUnreadable({ doubt }: Unaccounted): boolean {
  return UNREADABLE_REASONS.some((reason) => reason === doubt.cause);
}
