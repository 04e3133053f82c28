import { expect, test } from "vitest";
import { checkOne } from "../../../support/engine.ts";

const share = (covered, total) => ({ covered, total });
const change = {
  changed_coverage: [{ file: "src/cart.js", covered: 16, uncovered: [3, 4, 5, 9] }],
  coverage_totals: { base: share(1, 3), now: share(2, 6) },
};
const judge = (criterion, facts = change) => checkOne(criterion, {}, { change: facts });

test.for([
  "changed lines have at least N% coverage",
  "New code must have N% test coverage",
  "at least N% of the changed lines are covered",
  "coverage of new code is at least N%",
  "patch coverage >= N%",
  "改动行的覆盖率至少 N%",
  "新增代码覆盖率不低于 N%",
  "變更的代碼覆蓋率達到N%",
])("%s", async (sentence) => {
  expect(await judge(sentence.replace("N%", "80%"))).toMatchObject({
    met: true,
    kind: "changed_coverage_min",
  });
  expect(await judge(sentence.replace("N%", "80.1%"))).toMatchObject({
    code: "changed_lines_uncovered",
    findings: [{ file: "src/cart.js", line: 3, message: "is not covered at lines 3-5, 9" }],
  });
});

test.for([
  "coverage does not decrease",
  "Test coverage must not drop",
  "no drop in coverage",
  "don't reduce test coverage",
  "覆盖率不下降",
  "测试覆盖率不得降低",
])("%s", async (sentence) => {
  expect(await judge(sentence)).toMatchObject({ met: true, kind: "coverage_kept" });
  const lower = { coverage_totals: { base: share(1, 3), now: share(33_333, 100_000) } };
  expect((await judge(sentence, lower)).code).toBe("coverage_decreased");
});

test.for(["branch coverage does not decrease", "changed lines have less than 80% coverage"])(
  "%s is not read as either",
  async (sentence) => {
    expect((await judge(sentence)).met).toBe(false);
  },
);

test("the claim covers only the lines that were measured, and counts them", async () => {
  const changed_coverage = [{ file: "a.js", covered: 9, uncovered: [7] }];
  expect(await judge({ type: "changed_coverage_min", min: 80 }, { changed_coverage })).toMatchObject({
    met: true,
    criterion: "the changed lines that coverage measures are at least 80% covered (10 lines)",
  });
});

test("with no changed line to measure, the claim says only that", async () => {
  expect(await judge({ type: "changed_coverage_min", min: 80 }, { changed_coverage: [] })).toMatchObject({
    met: true,
    criterion: "no line that coverage measures is added or changed",
  });
});

test("a share of nothing, or of more than the whole, is not compared", async () => {
  for (const now of [share(0, 0), share(2, 1)])
    expect(
      (await judge({ type: "coverage_kept" }, { coverage_totals: { base: share(0, 1), now } })).outcome,
    ).toBe("could_not_run");
});
