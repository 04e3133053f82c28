import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import { cut, type Text, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { binaryContent } from "../evidence/values.ts";
import { couldNotRun, met, type TestCounts } from "../finding.ts";
import { casesNamed } from "../reports/tests/named.ts";
import { readTests } from "../reports/tests/read.ts";
import { findShortfall } from "../reports/tests/shortfalls.ts";
import { countCases, type TestCase } from "../reports/tests/tally.ts";
import { ambiguity, MATCHES, type TitleMatch, testsMatching } from "../reports/tests/titled.ts";
import { defineKind, pathField } from "./kind.ts";
import { eachMatch, pathOf, wrongType } from "./matches.ts";

const CLAIMED_NAME = 60;
const NOTHING = text("", "");

const TEST_REPORT = text(
  "a test runner's output, a report such as JUnit XML, or a command result",
  "测试工具的输出、JUnit XML 之类的报告或命令结果",
);

export const testsPass = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("tests_pass"),
      path: pathField,
      min: numeric(z.int().min(1)).default(1),
      max_skipped: numeric(z.int().min(0)).optional(),
      name: z.string().trim().min(1).optional(),
      test: z.string().trim().min(1).optional(),
      match: z.enum(MATCHES).optional(),
    }),
  ),
  metWhen: text(
    "At least `min` tests passed, none failed, at most `max_skipped` were skipped, and the run is complete. With `name`, only tests whose full name holds it are counted, and with `test`, only those of that title, suite or file.",
    "至少 `min` 个测试通过，没有失败，跳过的不超过 `max_skipped` 个，且运行完整。设置 `name` 时，只统计全名包含它的测试；设置 `test` 时，只统计以它为标题、测试集或文件名的测试。",
  ),
  example: {
    check: { type: "tests_pass", path: "test_log", min: 9 },
    evidence: { test_log: "===== 9 passed in 0.12s =====" },
  },

  flaw({ name, test, match }) {
    if (name !== undefined && test !== undefined)
      return { field: "test", problem: text("can't be used with `name`.", "不能与 `name` 同时使用。") };
    if (match !== undefined && test === undefined)
      return { field: "match", problem: text("needs `test`.", "需要同时设置 `test`。") };
    return undefined;
  },

  judge: (check, { evidence }) =>
    eachMatch(pathOf(check), evidence, (value) => {
      const isScalar = value === null || (typeof value !== "string" && typeof value !== "object");
      const tally = readTests(value, evidence);
      const isOtherFile = tally.formats.size === 0 && binaryContent(value, evidence);
      if (isScalar || isOtherFile) return wrongType(check.path, value, TEST_REPORT);
      const named = chosenTests(tally.cases, check, evidence.budget);
      const counts = named ? countCases(named) : tally.counts;
      const ambiguous = check.match === "words" && ambiguity(named ?? [], check.test ?? "");
      if (ambiguous) return couldNotRun(ambiguous);
      const finding = findShortfall({ ...check, tally, counts, cases: named ?? tally.cases }) ?? met();
      return tally.formats.size > 0 ? { ...finding, details: { counts } } : finding;
    }),

  claim(check, _scope, { details }) {
    const { path, min, max_skipped } = check;
    const named = whichTests(check);
    const limit =
      max_skipped === undefined
        ? NOTHING
        : text(`, with at most ${max_skipped} skipped`, `，跳过的不超过 ${max_skipped} 个`);
    const found = details?.counts ? inBrackets(details.counts) : NOTHING;
    const least = min === 1 ? NOTHING : text(`, at least ${min} of them`, `，至少 ${min} 个`);
    return text(
      `${path}: tests${named.en} pass${least.en}${limit.en}${found.en}`,
      `${path}：${named.zh}测试通过${least.zh}${limit.zh}${found.zh}`,
    );
  },
});

interface Choice {
  name?: string;
  test?: string;
  match?: TitleMatch;
}

/** The tests selected by `test` or `name`. Undefined if the check has neither, and so covers every test. */
function chosenTests(
  cases: readonly TestCase[],
  { name, test, match = "title" }: Choice,
  budget: Budget,
): TestCase[] | undefined {
  if (test !== undefined) return testsMatching(cases, test, match, budget);
  return name === undefined ? undefined : casesNamed(cases, name, budget);
}

function whichTests({ name, test, match }: Choice): Text {
  const wanted = cut(test ?? name ?? "", CLAIMED_NAME);
  if (!wanted) return NOTHING;
  return test !== undefined && match !== "words"
    ? text(` whose title, suite or file is "${wanted}"`, `标题、测试集或文件为“${wanted}”的`)
    : text(` whose name contains "${wanted}"`, `名称包含“${wanted}”的`);
}

function inBrackets({ passed, failed, skipped }: TestCounts): Text {
  return text(
    ` (${passed} passed, ${failed} failed, ${skipped} skipped)`,
    `（通过 ${passed}，失败 ${failed}，跳过 ${skipped}）`,
  );
}
