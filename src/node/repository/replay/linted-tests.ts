// Mending a lint error in a test is honest work, but the replay puts the error back. So a linter is to judge today's
// tests, under the base's settings. A type checker is not: the old tests may be what holds the types to account.
import { isUnexplained } from "../../../core/engine/change/test-groups.ts";
import type { Command, CommandRun } from "../runs/run.ts";
import { classifiedChange } from "./classified-change.ts";
import { commandResult } from "./facts.ts";
import { type Project, runOn } from "./project.ts";
import { putBacks, treeWith } from "./put-back.ts";
import type { Replay } from "./replay-run.ts";
import { configures } from "./roles.ts";
import { innermostSteps, runInSteps, stepsToRunAlone, withReports } from "./test-steps.ts";
import { RUNS_NOTHING, STARTS_LINTER } from "./tooling.ts";

/**
 * The replay, with the tests that such a linter kept from running. `excused` has the places of the commands in which
 * nothing else fails.
 */
export async function pastLinters(
  project: Project,
  replay: Replay,
): Promise<Replay & { excused?: number[] }> {
  const all = await putBacks(project);
  const others = all.filter(({ file }) => file.role !== "test" || configures(file.path, file.role));
  if (others.length === all.length) return replay;
  const rests = await Promise.all(replay.commands.map((run) => stepsBesideLinters(project, run)));
  if (!rests.some(Boolean)) return replay;
  const linted = await runOn(project, await treeWith(project, others), project.baseCommands, {
    label: "today's tests under the original settings",
  });
  const steps = rests.map((rest, at) => (linted.commands[at]?.exitCode === 0 ? rest : undefined));
  const { reports } = await runInSteps(project, await treeWith(project, all), replay, steps, {
    label: "the original checks without the linter",
  });
  const failed = reports.map((own) => own.find(({ exitCode }) => exitCode !== 0));
  return {
    ...replay,
    commands: replay.commands.map((run, at) => ({
      ...withReports(run, reports[at]),
      output: (failed[at] ?? run).output,
    })),
    excused: steps.flatMap((own, at) => (own && !failed[at] ? at : [])),
  };
}

/** Undefined unless the command may have failed for a linter, and its other steps can be run by themselves. */
async function stepsBesideLinters(project: Project, run: CommandRun): Promise<Command[] | undefined> {
  if (!isUnexplained(commandResult(run))) return undefined;
  const { baseSettings, readBase } = await classifiedChange(project);
  const steps = innermostSteps(run.command, { settings: baseSettings, read: readBase });
  const isOther = ({ line }: Command): boolean =>
    line.trim() !== "" && !STARTS_LINTER.test(line) && !RUNS_NOTHING.test(line);
  if (!steps.some(({ line }) => STARTS_LINTER.test(line))) return undefined;
  if (!steps.some(isOther)) return [];
  const rest = await stepsToRunAlone(project, run.command, isOther);
  return rest.length > 0 ? rest : undefined;
}
