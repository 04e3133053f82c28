import { ITEM_CODES } from "../../../codes/catalogue.ts";
import { counted, cut, joinTexts, type Text, text } from "../../../lib/text.ts";
import { couldNotRun, notMet, type TestCounts, type Unmet } from "../../finding.ts";
import { FAULTS } from "./faults.ts";
import { namesOf, reasonsOf, SHOWN_CHARACTERS } from "./shown.ts";
import { countCases, type Fault, type Status, type Tally, type TestCase, totalOf } from "./tally.ts";

/** A check's fields with the parsed report. `counts` and `cases` cover only the tests that it selects. */
interface TestCheck {
  path: string;
  min: number;
  max_skipped?: number;
  name?: string;
  test?: string;
  tally: Tally;
  counts: TestCounts;
  cases: readonly TestCase[];
}

/** The first reason why the tests don't pass, if there is one. */
export function findShortfall(testCheck: TestCheck): Unmet | undefined {
  return (
    failures(testCheck) ??
    fault(testCheck) ??
    notListed(testCheck) ??
    noneRan(testCheck) ??
    tooManySkipped(testCheck) ??
    tooFew(testCheck)
  );
}

function failures({ path, counts, cases }: TestCheck): Unmet | undefined {
  if (counts.failed === 0) return undefined;
  const names = namesOf(cases, "failed", counts);
  return notMet({
    code: "tests_failed",
    missing: text(
      `${counts.failed} of ${counted(totalOf(counts), "test")} in ${path} failed`,
      `${path} 的 ${totalOf(counts)} 个测试中有 ${counts.failed} 个失败`,
    ),
    next: names
      ? joinTexts([
          text(`Failing: ${names}.`, `失败的测试：${names}。`),
          ...reasonsOf(cases),
          ITEM_CODES.tests_failed.fix,
        ])
      : undefined,
    expected: "0 failed",
    actual: `${counts.failed} failed${names && `: ${names}`}`,
  });
}

function fault({ path, test, tally }: TestCheck): Unmet | undefined {
  // When a check is about one test, another test's failure explains a non-zero exit code.
  const excused = test !== undefined && tally.counts.failed > 0 ? "exit_code" : undefined;
  const found = (Object.keys(FAULTS) as Fault[]).find((each) => each !== excused && tally.faults.has(each));
  if (!found) return undefined;
  const { code, isUnreadable, cause, fix = ITEM_CODES[code].fix } = FAULTS[found];
  const shownBy = cut(tally.faults.get(found) ?? "", SHOWN_CHARACTERS);
  const missing = text(`${path} ${cause.en}`, `${path} ${cause.zh}`);
  const lead = text(
    `${missing.en}${shownBy && ` (${shownBy})`}.`,
    `${missing.zh}${shownBy && `（${shownBy}）`}。`,
  );
  const shortfall = { code, missing, next: joinTexts([lead, fix]), actual: shownBy || undefined };
  return isUnreadable ? couldNotRun(shortfall) : notMet(shortfall);
}

/** Gives `could_not_run` if tests that the report does not list by name could change the outcome. */
function notListed(testCheck: TestCheck): Unmet | undefined {
  const { path, min, max_skipped = Infinity, test, name = test, tally, counts } = testCheck;
  const listed = name === undefined ? tally.counts : countCases(tally.cases.filter((each) => each.name));
  const unlisted = (status: Status): number => Math.max(0, tally.counts[status] - listed[status]);
  const mayHavePassed = tally.isUndercount || (unlisted("passed") > 0 && counts.skipped === 0);
  const mostSkipped = tally.isUndercount ? Infinity : counts.skipped + unlisted("skipped");
  const isOpen =
    unlisted("failed") > 0 ||
    (counts.passed < min && mayHavePassed) ||
    (counts.skipped <= max_skipped && mostSkipped > max_skipped);
  if (!isOpen) return undefined;
  return couldNotRun({
    code: "tests_not_listed",
    missing: text(
      `${path} does not list each test by name, so it cannot show which passed or were skipped`,
      `${path} 没有逐个列出测试名称，无法看出哪些通过、哪些被跳过`,
    ),
  });
}

function noneRan({ path, test, name = test, tally, counts }: TestCheck): Unmet | undefined {
  if (totalOf(counts) > 0) return undefined;
  if (name === undefined || totalOf(tally.counts) === 0)
    return notMet({
      code: "no_tests",
      missing: text(`no test ran in ${path}`, `${path} 中没有运行任何测试`),
    });
  const wanted = cut(name, SHOWN_CHARACTERS);
  const names = namesOf(tally.cases, "passed", tally.counts);
  const is =
    test === undefined
      ? text(`has "${wanted}" in its name`, `名称包含“${wanted}”`)
      : text(`is titled "${wanted}"`, `标题为“${wanted}”`);
  return notMet({
    code: "no_tests",
    missing: text(`no test in ${path} ${is.en}`, `${path} 中没有${is.zh}的测试`),
    next: text(
      `Write or run a test that ${is.en} (letter case counts), and check again.${names && ` It has: ${names}.`}`,
      `请编写或运行${is.zh}的测试（区分大小写），再重新检查。${names && `现有的测试：${names}。`}`,
    ),
    expected: name,
    actual: names || undefined,
  });
}

function tooManySkipped({ path, max_skipped = Infinity, counts, cases }: TestCheck): Unmet | undefined {
  const { passed, skipped } = counts;
  if (skipped <= max_skipped && passed > 0) return undefined;
  const names = namesOf(cases, "skipped", counts);
  const steps: Text[] = [ITEM_CODES.tests_skipped.fix];
  if (names) steps.unshift(text(`Skipped: ${names}.`, `跳过的测试：${names}。`));
  return notMet({
    code: "tests_skipped",
    missing: text(
      `${skipped} of ${counted(passed + skipped, "test")} in ${path} ${skipped === 1 ? "was" : "were"} skipped`,
      `${path} 的 ${passed + skipped} 个测试中有 ${skipped} 个被跳过`,
    ),
    next: joinTexts(steps),
    expected: passed > 0 ? `at most ${max_skipped} skipped` : "at least 1 passed",
    actual: `${skipped} skipped${names && `: ${names}`}`,
  });
}

function tooFew({ path, min, counts: { passed } }: TestCheck): Unmet | undefined {
  if (passed >= min) return undefined;
  return notMet({
    code: "too_few_tests",
    missing: text(
      `${counted(passed, "test")} in ${path} passed, ${min - passed} short of ${min}`,
      `${path} 中有 ${passed} 个测试通过，比要求的 ${min} 个少 ${min - passed} 个`,
    ),
    expected: `at least ${min} passed`,
    actual: `${passed} passed`,
  });
}
