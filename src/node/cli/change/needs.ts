import { type Check, kindOf, type SingleCheck, singleChecks } from "../../../core/engine/check.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import type { NoBase } from "../../repository/git/base.ts";
import type { Job } from "../check/job.ts";
import { mayBeTied } from "../criteria/in-spec.ts";
import { readEarly } from "../criteria/read-early.ts";

/** The job's checks that judge the change, with its criteria parsed as if a base exists. */
export function changeChecksIn(job: Job): SingleCheck[] {
  const checks = checksIn(job, {}).flatMap(singleChecks).filter(judgesChange);
  // Until the commands have run, it isn't known whether a spec's sentence will be judged by tests.
  return job.criteria.some(mayBeTied) ? [...checks, { type: "tied_tests", id: "any" }] : checks;
}

/** Whether some criterion can't be met without a base. Tied tests can: they then need only to pass. */
export function failsWithNoBase(job: Job, { noBase: cause }: NoBase): boolean {
  const needsBase = (check: SingleCheck): boolean => judgesChange(check) && check.type !== "tied_tests";
  return checksIn(job, { no_base: { cause } }).some((check) => singleChecks(check).every(needsBase));
}

function judgesChange(check: SingleCheck): boolean {
  return kindOf(check).needs !== undefined;
}

/** The check that each criterion is read as, less those that can't be read or are left to a person. */
export function checksIn({ criteria, wanted }: Job, change: JsonObject): Check[] {
  return criteria.flatMap((written) => readEarly(written, wanted.given, change) ?? []);
}
