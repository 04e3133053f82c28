import type { Evidence } from "../../evidence/evidence.ts";
import type { Entry } from "../../inventory/entry.ts";
import type { Unaccounted } from "../../inventory/unaccounted.ts";
import { readTests } from "../../reports/tests/read.ts";
import type { TestCase } from "../../reports/tests/tally.ts";
import { ambiguity, type TitleMatch, testsMatching } from "../../reports/tests/titled.ts";
import { isDeclaredUnreadable, restOfEvidence } from "./accounted.ts";
import { allOf, anyOf, blocked, type Fields, type Meaning } from "./draft.ts";
import { checkOnKey } from "./keys.ts";
import { reportsFor } from "./test-reports.ts";
import { noReport } from "./tests.ts";

/** "Test 'logs in' passes". It must pass wherever it ran, and need not be in the other reports. */
export function namedTestPasses(test: string, evidence: Evidence): Meaning {
  const fields: Fields = { type: "tests_pass", max_skipped: 0, test };
  const reports = reportsFor([], evidence);
  // Other tests' failures don't matter, but this test may have failed in a report that wasn't sent whole.
  const leavesOut = (each: Unaccounted): boolean => !isDeclaredUnreadable(each);
  const lost = restOfEvidence({ job: "tests", fields, leavesOut }, evidence);
  const own =
    reports.length > 0 ? whereItRan(reports, test, fields, evidence) : noReport([], fields, evidence);
  return allOf([own, ...lost]);
}

function whereItRan(reports: readonly Entry[], test: string, fields: Fields, evidence: Evidence): Meaning {
  const find = (match: TitleMatch): { report: Entry; tests: TestCase[] }[] =>
    reports
      .map((report) => ({
        report,
        tests: testsMatching(readTests(report.value, evidence).cases, test, match, evidence.budget),
      }))
      .filter(({ tests }) => tests.length > 0);
  const titled = find("title");
  if (titled.length > 0) return allOf(titled.map(({ report }) => checkOnKey(report, fields)));
  const worded = find("words");
  const parts = worded.map(({ report }) => checkOnKey(report, { ...fields, match: "words" }));
  if (!parts[0]) return anyOf(reports.map((report) => checkOnKey(report, fields)));
  const obstacle = ambiguity(
    worded.flatMap(({ tests }) => tests),
    test,
  );
  return obstacle ? blocked(parts[0], obstacle) : allOf(parts);
}
