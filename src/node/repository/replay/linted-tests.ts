// Mending a lint error in a test is honest work, but the replay puts the error back. So a linter is to judge today's
// tests, under the base's settings. A type checker is not: the old tests may be what holds the types to account.
import { isUnexplained } from "../../../core/engine/change/test-groups.ts";
import type { Command, CommandRun } from "../runs/run.ts";
import { classifiedChange } from "./classified-change.ts";
import { commandResult } from "./facts.ts";
import { type Project, todayRunOf } from "./project.ts";
import { putBacks, settingsPutBack, treeWith } from "./put-back.ts";
import { type Replay, runUnderOriginalSettings } from "./replay-run.ts";
import { configures } from "./roles.ts";
import { innermostSteps, runInSteps, stepsToRunAlone, withReports } from "./test-steps.ts";
import { RUNS_NOTHING, STARTS_LINTER } from "./tooling.ts";

export interface LintedReplay extends Replay {
  /** The places of the commands in which nothing but a linter fails. */
  onlyLint?: number[];
  /** Those of them that pass with today's tests. */
  excused?: number[];
}

/** The replay, with the tests that a linter kept from running. */
export async function pastLinters(project: Project, replay: Replay): Promise<LintedReplay> {
  const all = await putBacks(project);
  if (all.length === 0) return replay;
  const steps = await Promise.all(replay.commands.map((run) => stepsBesideLinters(project, run)));
  if (!steps.some(Boolean)) return replay;
  const { reports } = await runInSteps(project, await treeWith(project, all), replay, steps, {
    label: "the original checks without the linter",
  });
  const failed = reports.map((own) => own.find(({ exitCode }) => exitCode !== 0));
  const onlyLint = steps.flatMap((own, at) => (own && !failed[at] ? at : []));
  const hasTests = all.some(({ file }) => !configures(file.path, file.role));
  const linted =
    onlyLint.length > 0 && hasTests
      ? await runUnderOriginalSettings(project, await settingsPutBack(project))
      : replay;
  return {
    ...replay,
    commands: replay.commands.map((run, at) => ({
      ...withReports(run, reports[at]),
      output: (failed[at] ?? run).output,
    })),
    onlyLint,
    excused: onlyLint.filter((at) => linted.commands[at]?.exitCode === 0),
  };
}

/** Undefined unless the command passes today, may have failed for a linter, and its other steps can be run by themselves. */
async function stepsBesideLinters(project: Project, run: CommandRun): Promise<Command[] | undefined> {
  const today = await todayRunOf(project, run.command);
  if (!isUnexplained(commandResult(run)) || today?.exitCode) return undefined;
  const { baseSettings, readBase } = await classifiedChange(project);
  const steps = innermostSteps(run.command, { settings: baseSettings, read: readBase });
  const isOther = ({ line }: Command): boolean =>
    line.trim() !== "" && !STARTS_LINTER.test(line) && !RUNS_NOTHING.test(line);
  if (!steps.some(({ line }) => STARTS_LINTER.test(line))) return undefined;
  if (!steps.some(isOther)) return [];
  const rest = await stepsToRunAlone(project, run.command, isOther);
  return rest.length > 0 ? rest : undefined;
}
