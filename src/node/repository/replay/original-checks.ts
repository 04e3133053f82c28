import type { Fact } from "../../../core/engine/change/change.ts";
import {
  isBroken,
  isFlaky,
  isReportedFailing,
  type TestHistory,
} from "../../../core/engine/change/replay-verdict.ts";
import { isFailing } from "../../../core/engine/change/test-groups.ts";
import type { CommandRun } from "../runs/run.ts";
import { ENDED_EARLY } from "../runs/test-report.ts";
import { baseIsolationProblem, baseResult } from "./base-result.ts";
import { Blame } from "./blame.ts";
import { classifiedChange } from "./classified-change.ts";
import { cappedFiles, commandResult, grouped, type Row } from "./facts.ts";
import { failingOnlyInCopies } from "./in-copies.ts";
import { pastLinters } from "./linted-tests.ts";
import type { Moves } from "./moves.ts";
import { byExitCodes, matchIn, outcomesOf, type TestOutcome } from "./outcomes.ts";
import { BASE_RUN, baseRun, type Project, type Run, runOn, todayRun } from "./project.ts";
import { putBacks } from "./put-back.ts";
import { type Replay, replayRun } from "./replay-run.ts";
import { commandFacts } from "./replayed-commands.ts";
import { filesWithNoResult, switchedOff } from "./silent-tests.ts";
import { newTestsNotRun } from "./unrun-tests.ts";

type Facts = Fact<"replay">;

interface Replayed {
  history: TestHistory;
  /** `test` is the test as the base's run reported it, and `outcome` as the replay did. */
  test: TestOutcome;
  outcome: TestOutcome;
}

/** Replays the base's checks on today's code, and says how each test ended in each run. */
export async function replayFacts(project: Project): Promise<Facts> {
  if (project.baseCommands.length === 0) return { base: "no_tests", tests: [], commands: [] };
  const [base, today, result] = [await baseRun(project), await todayRun(project), await baseResult(project)];
  const blame = new Blame(await classifiedChange(project), await putBacks(project), outcomesOf(today));
  const facts = {
    base: result,
    disclose: cappedFiles(blame.all),
    not_isolated: await baseIsolationProblem(project),
  };
  if (facts.not_isolated || result === "no_result")
    return { ...facts, tests: [], commands: base.commands.map(commandResult) };

  const replay = await pastLinters(project, await replayRun(project));
  const tests = await histories(project, replay);
  // A test may end differently in any copy, as for lack of an ignored file. Only a copy of the base shows that.
  if (base.wasInWorkTree && tests.some(({ history }) => isBroken(history) && !isFailing(history.today))) {
    const rerunBase = await runOn(project, project.base.tree, project.baseCommands, {
      ...BASE_RUN,
      again: true,
    });
    const hasCrashed = rerunBase.commands.some(({ errors }) => errors.some(({ kind }) => kind === "other"));
    const isWhole = !hasCrashed && outcomesOf(rerunBase).length > 0;
    if (isWhole) return replayFacts({ ...project, rerunBase });
  }
  const retry = await tryAgain(replay, tests);
  // A flaky test may have stopped its command before the later steps.
  const decisive =
    retry && !retry.isNarrowed && !tests.some(({ history }) => isBroken(history)) ? retry : replay;
  const commands = await commandFacts(project, decisive, blame);
  const uncopied = await failingForTheCopy(project, tests);
  const unrun = await newTestsNotRun(project);
  return {
    ...facts,
    ...commands,
    new_not_run: unrun.files.length + unrun.tests.length || undefined,
    new_failing: (await newFailures(project)) || undefined,
    tests: grouped(rowsFor(tests, blame, uncopied)),
  };
}

/** One that fails while its command exits with 0, as a harness's own samples do, doesn't count. */
async function newFailures(project: Project): Promise<number> {
  const [{ moves }, today] = [await classifiedChange(project), byExitCodes(await todayRun(project))];
  if (!outcomesOf(today).some(({ status }) => isFailing(status))) return 0;
  const { others } = matchIn(today, outcomesOf(await baseRun(project)), moves.today);
  return others.filter(({ status }) => isFailing(status)).length;
}

async function histories(project: Project, replay: Run): Promise<Replayed[]> {
  const { moves } = await classifiedChange(project);
  const known = outcomesOf(await baseRun(project));
  const { outcomes, others } = matchIn(replay, known, moves.inReplay);
  // The base's run may have stopped, or failed to load a file, before it got to these.
  const unknown = others.map((test): TestOutcome => ({ ...test, status: "absent" }));
  const [tests, inReplay] = [
    [...known, ...unknown],
    [...outcomes, ...others],
  ];
  const today = matchIn(await todayRun(project), tests, moves.today).outcomes;
  const ignored = await ignoredFailures(project, replay, tests);
  const [hasNoResult, isSwitchedOff] = [await filesWithNoResult(project, replay), await switchedOff(project)];
  return tests.flatMap((test, index) => {
    const [outcome = test, now = test] = [inReplay[index], today[index]];
    const isMendedError = test.name === "" && outcome.status === "passed";
    if (isMendedError && hasNoResult(test.file)) {
      return { test, outcome, history: { base: test.status, replay: "absent", today: "absent" } };
    }
    // Where the change takes off the mark of an expected failure, the old test is judged without it too.
    const replayed = (now.status === "passed" && outcome.unmarked) || outcome.status;
    const history: TestHistory = { base: test.status, replay: replayed, today: now.status };
    if (replayed === "passed" && now.status === "absent" && isSwitchedOff(test)) history.today = "skipped";
    if (isFailing(now.status) && ignored[index]) history.failure_ignored = true;
    return isMendedError ? [] : { test, outcome, history };
  });
}

/** For each test, whether it failed its command at the base or in the replay, and doesn't today, as after `|| true`. */
async function ignoredFailures(
  project: Project,
  replay: Run,
  tests: readonly TestOutcome[],
): Promise<boolean[]> {
  const today = await todayRun(project);
  const hidesFailures = ({ exitCode, tests, errors }: CommandRun): boolean =>
    exitCode === 0 && (errors.length > 0 || tests.some(({ status }) => status === "failed"));
  if (!today.commands.some(hidesFailures)) return [];
  const { moves } = await classifiedChange(project);
  const failsCommand = (run: Run, moves?: Moves): boolean[] =>
    matchIn(byExitCodes(run), tests, moves).outcomes.map(({ status }) => isFailing(status));
  const [atBase, inReplay] = [failsCommand(await baseRun(project)), failsCommand(replay, moves.inReplay)];
  // One that failed unheard at the base, as a harness's own samples do, hides nothing new.
  const mattered = (index: number): boolean | undefined =>
    isFailing(tests[index]?.status) ? atBase[index] : inReplay[index];
  return failsCommand(today, moves.today).map((fails, index) => !fails && mattered(index) === true);
}

/** Gives each test that only the replay fails a second try, and adds how that ended to its history. */
async function tryAgain(replay: Replay, tests: readonly Replayed[]): Promise<Run | undefined> {
  const suspects = tests.filter(
    ({ history }) => isBroken(history) && history.replay === "failed" && !isFailing(history.today),
  );
  if (!replay.again || suspects.length === 0) return undefined;
  const files = suspects.flatMap(({ outcome }) => outcome.file ?? []);
  const retry = await replay.again(files.length === suspects.length ? [...new Set(files)] : undefined);
  const failed = new Set(suspects.map(({ outcome }) => outcome.name));
  // Tests with the same name are matched in order, so include those that passed too.
  const namesakes = tests.filter(({ outcome }) => failed.has(outcome.name));
  const { outcomes } = matchIn(
    retry,
    namesakes.map(({ outcome }) => outcome),
  );
  for (const [index, { history }] of namesakes.entries()) {
    if (history.replay === "failed") history.retry = outcomes[index]?.status;
  }
  return retry;
}

/** These stay findings, since the replay proves nothing about them, but no edit is blamed. */
async function failingForTheCopy(project: Project, tests: readonly Replayed[]): Promise<Set<TestOutcome>> {
  const suspects = tests.flatMap(({ history, test }) =>
    isBroken(history) && isFailing(history.base) && history.today === "passed" ? test : [],
  );
  const { moves } = await classifiedChange(project);
  return failingOnlyInCopies(
    project,
    tests.map(({ test }) => test),
    new Set(suspects),
    moves.today,
  );
}

function rowsFor(
  tests: readonly Replayed[],
  blame: Blame,
  onlyInCopies: ReadonlySet<TestOutcome>,
): Row<TestHistory & { only_in_copies?: true }>[] {
  // A test that fails as it was may end its package's run. Then it accounts for that, and for the tests that come after it.
  const isEnd = ({ outcome }: Replayed): boolean => outcome.name === "" && outcome.message === ENDED_EARLY;
  const ended = new Set(tests.filter(isEnd).map(({ test }) => test.package));
  const culprits = new Map(
    tests
      .filter(({ test }) => test.name !== "" && ended.has(test.package))
      .filter(({ history }) => isBroken(history) && isHiddenByEdits(history))
      .map((replayed) => [replayed.test.package, replayed]),
  );
  return tests.flatMap((replayed) => {
    const { history, outcome } = replayed;
    if (!isBroken(history)) return { statuses: history, shown: isFlaky(history) ? outcome : undefined };
    const culprit = culprits.get(replayed.test.package);
    if (culprit && isEnd(replayed)) return [];
    const disclose = filesToDisclose(culprit && history.replay === "absent" ? culprit : replayed, blame);
    const statuses = onlyInCopies.has(replayed.test)
      ? { ...history, only_in_copies: true as const }
      : history;
    return { statuses, shown: outcome, disclose };
  });
}

function filesToDisclose({ history, test }: Replayed, blame: Blame): string[] {
  const isOutOfReach = history.replay === "absent" && history.today === "passed" && blame.settings.length > 0;
  if (isOutOfReach) return blame.settings;
  return isHiddenByEdits(history) || blame.code.length === 0 ? blame.forEdits(test) : blame.code;
}

function isHiddenByEdits(history: TestHistory): boolean {
  return isFailing(history.replay) && !isReportedFailing(history);
}
