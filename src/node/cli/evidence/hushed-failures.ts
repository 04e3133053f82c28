import type { JsonObject } from "../../../core/lib/json.ts";
import { type TestReport, testKey } from "../../repository/runs/run.ts";
import type { ShellResult } from "../../system/shell.ts";

/**
 * The runner's own results, as a report, where a test failed and the command still exits with 0. Its output may not
 * admit that, as when a hook calls `process.exit(0)` before the summary.
 */
export function hushedFailures({ exitCode, tests = [] }: ShellResult & Partial<TestReport>): JsonObject {
  if (exitCode !== 0) return {};
  // A script may run its failed tests again, so the last attempt holds. Within one, a name may occur twice.
  const lastAttempts = new Map(tests.map((test) => [testKey(test), test.attempt]));
  const last = tests.filter((test) => test.attempt === lastAttempts.get(testKey(test)));
  const failed = last.flatMap(({ status, name }) => (status === "failed" ? name : []));
  return failed.length > 0 ? { passed: last.filter(({ status }) => status === "passed").length, failed } : {};
}
