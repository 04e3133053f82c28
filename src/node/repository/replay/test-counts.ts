import { TooCostly } from "../../../core/engine/budget.ts";
import type { Fact } from "../../../core/engine/change/change.ts";
import { isFailing } from "../../../core/engine/change/test-groups.ts";
import { listTests } from "../../../core/engine/reports/tests/list.ts";
import type { ChangedFile } from "../git/diff.ts";
import { ASSERTS } from "../markers/assertions.ts";
import { WHOLE_FILE } from "../probes/names.ts";
import { countNamed } from "../runs/count.ts";
import { printedCount } from "../runs/printed-count.ts";
import type { TestResult } from "../runs/run.ts";
import { baseIsolationProblem, baseResult } from "./base-result.ts";
import { Blame } from "./blame.ts";
import { classifiedChange } from "./classified-change.ts";
import { cappedFiles, grouped } from "./facts.ts";
import { checksThatLostLines } from "./lost-lines.ts";
import { hasNames, matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, memoizePerProject, type Project, type Run, todayRun } from "./project.ts";
import { putBacks } from "./put-back.ts";
import { replayRun } from "./replay-run.ts";
import { holdsTitle } from "./test-titles.ts";

/** How many tests ran at the base and today, and which are gone. */
export async function countFacts(project: Project): Promise<Fact<"test_counts">> {
  if (project.baseCommands.length === 0) return {};
  const [base, today, result] = [
    await oldTestsRun(project),
    await keptTestsRun(project),
    await baseResult(project),
  ];
  const blame = new Blame(await classifiedChange(project), await putBacks(project), outcomesOf(today));
  const counts = countsOf(base, today);
  if (result === "no_result") counts.base = undefined;
  if (result === "no_tests") counts.base = 0;
  // Where the run never reached the tests, as after a linter's failure, a list of them all would only bury the cause.
  const hasFailed = today.commands.some(({ exitCode }) => exitCode !== 0);
  const neverStarted = counts.today === undefined && (hasFailed || blame.checks.length === 0);
  const gone = (await vanishedTests(project)).filter(
    ({ status }) => !neverStarted || status === "not_loaded",
  );
  const mayHaveStopped =
    (blame.checks.length === 0 || !outcomesOf(today).some(hasRun)) &&
    outcomesOf(today).some(({ status }) => isFailing(status));
  const shownFor = (test: TestOutcome, index: number): TestOutcome | undefined => {
    // The tests that one error stopped are shown as that error.
    if (test.status === "not_loaded") return { ...test, name: "" };
    return mayHaveStopped && index > 0 ? undefined : test;
  };
  const rows = gone.map((test, index) => ({
    statuses: {},
    shown: shownFor(test, index),
    disclose: blame.forEdits(test),
  }));
  return {
    ...counts,
    gone: grouped(rows)[0],
    lost_lines: (counts.base ?? counts.today) === undefined ? await checksThatLostLines(project) : undefined,
    disclose: cappedFiles(blame.all),
    not_isolated: await baseIsolationProblem(project),
  };
}

/**
 * The base's run, unless some of its tests load only in the replay. That happens where the change mends them, and
 * where it uninstalls a package that the base's code needs.
 */
const oldTestsRun = memoizePerProject(async (project): Promise<Run> => {
  const base = await baseRun(project);
  if (base.commands.every(({ errors }) => errors.length === 0)) return base;
  const replay = await replayRun(project);
  return countNamed(replay.commands) > countNamed(base.commands) ? replay : base;
});

/**
 * Today's run, less the files that the change deletes. One may still run here, as a copy that git now ignores. Nor does
 * a file become a test by running to its end, unless it asserts something.
 */
const keptTestsRun = memoizePerProject(async (project): Promise<Run> => {
  const { files, textOf } = await classifiedChange(project);
  const changed = new Map<unknown, ChangedFile>(files.map((file) => [file.path, file]));
  const scripts = new Set(
    outcomesOf(await baseRun(project)).flatMap(({ name, file }) => (name === WHOLE_FILE ? file : [])),
  );
  const isKept = ({ name, file }: TestResult): boolean => {
    const change = changed.get(file);
    if (!change?.after) return !change;
    const { before, after } = change;
    const wasScript = before !== undefined && scripts.has(before.path);
    return name !== WHOLE_FILE || wasScript || ASSERTS.test(textOf(after) ?? "");
  };
  const commands = (await todayRun(project)).commands.map((command) => ({
    ...command,
    tests: command.tests.filter(isKept),
  }));
  return { commands };
});

/** The tests that ran at the base, and don't run today under that name in any file. */
export async function vanishedTests(project: Project): Promise<TestOutcome[]> {
  const tests = outcomesOf(await oldTestsRun(project)).filter(hasRun);
  const [run, { moves, files, textOf }] = [await keptTestsRun(project), await classifiedChange(project)];
  const { outcomes, others } = matchIn(run, tests, moves.today);
  // Parameters may differ from run to run, but a case that failed may also have been swapped for one that passes.
  const exact = tests.some(({ status }) => status === "failed")
    ? matchIn(run, tests, moves.today, true).outcomes
    : [];
  const newNames = new Set(others.filter(hasRun).map(({ name }) => name));
  const changed = new Map(files.map(({ before, after }) => [before?.path, after]));
  // A namesake in another file is no move if the old file still holds the test.
  const hasLeft = ({ file, name }: TestOutcome): boolean =>
    !file || (changed.has(file) && !holdsTitle(textOf(changed.get(file)) ?? "", name));
  return tests.flatMap((test, index) => {
    const today = (test.status === "failed" ? exact : outcomes)[index] as TestOutcome;
    // A test whose file no longer loads has that error as its message.
    return hasRun(today) || (newNames.has(test.name) && hasLeft(test))
      ? []
      : { ...test, line: undefined, status: today.status, message: today.message };
  });
}

function hasRun({ name, status }: TestOutcome): boolean {
  return name !== "" && (status === "passed" || status === "failed");
}

/**
 * How many tests each run had. Where runners name tests, any more that the output counts are a second runner's. Code
 * can print what it likes, so today's are believed only up to the base's.
 */
function countsOf(base: Run, today: Run): Record<"base" | "today", number | undefined> {
  const [then, now] = [unnamedIn(base), unnamedIn(today)];
  const isUncounted = (then ?? now) === undefined && ![base, today].some(hasNames);
  const printed = isUncounted && printedIn(base);
  if (printed) return { base: printed, today: printedIn(today) };
  const believed = hasNames(base) && hasNames(today) ? Math.min(then ?? 0, now ?? 0) : now;
  const total = (run: Run, unnamed: number | undefined): number | undefined =>
    hasNames(run) ? countNamed(run.commands) + (unnamed ?? 0) : unnamed;
  return { base: total(base, then), today: total(today, believed) };
}

function printedIn({ commands }: Run): number | undefined {
  return printedCount(commands.map(({ output }) => output).join("\n"));
}

/** How many more tests the output counts than were named. Undefined if it counts none, or is too costly to read. */
function unnamedIn({ commands }: Run): number | undefined {
  try {
    const counts = commands.flatMap(({ output, tests }) => {
      const { formats, counts } = listTests(output);
      const named = tests.filter(hasRun).reduce((sum, { subtests = 0 }) => sum + 1 + subtests, 0);
      return formats.length > 0 ? Math.max(0, counts.passed + counts.failed - named) : [];
    });
    return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
  } catch (error) {
    if (error instanceof TooCostly) return undefined;
    throw error;
  }
}
