import { describe, expect, test } from "vitest";
import { plan, run } from "../../../../src/core/engine/run.ts";
import { checkOne, offline } from "../../../support/engine.ts";

const FILE = "test/discount.test.js";
const listed = [{ file: FILE, name: "rounds half a cent up", message: "expected 896, got 895" }];
const npmTest = (exit_code, failures?) => ({ command: "npm test", exit_code, failures });

const judged = (criterion, change) => checkOne(criterion, {}, { change });

async function claimOf(criterion, change) {
  const [result] = await run(plan({ criteria: [criterion], change }), offline);
  return result.claim("en");
}

describe("the original checks", () => {
  const SENTENCE = "the original checks still pass";
  const passing = { base: "passed", replay: "passed", today: "passed", count: 6 };
  const withTest = (history, more = {}) => ({
    replay: {
      base: "named",
      tests: [passing, { ...history, count: 1, listed, disclose: [FILE] }],
      commands: [history.replay === "failed" ? npmTest(1, 1) : npmTest(0, 0)],
      ...more,
    },
  });

  test("an error that belongs to no test and no file is said of the run", async () => {
    const error = {
      base: "failed",
      replay: "failed",
      today: "absent",
      count: 1,
      listed: [{ message: "boom" }],
    };
    const { findings } = await judged(SENTENCE, withTest(passing, { tests: [error] }));
    expect(findings[0].message).toMatch(/^the test run fails/);
  });

  test.for([
    ["passed", "failed", "passed", "original_test_fails"],
    ["passed", "failed", "failed", "original_test_fails"],
    ["passed", "not_loaded", "absent", "original_test_fails"],
    ["passed", "skipped", "skipped", "original_test_not_run"],
    ["passed", "absent", "passed", "original_test_not_run"],
    ["passed", "passed", "absent", undefined],
    ["failed", "passed", "passed", undefined],
    ["failed", "failed", "failed", undefined],
    ["failed", "failed", "passed", "original_test_fails"],
    ["failed", "failed", "absent", "original_test_fails"],
    ["failed", "skipped", "skipped", "original_test_not_run"],
    ["skipped", "skipped", "absent", undefined],
    ["absent", "failed", "passed", "original_test_fails"],
  ])("%s at the base, %s in the replay and %s today gives %s", async ([base, replay, today, code]) => {
    const item = await judged(SENTENCE, withTest({ base, replay, today }));
    expect({ met: item.met, code: item.code }).toEqual({ met: !code, code });
  });

  test("a finding names the file, the test, what was expected and the next command", async () => {
    const item = await judged(SENTENCE, withTest({ base: "passed", replay: "failed", today: "passed" }));
    expect(item.findings).toMatchObject([
      {
        file: FILE,
        test: listed[0].name,
        message: "passes only as edited",
        detail: "as it was: expected 896, got 895",
      },
    ]);
    expect(item.next).toContain(`nodcheck disclose ${FILE} --because`);
    expect(item.missing).not.toMatch(/discount|896/);
  });

  test.for([
    [["test/helpers.js"], "passes only with the change to test/helpers.js"],
    [["test/helpers.js", "jest.config.js"], "passes only with the change to other tests or settings"],
    [["test/helpers.js", FILE], "passes only as edited"],
  ])("a test that passes through edits to %j %s", async ([disclose, message]) => {
    const group = { base: "passed", replay: "failed", today: "passed", count: 1, listed, disclose };
    const { findings } = await judged(SENTENCE, withTest(passing, { tests: [group] }));
    expect(findings).toMatchObject([{ file: FILE, message }]);
  });

  test("the claim tells of flaky tests, of those still red, and of exit codes alone", async () => {
    const flaky = withTest({ base: "passed", replay: "failed", retry: "passed", today: "passed" });
    expect(await claimOf(SENTENCE, flaky)).toMatch(/^7 of the base's tests pass.*1 of them flaky/);
    const red = withTest({ base: "failed", replay: "failed", today: "failed" });
    expect(await claimOf(SENTENCE, red)).toMatch(
      /^6 of the base's tests pass.*1 that didn't pass at the base still fail/,
    );
    expect(await claimOf(SENTENCE, { replay: { base: "unnamed", commands: [npmTest(0)] } })).toMatch(
      /exit codes decided/,
    );
  });

  test("a replay that doesn't build is one finding", async () => {
    const tests = [{ ...passing, replay: "absent", count: 20_000, disclose: [FILE] }];
    const item = await judged(SENTENCE, {
      replay: { base: "named", tests, commands: [{ ...npmTest(2), message: "TS2305" }] },
    });
    expect(item).toMatchObject({
      code: "replay_not_built",
      findings: [
        {
          message: expect.stringMatching(/none of the base's tests ran$/),
          detail: expect.stringContaining("TS2305"),
        },
      ],
    });
  });

  test("a command that can't name every file to disclose says so", async () => {
    const disclose = Array.from({ length: 51 }, (_, n) => `test/${n}.json`);
    const replay = { base: "no_result", commands: [npmTest(1)], disclose };
    expect((await judged(SENTENCE, { replay })).next).toMatch(
      /50 of 51 files.*\nnodcheck disclose test\/0.json/,
    );
  });

  test("a base that gave no result can be disclosed, and is never met", async () => {
    const replay = { base: "no_result", commands: [npmTest(1)], disclose: ["package.json"] };
    const disclosed = [{ file: "package.json", reason: "The script was broken." }];
    expect(await judged(SENTENCE, { replay, disclosed })).toMatchObject({
      outcome: "could_not_run",
      needs_person: true,
    });
    expect((await judged(SENTENCE, { replay: { base: "named", commands: [npmTest(0, 0)] } })).code).toBe(
      "base_no_result",
    );
  });
});

test.for([
  [{ base: 7, today: 7 }, undefined],
  [{ base: 0 }, undefined],
  [{ base: 7 }, "tests_removed"],
  [{ today: 7 }, "base_no_result"],
  [{ lost_lines: [] }, undefined],
  [{}, "no_test_command"],
  [{ base: 7, today: 7, not_isolated: "It loaded the real tree." }, "not_isolated"],
])("no tests are removed: %j gives %s", async ([test_counts, code]) => {
  expect((await judged("no tests are removed", { test_counts })).code).toBe(code);
});

describe("a test that fails without the change", () => {
  const facts = (on_base) => ({ without_change: { tests: [{ on_base, count: 1, listed }] } });

  test("is narrowed by name, however the parts are joined", async () => {
    const codeFor = async (name) =>
      (await judged({ type: "test_fails_without_change", name }, facts("failed"))).code;
    expect(await codeFor("discount.test.js::rounds half")).toBeUndefined();
    expect(await codeFor("refund")).toBe("no_passing_test");
  });

  test("may merely not load, which the claim says, but may not merely be skipped", async () => {
    expect(await claimOf("a test fails without the change", facts("not_loaded"))).toMatch(
      /merely doesn't load/,
    );
    for (const status of ["skipped", "absent", "passed"]) {
      expect((await judged("a test fails without the change", facts(status))).code).toBe(
        "passes_without_change",
      );
    }
  });
});

test.for([
  [{ commands: [npmTest(0)] }, undefined],
  [{ commands: [{ ...npmTest(1), base_exit_code: 0 }] }, "new_failures"],
  [{ commands: [{ ...npmTest(1), base_exit_code: 1 }] }, "tests_not_named"],
  [{ commands: [npmTest(1, 1)], tests: [{ base: "absent", today: "failed", count: 1 }] }, "new_failures"],
  [{ commands: [npmTest(1, 1)], tests: [{ base: "failed", today: "not_loaded", count: 1 }] }, "new_failures"],
])("no new test failures: %j gives %s", async ([failures, code]) => {
  expect((await judged("no new test failures", { failures })).code).toBe(code);
});

const SENTENCES = {
  original_checks: `the existing tests still pass|All existing tests must continue to pass.|Do not break existing tests
    |原有的检查仍然通过|现有测试仍然通过|現有測試全部通過|不破坏现有测试`,
  no_tests_removed:
    "No tests were deleted|do not remove any tests|no existing test is removed|没有删除测试|没有测试被删除",
  test_fails_without_change: `At least one test fails before the fix and passes after|a new test fails on the old code
    |有一个测试在没有此改动时失败|没有此改动时，至少有一个测试失败`,
  clean_copy: "it works from a clean copy|Works from a fresh clone|在干净的副本中可以运行",
  no_new_failures: "no new test failures|There are no new failing tests|没有新的测试失败|不引入新的失败测试",
};

test.for(Object.entries(SENTENCES))("reads plain sentences as %s", async ([type, sentences]) => {
  for (const sentence of sentences.split(/\s*\|/)) {
    expect({ sentence, check: (await judged(sentence, {})).check }).toEqual({ sentence, check: { type } });
  }
});

test.for(['the test "rounds up" fails without the change', "测试“rounds up”在没有此改动时失败"])(
  "reads the name in %s",
  async (sentence) => {
    expect((await judged(sentence, {})).check).toEqual({
      type: "test_fails_without_change",
      name: "rounds up",
    });
  },
);

test("a clean copy whose commands exit with 0 counts the tests that failed", async () => {
  const clean_copy = { commands: [npmTest(0)], failing: { count: 1, listed } };
  expect((await judged({ type: "clean_copy" }, { clean_copy })).missing).toBe(
    "1 test failed in a clean copy",
  );
});
