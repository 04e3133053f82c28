import { posix } from "node:path";
import { readFileAt } from "../git/trees.ts";
import type { Command, CommandRun, CopyOptions } from "../runs/run.ts";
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
    base.commands.map((run) =>
      run.exitCode !== 0 && run.runners.length === 0 ? runnerSteps(project, run) : [],
    ),
  );
  if (steps.flat().length === 0) return base;
  // The other commands run again too: one may build what the tests need, and all must prove their isolation.
  const standIns = base.commands.map(({ command }, at) => (steps[at]?.length ? steps[at] : [command]));
  const alone = await project.runs.inCopy(project.base.tree, standIns.flat(), options);
  const remaining = [...alone.commands];
  const commands = base.commands.map((run, at) => {
    const reports = remaining.splice(0, standIns[at]?.length);
    if (!steps[at]?.length) return run;
    return {
      ...run,
      runners: reports.flatMap(({ runners }) => runners),
      tests: reports.flatMap(({ tests }) => tests),
      errors: [run, ...reports].flatMap(({ errors }) => errors),
    };
  });
  return { ...base, commands, notIsolated: alone.notIsolated };
}

/** The steps of a command that start a test runner, if some other step comes before them. */
async function runnerSteps({ repository, base }: Project, { command }: CommandRun): Promise<Command[]> {
  const manifest = posix.join(command.folder, "package.json");
  const text = (await readFileAt(repository, base.tree, manifest))?.toString() ?? "";
  const files = { settings: [manifest], read: (path: string): string => (path === manifest ? text : "") };
  const all = stepsOf([command], files);
  const callsOf = (step: Command): Command[] => stepsOf([step], files).slice(1);
  const isRunner = (step: Command): boolean =>
    STARTS_RUNNER.test(step.line) && !RUNS_NOTHING.test(step.line) && callsOf(step).length === 0;
  const [steps, runners] = [all.filter((step) => callsOf(step).length === 0), all.filter(isRunner)];
  // By itself, a runner would lack the folder, variables or arguments that it is given, and might run other tests.
  const shapesRunner = (step: Command): boolean =>
    CHANGES_SHELL.test(step.line) || (callsOf(step).some(isRunner) && !PLAIN_CALL.test(step.line));
  if (runners.length === steps.length || all.some(shapesRunner)) return [];
  return runners.map(({ line }) => ({ line: WITH_INSTALLED_PROGRAMS + line.trim(), folder: command.folder }));
}
