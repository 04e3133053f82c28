import { setOf, text } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Entry } from "../../inventory/entry.ts";
import { SUITES } from "../../inventory/key-names.ts";
import type { Unaccounted } from "../../inventory/unaccounted.ts";
import { readTests } from "../../reports/tests/read.ts";
import type { Name } from "../syntax/names.ts";
import { HAN } from "../words/letters.ts";
import { isAmong, isDeclaredUnreadable, restOfEvidence } from "./accounted.ts";
import { allOf, blocked, type Fields, type Meaning, type Part } from "./draft.ts";
import { hiddenExitCode } from "./exit-codes.ts";
import { checkOnKey, type Key, missingEvidence } from "./keys.ts";
import { isNamedFor, reportsFor, suiteOf } from "./test-reports.ts";

interface Demand {
  min?: number;
  noSkips?: boolean;
}

/** `scope` is what the reports must be named for, such as `["e2e"]`. It is empty for plain "tests". */
type ScopedDemand = Demand & { scope: readonly string[] };

/** Words that don't narrow "tests": "the existing tests" means all of them. */
const NON_NARROWING = setOf("existing automated current project 的");

const BETWEEN_HAN = new RegExp(`(?<=${HAN})_(?=${HAN})`, "g");

/**
 * The words that narrow "tests" in a name: ["e2e"] for "e2e tests". Undefined if the name is not about tests.
 */
export function scopeOf(name: Name, terms: readonly string[] = name.terms): string[] | undefined {
  if (terms.at(-1) !== "test" || name.isIdentifier || name.isCommandLine) return undefined;
  const scope = terms.slice(0, -1).filter((term) => !NON_NARROWING.has(term));
  return name.isNoun || scope.every((term) => SUITES.has(term)) ? scope : undefined;
}

export function testsPass(demand: ScopedDemand, evidence: Evidence): Meaning {
  const reports = reportsFor(demand.scope, evidence);
  const shares = sharesOf(demand.min ?? 1, reports, evidence);
  const own = reports.map((report) => {
    const part = passing(report, { ...demand, min: shares.get(report) });
    // With no report in its output, a runner's exit code is all that there is.
    const obstacle = !report.reports.includes("tests") && hiddenExitCode(report, { job: "tests" }, evidence);
    return obstacle ? blocked(part, obstacle) : part;
  });
  if (own.length === 0) own.push(noReport(demand.scope, fieldsOf(demand), evidence));
  return allOf([...own, ...restOfTests(demand.scope, reports, evidence)]);
}

export function passing(report: Key, demand: Demand): Part {
  return checkOnKey(report, fieldsOf(demand));
}

function fieldsOf({ min, noSkips }: Demand): Fields {
  return { type: "tests_pass", min, max_skipped: noSkips ? 0 : undefined };
}

function restOfTests(scope: readonly string[], judged: readonly Entry[], evidence: Evidence): Part[] {
  const all = reportsFor([], evidence);
  const isReport = isAmong(all);
  const isOfScope = ({ entry }: Unaccounted): boolean => {
    if (isNamedFor(scope, entry)) return true;
    // A failure that names no suite may belong to this one, unless another suite's report can explain it.
    const mayBeExplained = judged.length < all.length && (entry.result?.isBare || !entry.result);
    return scope.every((term) => SUITES.has(term)) && !suiteOf(entry) && !mayBeExplained;
  };
  const leavesOut = (each: Unaccounted): boolean =>
    !isOfScope(each) || (isReport(each.entry) && !isDeclaredUnreadable(each));
  return restOfEvidence({ job: "tests", fields: fieldsOf({}), leavesOut }, evidence);
}

/**
 * Checks on values such as `tests_failed: 3` or a bare `exit_code: 1`, for use with a log that has no exit
 * code.
 */
export function admittedFailures(evidence: Evidence): Part[] {
  const parts = restOfEvidence({ job: "tests", fields: fieldsOf({}), leavesOut: () => false }, evidence);
  return parts.filter(({ note }) => !note?.obstacle);
}

/**
 * Splits `min` among the reports. Only different suites add up, since two reports may describe the same run.
 */
function sharesOf(min: number, reports: readonly Entry[], evidence: Evidence): Map<Entry, number> {
  if (min === 1 || reports.length <= 1) return new Map(reports.map((report) => [report, min]));
  const counted = reports.map((report) => ({
    report,
    passed: readTests(report.value, evidence).counts.passed,
  }));
  const isBySuite = reports.every((report) => suiteOf(report));
  const largest = new Map(
    counted.toSorted((a, b) => a.passed - b.passed).map((each) => [isBySuite && suiteOf(each.report), each]),
  );
  let left = min;
  return new Map(
    [...largest.values()].map(({ report, passed }, index) => {
      const share = index === largest.size - 1 ? left : Math.min(left, passed);
      left -= share;
      return [report, Math.max(1, share)];
    }),
  );
}

export function noReport(scope: readonly string[], fields: Fields, evidence: Evidence): Part {
  const path = [...scope, "test_log"].join("_").replace(BETWEEN_HAN, "");
  const sample = `{"${path}": "<output>"}`;
  return missingEvidence(
    { ...fields, path },
    scope.length > 0 ? text("test report of that name", "该名称的测试报告") : text("test report", "测试报告"),
    text(
      `Run the tests and send the runner's whole output, JUnit XML or TAP, as in ${sample}.`,
      `请运行测试，并提供完整的输出、JUnit XML 或 TAP，如 ${sample}。`,
    ),
    evidence,
  );
}
