import { expect, test } from "vitest";
import { Evidence } from "../../../../src/core/engine/evidence/evidence.ts";
import { identifyReport } from "../../../../src/core/engine/reports/identify.ts";
import { fixture, judgeTests } from "./support.ts";

const GREEN = [
  "pytest/pass.log",
  "pytest/pass-quiet.log",
  "mocha/pass-spec.log",
  "jest/pass.log",
  "go/pass.log",
  "node/pass.xml",
].map(fixture);
const identify = (value) => identifyReport(value, new Evidence({ value }));

/** How runners that we don't read end a run that failed. */
const SUMMARIES = [
  "Tests: 4, Assertions: 6, Failures: 1.",
  "Tests: 4, Assertions: 6, Errors: 1.",
  "  Tests:    1 failed, 3 passed (6 assertions)",
  "4 runs, 6 assertions, 1 failures, 0 errors, 0 skips",
  "4 runs, 6 assertions, 0 failures, 1 errors, 0 skips",
  "1 doctest, 4 tests, 1 failure",
  "5 specs, 1 failure",
  "  1 test failed",
  "3 scenarios (1 failed, 2 passed)",
  "Chrome 120: Executed 5 of 5 (1 FAILED) (0.1 secs / 0.1 secs)",
  "[info] Tests: succeeded 3, failed 1, canceled 0, ignored 0, pending 0",
  "[info] *** 1 TEST FAILED ***",
  "test cases: 3 | 2 passed | 1 failed",
  '*** 1 failure is detected in the test module "api"',
  "00:02 +3 -1: Some tests failed.",
  "Ran 4 tests containing 6 assertions.\n1 failures, 0 errors.",
  "[ FAIL 1 | WARN 0 | SKIP 0 | PASS 3 ]",
  "3 successes / 1 failure / 0 errors / 0 pending : 0.01 seconds",
  "Tests Passed: 3, Failed: 1, Skipped: 0 NotRun: 0",
  "FAIL! -- 3 Passed | 1 Failed | 0 Pending | 0 Skipped",
  "1 out of 4 tests failed (0.01s)",
  "Failed 1/4 subtests",
  "Result: FAIL",
  "Executed 2 out of 2 tests: 1 test passes and 1 fails locally.",
  "3/4 tests passed; 1 failed",
  "Ok: 3\nFail: 1",
  "# FAIL:  1",
  "passed=3 failed=1",
  "  ✖  1 of 2 failed (50%)   00:03   4   3   1   -   -",
  "失败!  - 失败:     1，通过:    11，已跳过:     0，总计:    12",
  "Fehler!      : Fehler:     1, erfolgreich:     1, übersprungen:     0, gesamt:     2",
  "3 个通过，1 个失败",
];
const FAILED_TASKS = [
  "Failed:    api#test",
  " NX   Running target test for 2 projects failed",
  "> Task :api:compileTestJava FAILED",
  "BUILD FAILED in 9s",
  "error: Recipe `test` failed on line 3 with exit code 1",
  'task: Failed to run task "test": exit status 1',
  "  py311: FAIL code 1 (2.1 seconds)",
  "[api] npm run test:api exited with code 1",
  "//api:test     FAILED in 0.4s",
];

test.for([...SUMMARIES, ...FAILED_TASKS])("%j stops a pass, before a green run or after it", async (line) => {
  for (const green of GREEN)
    for (const log of [`${line}\n${green}`, `${green}\n${line}\n`])
      expect((await judgeTests(log)).met).toBe(false);
  expect(identify(line)).toEqual([{ job: "tests", isReadable: false }]);
});

test.for(SUMMARIES)("%j changes nothing when a test prints it", async (line) => {
  const log = `=== test session starts ===\ncollected 1 item\n${line}\n=== 1 passed in 0.1s ===`;
  expect((await judgeTests(log)).met).toBe(true);
});

test.for([
  "Tests: 4, Assertions: 6, Failures: 0.",
  "Passed: 3 Failed: 0",
  "4 runs, 6 assertions, 0 failures, 0 errors",
  "> jest --bail --max-failures=1",
  "no tests failed",
  "已通过! - 失败:     0，通过:    16，已跳过:     0，总计:    16",
  "通过：3 失败：0",
  "Done! - copied 3, skipped 1",
  "3 passed, 1 expected failure",
  " failed.ts  |  100 |  100 |",
  "tests/failed_jobs.py   12   0   100%",
  "✖ 3 problems (0 errors, 3 warnings)",
  " Tasks:    2 successful, 2 total",
])("%j is no failure", async (line) => {
  const [green] = GREEN;
  expect((await judgeTests(`${line}\n${green}\n${line}`)).met).toBe(true);
});

test.for(["The e2e job has failed", "2 个测试失败"])(
  "%j counts only where no test can have printed it",
  async (line) => {
    expect((await judgeTests(`${line}\n${fixture("pytest/pass.log")}`)).code).toBe("run_crashed");
    expect((await judgeTests(`${fixture("mocha/pass-spec.log")}\n${line}`)).code).toBe("run_crashed");
    expect((await judgeTests(`${line}\n${fixture("mocha/pass-spec.log")}`)).met).toBe(true);
  },
);

test.for([
  ['<?xml version="1.0"?><failsafe-summary result="255"><failures>1</failures></failsafe-summary>', "tests"],
  ['<?xml version="1.0"?>\n<robot generator="Robot 7">\n<status status="FAIL"/>\n</robot>', "tests"],
  [JSON.stringify([{ elements: [{ steps: [{ result: { status: "failed" } }] }] }], null, 1), "tests"],
  [JSON.stringify({ tests: [{ nodeid: "a", outcome: "failed" }] }), "tests"],
  ['<CoverageSession><Summary sequenceCoverage="10"/></CoverageSession>', "coverage"],
  ["All files |   10 |   10 |", "coverage"],
  ['<checkstyle><file><error severity="error"/></file></checkstyle>', "lint"],
  [JSON.stringify([{ messages: [{ ruleId: "semi", line: 1 }] }]), "lint"],
])("%j looks like a report of %s, and is not passed over", async ([report, job]) => {
  expect(identify(report)).toEqual([{ job, isReadable: false }]);
  if (job !== "tests") return;
  for (const green of GREEN)
    for (const log of [`${report}\n${green}`, `${green}\n${report}`])
      expect((await judgeTests(log)).met).toBe(false);
});

test.for([
  ["An upload that failed is retried twice."],
  [{ id: 7, status: "failed" }],
  [["empty", "error"]],
  ['<?xml version="1.0"?><project><name>api</name></project>'],
  ["<html><body>3 items</body></html>"],
  ["> Task :test\n\nBUILD SUCCESSFUL in 2s"],
  [{ $base64: "iVBORw0KGgoAAAANSUhEUg==" }],
])("%j is plain data", ([value]) => {
  expect(identify(value)).toEqual([]);
});

test("a suite's title, and JSON that a test logs, change nothing where no run is known to be open", async () => {
  const log = '{"order": 7, "status": "failed"}\n  2 tests failed\n    ✔ is reported\n  1 passing (3ms)';
  expect((await judgeTests(log)).met).toBe(true);
});

test("a package that Vitest may pass with no tests spoils no other's run, and passes nothing by itself", async () => {
  const none = fixture("vitest/empty.log").replace("code 1", "code 0");
  expect(await judgeTests(none)).toMatchObject({ code: "no_tests" });
  expect(await judgeTests(none + fixture("vitest/pass.log") + none)).toMatchObject({ met: true });
  expect(await judgeTests(none + fixture("vitest/pass.log").split("Test Files")[0])).toMatchObject({
    met: false,
  });
});
