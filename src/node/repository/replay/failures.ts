import type { Fact } from "../../../core/engine/change/change.ts";
import { isFailing, type TestStatus } from "../../../core/engine/change/test-groups.ts";
import type { Command, CommandRun } from "../runs/run.ts";
import { classifiedChange } from "./classified-change.ts";
import { earlyStop } from "./early-stop.ts";
import { cappedFiles, commandResult, grouped, type Row, runsTests } from "./facts.ts";
import { failingAtBaseForTheCopy, todayInCopy } from "./in-copies.ts";
import { Moves, renamesAmong } from "./moves.ts";
import { matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { baseRun, type Project, type Run, todayRun } from "./project.ts";
import { replacedPackages } from "./replaced-packages.ts";

type FailureRow = Row<{ base: TestStatus; today: TestStatus; only_in_copies?: true }>;

/** How the tests that fail now ended at the base, which is run only if some do. */
export async function failureFacts(project: Project): Promise<Fact<"failures">> {
  const today = await todayRun(project);
  const tests = outcomesOf(today);
  // A runner that found no tests has shown nothing.
  const commands = today.commands.filter(
    (run) => runsTests(run) && (run.runners.length === 0 || tests.length > 0),
  );
  const isGreen =
    commands.every(({ exitCode }) => exitCode === 0) && !tests.some(({ status }) => isFailing(status));
  if (isGreen) return { tests: [], commands: commands.map(commandResult) };

  const [base, change] = [await baseRun(project), await classifiedChange(project)];
  const outcomes = await outcomesAtBase(project, tests);
  const uncompared = await failingAtBaseForTheCopy(project, tests, differingMessages(tests, outcomes));
  const rows = tests.map(
    (test, index): FailureRow =>
      uncompared.has(test)
        ? { statuses: { base: "absent", today: test.status, only_in_copies: true }, shown: test }
        : rowFor(test, outcomes[index]),
  );
  const facts: Fact<"failures">["commands"] = [];
  for (const run of commands) {
    const then = runOf(run.command, base);
    // If the command passed at the base, any failure is new, so an early stop doesn't matter.
    let stopped = then?.exitCode === 0 ? undefined : earlyStop(project, change, run, then);
    // New settings may leave tests out on purpose. Then a copy, where runners go on after a failure, lacks them too.
    const altersSettings = change.files.some(({ role }) => role === "setting" || role === "manifest");
    if (stopped && altersSettings && !earlyStop(project, change, run)) {
      const copy = await todayInCopy(project);
      const whole = runOf(run.command, copy);
      if (whole?.tests.length && whole.errors.length === 0) stopped = earlyStop(project, change, run, whole);
    }
    facts.push({ ...commandResult(run), base_exit_code: then?.exitCode, stopped_early: stopped });
  }
  const replaced = await replacedPackages(project);
  return {
    tests: grouped(rows.filter(({ statuses }) => isFailing(statuses.today))),
    commands: facts,
    not_isolated: base.notIsolated,
    replaced_packages: cappedFiles(replaced),
  };
}

/** The tests that failed at the base too, but with another message. A new fault may hide in one. */
export async function failingDifferently(project: Project): Promise<TestOutcome[]> {
  const tests = outcomesOf(await todayRun(project));
  if (!tests.some(({ status }) => isFailing(status))) return [];
  return [...differingMessages(tests, await outcomesAtBase(project, tests)).keys()];
}

async function outcomesAtBase(project: Project, tests: readonly TestOutcome[]): Promise<TestOutcome[]> {
  const renames = renamesAmong(project.files).map(({ from, to }) => ({ from: to, to: from }));
  return matchIn(await baseRun(project), tests, new Moves(renames), true).outcomes;
}

/** From each test that fails in both runs, but not alike, to its message at the base. */
function differingMessages(
  tests: readonly TestOutcome[],
  atBase: readonly TestOutcome[],
): Map<TestOutcome, string | undefined> {
  return new Map(
    tests.flatMap((test, index) => {
      const { status, message } = atBase[index] as TestOutcome;
      return isFailing(status) && status === test.status && message !== test.message ? [[test, message]] : [];
    }),
  );
}

/** Where more subtests fail than at the base, the row stands for a new one of those, and not for their test. */
function rowFor(test: TestOutcome, then: TestOutcome | undefined): FailureRow {
  const hasMore = then?.status === "failed" && (test.failedSubtests ?? 0) > (then.failedSubtests ?? 1);
  return {
    statuses: { base: then && !hasMore ? then.status : "absent", today: test.status },
    shown: hasMore
      ? { ...test, name: `${test.name} (a subtest)`, message: undefined, line: undefined }
      : test,
  };
}

function runOf({ line, folder }: Command, { commands }: Run): CommandRun | undefined {
  return commands.find(({ command }) => command.line === line && command.folder === folder);
}
