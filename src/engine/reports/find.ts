import { isJsonObject, type Json, ownValue } from "../../lib/json.ts";
import { asSeen, textOf } from "../evidence/command.ts";
import type { Evidence } from "../evidence/evidence.ts";

const TEST_LOG =
  /^(?:\s{0,8}<testsuites?\b|<\?xml[^>]{0,80}>\s{0,8}<testsuites?\b|TAP version \d|1\.\.\d+$|=+ (?:test session starts|\d+ (?:passed|failed))|\d+ (?:passed|failed)[\w ,]{0,80} in \d|Ran \d+ tests? in |Tests: +\d| +Tests +\d| +\d+ passing \(|ℹ tests \d|--- (?:PASS|FAIL): |ok {2}\t|test result: |\[\w+\] Tests run: )/m;
const COVERAGE = /^(?:SF:.*\n|<coverage\b)/m;

/** Whether the value is a test report by its format alone, complete or not. */
export async function isTestReport(value: Json, evidence: Evidence): Promise<boolean> {
  const opened = evidence.open(value);
  if (isJsonObject(opened) && Object.hasOwn(opened, "passed") && Object.hasOwn(opened, "failed")) return true;
  return TEST_LOG.test(asSeen(textOf(value, evidence) ?? ""));
}

/** Whether the value is a coverage report by its format alone, complete or not. */
export async function isCoverageReport(value: Json, evidence: Evidence): Promise<boolean> {
  const opened = evidence.open(value);
  const total = isJsonObject(opened) ? ownValue(opened, "total") : undefined;
  if (isJsonObject(total) && Object.hasOwn(total, "lines")) return true;
  return COVERAGE.test(asSeen(textOf(value, evidence) ?? ""));
}
