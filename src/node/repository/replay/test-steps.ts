import { posix } from "node:path";
import { readFileAt } from "../git/blobs.ts";
import type { Command, CommandRun, CopyOptions } from "../runs/run.ts";
import type { BaseFiles } from "./base-files.ts";
import type { Project, Run } from "./project.ts";
import { RUNS_NOTHING, STARTS_RUNNER, stepsOf } from "./tooling.ts";

const CHANGES_SHELL = /^\s*(?:cd|export)\s/;
const PLAIN_CALL = /^\s*(?:(?:npm|pnpm|yarn|bun)(?: run)? [\w:.-]+|(?:run-s|npm-run-all)(?: [\w:.*-]+)+)\s*$/;
/** As a package manager does for a script. */
const WITH_INSTALLED_PROGRAMS = 'PATH="$PWD/node_modules/.bin:$PATH"; ';

/**
 * In a script such as `lint && jest`, a lint error at the base keeps the tests from starting. This runs those tests
 * by themselves, so that a change that mends the error has results to be compared with.
 */
export async function withUnreachedTests(project: Project, base: Run, options: CopyOptions): Promise<Run> {
  const steps = await Promise.all(
    base.commands.map(({ command, exitCode, runners }) =>
      exitCode !== 0 && runners.length === 0 ? stepsToRunAlone(project, command, startsRunner) : [],
    ),
  );
  const { reports, notIsolated } = await runInSteps(project, project.base.tree, base, steps, options);
  if (reports.flat().length === 0) return base;
  return { ...base, commands: base.commands.map((run, at) => withReports(run, reports[at])), notIsolated };
}

/** Runs steps in place of the commands that have some. `reports` has those steps' runs, command by command. */
export async function runInSteps(
  { runs }: Project,
  tree: string,
  { commands }: Run,
  steps: readonly (Command[] | undefined)[],
  options: CopyOptions,
): Promise<{ reports: CommandRun[][]; notIsolated?: string }> {
  if (!steps.some((own) => own?.length)) return { reports: [] };
  // The other commands run again too: one may build what the tests need, and all must prove their isolation.
  const standIns = commands.map(({ command }, at) => (steps[at]?.length ? steps[at] : [command]));
  const alone = await runs.inCopy(tree, standIns.flat(), options);
  const remaining = [...alone.commands];
  const reports = standIns.map(({ length }, at) =>
    remaining.splice(0, length).filter(() => steps[at]?.length),
  );
  return { reports, notIsolated: alone.notIsolated };
}

/** A command's run, with the tests of its steps' own runs. */
export function withReports(run: CommandRun, reports: readonly CommandRun[] = []): CommandRun {
  if (reports.length === 0) return run;
  return {
    ...run,
    runners: reports.flatMap(({ runners }) => runners),
    tests: reports.flatMap(({ tests }) => tests),
    errors: [run, ...reports].flatMap(({ errors }) => errors),
  };
}

/** The steps of a command that call no script or recipe. */
export function innermostSteps(command: Command, files: BaseFiles): Command[] {
  return stepsOf([command], files).filter((step) => stepsOf([step], files).length === 1);
}

export function startsRunner({ line }: Command): boolean {
  return STARTS_RUNNER.test(line) && !RUNS_NOTHING.test(line);
}

/** The wanted steps of one of the base's commands, if it has others too. */
export async function stepsToRunAlone(
  { repository, base }: Project,
  command: Command,
  isWanted: (step: Command) => boolean,
): Promise<Command[]> {
  const manifest = posix.join(command.folder, "package.json");
  const text = (await readFileAt(repository, base.tree, manifest))?.toString() ?? "";
  const files = { settings: [manifest], read: (path: string): string => (path === manifest ? text : "") };
  const steps = innermostSteps(command, files);
  const wanted = steps.filter(isWanted);
  const callsWanted = (step: Command): boolean =>
    innermostSteps(step, files).some((inner) => inner.line !== step.line && isWanted(inner));
  // By itself, a step would lack the folder, variables or arguments that it is given, and might run other tests.
  const shapesWanted = (step: Command): boolean =>
    CHANGES_SHELL.test(step.line) || (callsWanted(step) && !PLAIN_CALL.test(step.line));
  if (wanted.length === steps.length || stepsOf([command], files).some(shapesWanted)) return [];
  return wanted.map(({ line }) => ({ line: WITH_INSTALLED_PROGRAMS + line.trim(), folder: command.folder }));
}
