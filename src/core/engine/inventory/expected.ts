import type { Json } from "../../lib/json.ts";
import { type SingleCheck, singleChecks } from "../check.ts";
import type { Criterion } from "../criteria/read-criteria.ts";
import { EXIT_CODE_KEYS } from "../evidence/command.ts";
import { Evidence, type Selection } from "../evidence/evidence.ts";
import type { Finding } from "../finding.ts";
import { judge } from "../judge.ts";
import type { Entry } from "./entry.ts";
import { inventoryOf, isInventoryTaken } from "./inventory.ts";

/**
 * Marks the failures that a criterion expects, as "`./app --bad` exits with 2" does. Returns whether there
 * are any.
 */
export function markExpected(criteria: readonly Criterion[], evidence: Evidence): boolean {
  if (!isInventoryTaken(evidence)) return false;
  const checks = criteria.flatMap((criterion) =>
    "check" in criterion
      ? singleChecks(criterion.check).filter((check) => !criterion.notes?.get(check)?.obstacle)
      : [],
  );
  const byPath = new Map<string, SingleCheck[]>();
  for (const check of checks) byPath.set(pathOf(check), [...(byPath.get(pathOf(check)) ?? []), check]);
  const expected = inventoryOf(evidence).filter(
    (entry) =>
      entry.doubts.length > 0 &&
      checksThatExpect(entry, byPath, evidence).some((check) => outcomeOf(check, evidence) === "met"),
  );
  for (const entry of expected) entry.isExpected = true;
  return expected.length > 0;
}

/** The checks that, if met, show that the author of the criteria knows that this entry may be a failure. */
function checksThatExpect(
  { path, value, doubts }: Entry,
  byPath: ReadonlyMap<string, SingleCheck[]>,
  evidence: Evidence,
): SingleCheck[] {
  const own = byPath.get(path) ?? [];
  if (doubts.some(({ cause }) => cause === "failed")) {
    const onCode = EXIT_CODE_KEYS.flatMap((field) => byPath.get(`${path}.${field}`) ?? []);
    const checks = [...own.filter(({ type }) => type === "exit_code"), ...onCode.filter(asksValue)];
    // "Does not exit with 137" is as true of a success, so it expects no failure.
    return checks.filter((check) => rejects(check, 0, evidence));
  }
  if (doubts.every(({ cause }) => cause === "failure_count")) {
    // The check must require failures, or cap them as "at most 5" does. "Is not 7" does neither.
    const extremes = typeof value === "boolean" ? [!value] : [0, Number.MAX_SAFE_INTEGER];
    return own.filter((check) => asksValue(check) && extremes.some((each) => rejects(check, each, evidence)));
  }
  // If nothing ties the value to a job, any met check on it shows that it serves another purpose.
  return doubts.every(({ jobs }) => jobs === undefined) ? own : [];
}

function outcomeOf(check: SingleCheck, evidence: Evidence): Finding["outcome"] {
  return judge(check, { evidence, observations: new Map() }).finding.outcome;
}

/** Whether a check would not be met if its path led to this value. */
function rejects(check: SingleCheck, value: Json, evidence: Evidence): boolean {
  const select = (path: string): Selection =>
    path === pathOf(check) ? { found: true, values: [value], plural: false } : evidence.select(path);
  return outcomeOf(check, Object.assign(new Evidence({}, evidence.budget), { select })) === "not_met";
}

function asksValue(check: SingleCheck): boolean {
  if (check.type === "json_path") return check.equals !== undefined;
  return check.type === "exit_code" || check.type === "compare" || check.type === "count_min";
}

function pathOf(check: SingleCheck): string {
  return "path" in check ? `${check.path}` : "key" in check ? `${check.key}` : "";
}
