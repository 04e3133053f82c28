import type { Fact } from "../../../core/engine/change/change.ts";
import { listTests } from "../../../core/engine/reports/tests/list.ts";
import { type TestResult, testKey } from "../runs/run.ts";
import { baseIsolationProblem, baseResult } from "./base-result.ts";
import { Blame } from "./blame.ts";
import { classifiedChange } from "./classified-change.ts";
import { cappedFiles, grouped } from "./facts.ts";
import { checksThatLostLines } from "./lost-lines.ts";
import { hasNames, matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, type Project, type Run, todayRun } from "./project.ts";
import { putBacks } from "./put-back.ts";

/** How many tests ran at the base and today, and which are gone. */
export async function countFacts(project: Project): Promise<Fact<"test_counts">> {
  if (project.baseCommands.length === 0) return {};
  const [base, today, result] = [await baseRun(project), await todayRun(project), await baseResult(project)];
  const blame = new Blame(await classifiedChange(project), await putBacks(project), outcomesOf(today));
  const counts = { base: result === "no_result" ? undefined : countOf(base), today: countOf(today) };
  if (result === "no_tests") counts.base = 0;
  const rows = (await vanishedTests(project)).map((shown) => ({
    statuses: {},
    shown,
    disclose: blame.forEdits(shown),
  }));
  return {
    ...counts,
    gone: grouped(rows)[0],
    lost_lines: (counts.base ?? counts.today) === undefined ? await checksThatLostLines(project) : undefined,
    disclose: cappedFiles(blame.all),
    not_isolated: await baseIsolationProblem(project),
  };
}

/** The tests that ran at the base, and don't run today under that name in any file. */
export async function vanishedTests(project: Project): Promise<TestOutcome[]> {
  const tests = outcomesOf(await baseRun(project)).filter(hasRun);
  const { outcomes, others } = matchIn(
    await todayRun(project),
    tests,
    (await classifiedChange(project)).moves.today,
  );
  const newNames = new Set(others.filter(hasRun).map(({ name }) => name));
  return tests.flatMap((test, index) => {
    const today = outcomes[index] as TestOutcome;
    // A test whose file no longer loads has that error as its message.
    return hasRun(today) || newNames.has(test.name)
      ? []
      : { ...test, line: undefined, message: today.message };
  });
}

function hasRun({ name, status }: TestOutcome): boolean {
  return name !== "" && (status === "passed" || status === "failed");
}

/** A test that two commands run counts once. With no names, the output may still give a total. */
function countOf(run: Run): number | undefined {
  if (hasNames(run)) {
    const keys = run.commands.flatMap(({ tests }) => {
      const seen = new Map<string, number>();
      return withoutParents(tests)
        .filter(hasRun)
        .flatMap((test) => Array<TestResult>(test.subtests ?? 1).fill(test))
        .map((test) => {
          const key = testKey(test);
          seen.set(key, (seen.get(key) ?? 0) + 1);
          return `${key}${seen.get(key)}`;
        });
    });
    return new Set(keys).size;
  }
  const tallies = run.commands.map(({ output }) => listTests(output));
  const counted = tallies.filter(({ formats }) => formats.length > 0);
  return counted.length === 0
    ? undefined
    : counted.reduce((sum, { counts }) => sum + counts.passed + counts.failed, 0);
}

/** Drops the tests that have subtests: they act as suites, and suites aren't counted. */
function withoutParents(tests: readonly TestResult[]): TestResult[] {
  const parents = new Set(
    tests.flatMap((test) =>
      [...test.name.matchAll(/ > |\//g)].map(({ index }) =>
        testKey({ ...test, name: test.name.slice(0, index) }),
      ),
    ),
  );
  return tests.filter((test) => !parents.has(testKey(test)));
}
