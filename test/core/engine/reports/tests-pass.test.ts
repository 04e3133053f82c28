import { SaxesParser } from "saxes";
import { describe, expect, test, vi } from "vitest";
import { Evidence } from "../../../../src/core/engine/evidence/evidence.ts";
import { holdsReport } from "../../../../src/core/engine/inventory/inventory.ts";
import { checkAll } from "../../../support/engine.ts";
import { fixture, fixtures, judgeTests } from "./support.ts";

const GREEN = "===== 9 passed in 0.12s =====";
const suite = (cases, header = "") => `<testsuite name="s" ${header}>${cases}</testsuite>`;
const PASSING = '<testcase classname="api" name="logs in"/>';
const FAILING = '<testcase classname="api" name="logs out"><failure/></testcase>';

test.for([
  [{ passed: 3, failed: 0 }, undefined],
  ['{"passed": "3", "failed": 0}', undefined],
  [{ passed: ["a"], failed: [] }, undefined],
  [{ passed: 3, failed: 0, errors: 1 }, "tests_failed"],
  [{ passed: 3, failed: 0, error: "out of memory" }, "run_crashed"],
  [{ passed: 3, failed: 0, success: false }, "run_crashed"],
  [{ passed: 3, failed: 0, status: "Timed out" }, "run_crashed"],
  [{ passed: 3, failed: 0, status: "passed" }, undefined],
  [{ passed: 3, failed: 0, e2e: { passed: 1, failed: 2 } }, "run_crashed"],
  [{ passed: 3, failed: 0, suites: [{ failed: 0 }, { failed: ["logs in"] }] }, "run_crashed"],
  [{ passed: 3, failed: 0, suites: [{ passed: 3, failed: 0 }] }, undefined],
  [{ passed: 3, failed: 0, total: 5 }, "run_incomplete"],
  [{ passed: 3, failed: 0, exit_code: 1 }, "run_crashed"],
  [{ passed: 3, failed: 0, exit_code: 0, output: "1 failed, 3 passed in 1s" }, "tests_failed"],
  [{ passed: 0, failed: 0 }, "no_tests"],
  [{ passed: 0, failed: 0, skipped: 2 }, "tests_skipped"],
  [{ passed: 3 }, "unknown_format"],
  [{ passed: 3, failed: -1 }, "unknown_format"],
  [{ passed: true, failed: false }, "unknown_format"],
  ['{"passed": 3, "failed": 0', "report_malformed"],
  [{ exit_code: 0, output: GREEN }, undefined],
  [JSON.stringify({ exit_code: 1, output: GREEN }), "run_crashed"],
  [{ exit_code: null, output: GREEN }, "run_crashed"],
  [{ exit_code: 127, output: "pytest: not found" }, "run_crashed"],
  [{ exit_code: 0, stdout: GREEN, stderr: "ValueError: logged by a test" }, undefined],
  [{ exit_code: 0, stdout: `${GREEN}\nImportError: no module`, stderr: "a warning" }, "run_crashed"],
  [{ exit_code: 0, stdout: "a banner", stderr: `${GREEN}\nImportError: no module` }, "run_crashed"],
  [{ exit_code: 0, output: "1 failed, 8 passed in 1s" }, "tests_failed"],
  [{ exit_code: 0, stdout: suite(PASSING), stderr: "(node:7) ExperimentalWarning: fetch" }, undefined],
  [{ exit_code: 0, stdout: '{"passed": 3, "failed": 0}', stderr: "npm warn config" }, undefined],
  [{ exit_code: 0, stdout: suite(PASSING), stderr: "1 failed in 1s" }, "tests_failed"],
  [{ exit_code: 0, stdout: suite(PASSING).slice(0, -3), stderr: "npm warn config" }, "report_malformed"],
  [{ exit_code: 0, stdout: '{"level": "info"}', stderr: GREEN }, undefined],
  [{ exit_code: 0, stdout: suite(PASSING), stderr: "npm error code 1" }, "run_crashed"],
  [{ exit_code: 0 }, "unknown_format"],
  [[GREEN, suite(PASSING), { passed: 1, failed: 0 }], undefined],
  [[GREEN, suite(FAILING)], "tests_failed"],
  [[GREEN, "the rest passed too"], "unknown_format"],
  [[], "no_tests"],
  ["all 9 passed", "unknown_format"],
  ["", "unknown_format"],
  [9, "wrong_type"],
  [true, "wrong_type"],
  [null, "wrong_type"],
  [suite(PASSING, 'failures="1"'), "tests_failed"],
  [suite(`${PASSING}<error/>`), "run_crashed"],
  [suite('<testcase name="a" status="failed"/>'), "tests_failed"],
  [
    suite('<testcase name="a"><system-out><![CDATA[<failure/>\u0000]]>&#27;[0m</system-out></testcase>'),
    undefined,
  ],
  [`<?xml version="1.0"?>${suite(PASSING)}\n<?xml version="1.0"?>${suite(PASSING)}`, undefined],
  [`<?xml version="1.0"?>${suite(PASSING)}\n<?xml version="1.0"?>${suite(FAILING)}`, "tests_failed"],
  [`${suite(PASSING)}\n<testsuite>${PASSING}`, "report_malformed"],
  [`${suite(PASSING)}\nnpm error code 1`, "report_malformed"],
  [`> project@1.0.0 test\n\n${suite(PASSING)}\n`, undefined],
  [`npm error code 1\n${suite(PASSING)}`, "run_crashed"],
  [`${GREEN}\n${suite(FAILING)}`, "tests_failed"],
  [`${GREEN}\n${suite(FAILING)}\ndone`, "tests_failed"],
  [`<!DOCTYPE x [<!ENTITY a "b">]>${suite('<testcase name="&a;"/>')}`, "unknown_format"],
  [`  1 failed\n    [chromium] › logs in\n  4 passed (3.1s)\n${GREEN}`, "tests_failed"],
  ["=== RUN   TestA\nhello--- PASS: TestA (0.00s)\nPASS\nok  \tapi\t0.1s\n", undefined],
  ["=== RUN   TestA\n=== RUN   TestB\n--- PASS: TestB (0.00s)\nPASS\nok  \tapi\t0.1s\n", "run_incomplete"],
  [
    "  × an unused import\n RUN  v4.1.0 /app\n Test Files  1 passed (1)\n      Tests  1 passed (1)\n",
    undefined,
  ],
  ["1..2\nok\nok\n", undefined],
  ["ok - a\nok - b\n1..2\n", undefined],
  ["1..2\nok 1\nok 1\n", "run_incomplete"],
  ["1..2\nok 2\nok 1\n", undefined],
  // node --test numbers a file with no tests by its place among the files.
  ["TAP version 13\nok 1 - a\nok 2 - b\nok 2 - /app/test/utils.js\nok 4 - c\n1..4\n", undefined],
  ["TAP version 13\nok 1 - a\nok 2 - b\nok 2 - /app/test/utils.js\n1..4\n", "run_incomplete"],
  ["1..2\nok 1 - a.js\nok 1 - a.js\n", "run_incomplete"],
  ["1..1\nok 1\nok 2\n", "run_incomplete"],
  ["ok 1\nok 2\n", "run_incomplete"],
  ["1..1\nok 1\n1..2\nok 1\n", "run_incomplete"],
  ["1..0 # SKIP no database\n", "no_tests"],
  ["1..2\nok 1\nnot ok 2 - finds #todo tags\n", "tests_failed"],
  ["1..1\n    1..1\n    not ok 1 - inner\nok 1 - outer\n", "tests_failed"],
  ["1..1\nok 1\n  ---\n  output: |\n    not ok 2\n  ...\n", undefined],
  ["1..1\nok 1\nBail out! no database\n", "run_incomplete"],
])("%j gives %s", async ([tests, code]) => {
  expect((await judgeTests(tests)).code).toBe(code);
});

const MAVEN_CLASS =
  "[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 0.1 s - in ATest\n";

test.for([
  ["# tests 4\n# pass 3\n# fail 0\n# skipped 1", undefined, [3, 0, 1]],
  ["1..2\n# tests 3\n# suites 1\n# pass 3\n# fail 0\n# duration_ms 41", undefined, [3, 0, 0]],
  ["# pass 3\n# fail 0\n# pass 2\n# fail 0\n# cancelled 1", "tests_failed", [5, 1, 0]],
  ["# pass 3\n# fail 0\nKilled", "run_crashed", [3, 0, 0]],
  ["1..5\n# pass 3\n# fail 0", "run_incomplete", [0, 0, 0]],
  ["1..3\nok 1\n# pass 3\n# fail 0", "run_incomplete", [1, 0, 0]],
  ["# tests 4\n# pass 3\n# fail 0", "run_incomplete", [0, 0, 0]],
  ["ℹ tests 4\nℹ pass 3\nℹ fail 0", "run_incomplete", [3, 0, 0]],
  ["# tests 4\n# pass 3\n# fail 0\n# tests 1\n# pass 1\n# fail 0", "run_incomplete", [1, 0, 0]],
  ["# pass 1\n# fail 0\n# skipped 1\n1..1\nok 1", undefined, [2, 0, 1]],
  ["TAP version 13\n# pass 1\nok 1\n# pass 1\nok 2\n1..2\n# pass 2\n# fail 0", undefined, [2, 0, 0]],
  ["Ran 3 tests\n\nOK", undefined, [3, 0, 0]],
  ["--- PASS: TestA (0.00s)\nPASS", undefined, [1, 0, 0]],
  ["--- PASS: TestA\n--- SKIP: TestB\nPASS\nok example.com/api 0.1s", undefined, [1, 0, 1]],
  ["--- PASS: TestA (0.00s)\nPASS\nexit status 1", "run_crashed", [1, 0, 0]],
  ["--- PASS: TestA (0.00s)\nPASS\n=== RUN   TestB", "run_incomplete", [1, 0, 0]],
  ["ok  \tapi\t0.1s\nFAIL\tstore", "run_crashed", [1, 0, 0]],
  ["1..1\nok 1 0.5s", undefined, [1, 0, 0]],
  [`${GREEN}\nFAILED test_api.py::test_login`, "tests_failed", [9, 1, 0]],
  [`${MAVEN_CLASS}${MAVEN_CLASS}[INFO] BUILD SUCCESS`, undefined, [4, 0, 2]],
  [`${MAVEN_CLASS}[INFO] BUILD FAILURE`, "run_crashed", [2, 0, 1]],
  [MAVEN_CLASS, "run_incomplete", [0, 0, 0]],
])("the abridged %j gives %s and counts %j", async ([tests, expected, [passed, failed, skipped]]) => {
  const { code, counts } = await judgeTests(tests);
  expect([code, counts]).toEqual([expected, { passed, failed, skipped }]);
});

test.for([
  "[ERROR] Failures:\n[ERROR]   ApiTest.rejects:12 boom\n[ERROR] Tests run: 5, Failures: 1, Errors: 0, Skipped: 0",
  "=====\nFAIL: test_rejects (api.ApiTest)\n-----\nRan 4 tests in 0.1s\n\nFAILED (failures=1)",
])("the last lines of a log name the failing test: %j", async (log) => {
  expect((await judgeTests(log)).actual).toMatch(/^1 failed: .*rejects/);
});

test("min and max_skipped are bounds that may be reached", async () => {
  const report = { passed: 3, failed: 0, skipped: 1 };
  expect((await judgeTests(report, { min: 3, max_skipped: 1 })).met).toBe(true);
  expect((await judgeTests(report, { min: 4 })).code).toBe("too_few_tests");
  expect((await judgeTests(report, { max_skipped: 0 })).code).toBe("tests_skipped");
});

test.for([{ min: 3 }, { max_skipped: 0 }, { max_skipped: 9 }])(
  "go test without -v cannot show %j",
  async (bound) => {
    expect(await judgeTests(fixture("go/pass.log"), bound)).toMatchObject({
      outcome: "could_not_run",
      code: "tests_not_listed",
      next: expect.stringContaining("go test -v"),
    });
  },
);

test("node --test shows a test that failed after its subtests only in the totals of its JUnit report", async () => {
  const report = fixture("node/hidden-failure.xml");
  expect((await judgeTests(report)).code).toBe("tests_failed");
  expect((await judgeTests(fixture("node/pass.xml") + report)).code).toBe("tests_failed");
  expect((await judgeTests(report + fixture("node/pass.xml"))).code).toBe("tests_failed");
});

test("the totals of one JUnit file say nothing of the files joined to it", async () => {
  const joined = fixture("node/empty.xml") + fixture("pytest/pass.xml");
  expect(await judgeTests(joined)).toMatchObject({ met: true, counts: { passed: 3 } });
});

test("JSON on stdout names the tests that the summary on stderr only counts", async () => {
  const result = { exit_code: 0, stdout: fixture("jest/pass.json"), stderr: fixture("jest/pass-suites.log") };
  expect(await judgeTests(result, { name: "adds zero" })).toMatchObject({ met: true, counts: { passed: 1 } });
});

describe("name", () => {
  test.for([
    ["pytest/fail-verbose.log", "test_reports_failed", "test_adds_zero", "test_big_numbers"],
    ["unittest/fail-verbose.log", "SumTest.test_adds)", "test_adds_zero", "test_big_numbers"],
    ["jest/fail.log", "sum › reports 2", "sum adds zero", "big numbers"],
    ["vitest/fail.json", "sum reports 2", "adds zero", "big numbers"],
    ["mocha/fail.log", "sum reports 2", "adds zero", "big numbers"],
    ["node/fail.log", "sum > reports 2", "adds zero", "big numbers"],
    ["node/fail.tap", "sum > reports 2", "adds zero", "big numbers"],
    ["go/fail-verbose.log", "TestAdds/small", "TestAdds", "TestBigNumbers"],
    ["go/fail-json.log", "TestAdds/small", "TestAdds", "TestBigNumbers"],
    ["cargo/fail.log", "tests::reports_failed", "adds_zero", "big_numbers"],
  ])("%s is judged by the named tests alone", async ([file, passing, failing, skipped]) => {
    const named = (name) => judgeTests(fixture(file), { name });
    expect(await named(passing)).toMatchObject({ met: true, counts: { passed: 1, failed: 0, skipped: 0 } });
    expect((await named(failing)).code).toBe("tests_failed");
    expect((await named(skipped)).code).toBe("tests_skipped");
    expect(await named("never written")).toMatchObject({ outcome: "not_met", code: "no_tests" });
  });

  test.for([
    ["pytest/pass-printing.log", "test_reports_failed"],
    ["pytest/pass-xdist.log", "test_adds_zero"],
    ["pytest/pass-xfail.log", "test_text[a b]"],
    ["pytest/pass.xml", "test_sum.test_adds_zero"],
    ["vitest/pass-verbose-colour.log", "sum > adds zero"],
    ["vitest/pass.tap", "sum adds zero"],
    ["node/pass.xml", "sum adds zero"],
    ["cargo/pass-printing-colour.log", "reports_failed"],
  ])("%s lists %s", async ([file, name]) => {
    expect(await judgeTests(fixture(file), { name })).toMatchObject({ met: true, counts: { passed: 1 } });
  });

  test.for([
    "pytest/pass.log",
    "jest/pass-suites.log",
    "vitest/pass.log",
    "go/pass.log",
    "maven/pass-modules.log",
  ])("%s lists no names", async (file) => {
    expect(await judgeTests(fixture(file), { name: "sum" })).toMatchObject({
      outcome: "could_not_run",
      code: "tests_not_listed",
    });
  });

  test("a failure with no name might be the test asked for", async () => {
    const item = await judgeTests([suite(PASSING), { passed: 0, failed: 1 }], { name: "logs in" });
    expect(item.outcome).toBe("could_not_run");
  });

  test("a non-zero exit code still never passes", async () => {
    const result = { exit_code: 1, output: suite(PASSING + FAILING) };
    expect((await judgeTests(result, { name: "logs in" })).code).toBe("run_crashed");
  });
});

test("the claim has the counts and no test's name, in both languages", async () => {
  expect((await judgeTests(suite(PASSING + FAILING))).criterion).toBe(
    "tests: tests pass (1 passed, 1 failed, 0 skipped)",
  );
  expect(await judgeTests(suite(PASSING + FAILING), {}, { lang: "zh" })).toMatchObject({
    criterion: "tests：测试通过（通过 1，失败 1，跳过 0）",
    missing: "tests 的 2 个测试中有 1 个失败",
  });
});

test("50 criteria on one report parse it once", async () => {
  const write = vi.spyOn(SaxesParser.prototype, "write");
  const criteria = Array.from({ length: 50 }, () => ({ type: "tests_pass", path: "junit", name: "logs in" }));
  expect((await checkAll(criteria, { junit: suite(PASSING) })).ok).toBe(true);
  expect(write.mock.calls.filter(([xml]) => xml !== null)).toHaveLength(1);
  write.mockRestore();
});

describe("finding reports by format", () => {
  const formats = async (value) => {
    const evidence = new Evidence({ value });
    return [holdsReport("tests", value, evidence), holdsReport("coverage", value, evidence)];
  };

  test("every runner's output is a test report, even half of it", async () => {
    for (const name of fixtures("pass", "fail", "crash", "empty"))
      expect([name, await formats(fixture(name))]).toEqual([name, [true, false]]);
    for (const name of ["pytest/pass.xml", "jest/pass.json", "mocha/fail.log", "go/fail-verbose.log"])
      expect([name, await formats(fixture(name).slice(0, 150))]).toEqual([name, [true, false]]);
  });

  test("every coverage file is a coverage report, even half of it", async () => {
    for (const name of fixtures("jest.", "python.")) {
      expect([name, await formats(fixture(name))]).toEqual([name, [false, true]]);
      expect([name, await formats(fixture(name).slice(0, 150))]).toEqual([name, [false, true]]);
    }
  });

  test.for([
    ["I ran the tests and 9 passed"],
    [`# Project\n\nRun pytest:\n\n\`\`\`\n${GREEN}\n\`\`\`\n`],
    ["ok"],
    ["87.5%"],
    [87.5],
    [[1, 2, 3]],
    [{ exit_code: 1, output: "error TS2304" }],
    [fixture("maven/unknown-skipped.log")],
  ])("%j is neither", async ([value]) => {
    expect(await formats(value)).toEqual([false, false]);
  });
});
