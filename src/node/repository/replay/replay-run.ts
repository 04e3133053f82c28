import { posix } from "node:path";
import { isUnexplained } from "../../../core/engine/change/test-groups.ts";
import { testKey } from "../runs/run.ts";
import { classifiedChange } from "./classified-change.ts";
import { commandResult } from "./facts.ts";
import { hidesChecks } from "./hidden-checks.ts";
import { newImportRoots } from "./other-moves.ts";
import { outcomesOf } from "./outcomes.ts";
import { areSame, baseRun, type Project, type Run, runOn, todayRun } from "./project.ts";
import { type PutBack, putBacks, treeWith } from "./put-back.ts";
import { filesToReplay } from "./selection.ts";

const LABEL = "the original checks on today's code";

export interface Replay extends Run {
  /** Reruns these test files, or all of them. Absent if the replay only reused today's run. */
  again?(files?: readonly string[]): Promise<Run>;
}

/** Runs the base's tests and settings on today's code, reusing earlier results wherever that is safe. */
export async function replayRun(project: Project): Promise<Replay> {
  const [files, today] = [await putBacks(project), await todayRun(project)];
  const hasHiddenChecks = await hidesChecks(project);
  if (files.length === 0 && !hasHiddenChecks && areSame(project.commands, project.baseCommands)) return today;
  const tree = await treeWith(project, files);
  const importRoots = newImportRoots((await classifiedChange(project)).files);
  const run = (files?: readonly string[], again?: boolean): Promise<Run> =>
    project.runs.inCopy(tree, project.baseCommands, {
      label: again ? `${LABEL} again` : LABEL,
      select: files && { files },
      again,
      importRoots,
    });
  const again = (files?: readonly string[]): Promise<Run> => run(files, true);
  if (tree === project.base.tree && tree !== project.tree) return { ...(await baseRun(project)), again };
  const selected = hasHiddenChecks ? undefined : await filesToReplay(project);
  if (selected?.length === 0)
    return faultsOneOf(files, today) ? { ...(await run()), again } : withoutAddedTests(project, today);
  const replay = await run(selected);
  if (!replay.isNarrowed) return { ...replay, again };
  // A subset of the tests can fail where the whole suite passes, as with a coverage threshold.
  if (replay.commands.map(commandResult).some(isUnexplained)) return { ...(await run()), again };
  return { ...withTodaysResults(replay, await withoutAddedTests(project, today), selected ?? []), again };
}

/** Runs the base's commands on today's tests, with only `settings` put back. */
export async function runUnderOriginalSettings(project: Project, settings: readonly PutBack[]): Promise<Run> {
  const label = "today's tests under the original settings";
  const tree = await treeWith(project, settings);
  // Today's run can't stand in for it if it may have read a setting that git doesn't show.
  return (await hidesChecks(project))
    ? project.runs.inCopy(tree, project.baseCommands, { label })
    : runOn(project, tree, project.baseCommands, { label });
}

/** Whether a command may fail only for a file that the replay takes away, as a type checker may for a new test. */
function faultsOneOf(files: readonly PutBack[], { commands }: Run): boolean {
  return commands.some(
    (command) =>
      isUnexplained(commandResult(command)) &&
      files.some(({ file }) => command.output.includes(posix.basename(file.path))),
  );
}

async function withoutAddedTests(project: Project, { commands }: Run): Promise<Run> {
  const gone = new Set<string | undefined>((await putBacks(project)).map(({ file }) => file.path));
  // A command's exit code still counts the tests left out, so their failures stay to explain it.
  const stays = ({ file, status }: { file?: string; status: string }): boolean =>
    !gone.has(file) || status === "failed";
  return { commands: commands.map((command) => ({ ...command, tests: command.tests.filter(stays) })) };
}

/** A narrowed run, with today's results for the files that it left out. */
function withTodaysResults(narrowed: Run, today: Run, selected: readonly string[]): Run {
  const outcomes = outcomesOf(narrowed);
  const whole = new Set([...selected, ...outcomes.filter(({ name }) => name === "").map(({ file }) => file)]);
  // A runner that finds none of the selected tests runs a single other one, and not the rest of its file.
  const ran = new Set(narrowed.commands.flatMap(({ tests }) => tests.map(testKey)));
  const commands = narrowed.commands.map((command, index) => {
    const others =
      today.commands[index]?.tests.filter((test) => !whole.has(test.file) && !ran.has(testKey(test))) ?? [];
    return { ...command, tests: [...command.tests, ...others] };
  });
  return { commands };
}
