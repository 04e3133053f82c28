import { isDeepStrictEqual } from "node:util";
import { memoize } from "../../../core/lib/memoize.ts";
import type { Base } from "../git/base.ts";
import type { ChangedFile } from "../git/diff.ts";
import type { Repository } from "../git/repository.ts";
import type { Command, CommandRun, CopyOptions, CopyRun, Runs } from "../runs/run.ts";
import { hasNames } from "./outcomes.ts";
import type { Paths } from "./roles.ts";
import { withUnreachedTests } from "./test-steps.ts";

/** A change to a project, and the means of running the project's commands. */
export interface Project {
  repository: Repository;
  base: Base;
  /** The work tree, as it stood before any command ran. */
  tree: string;
  files: readonly ChangedFile[];
  commands: readonly Command[];
  baseCommands: readonly Command[];
  paths?: Paths;
  /** A command picks its tests by what changed, so it may rightly run none. */
  selectsByChange?: boolean;
  runs: Runs;
  /** A fresh run of the base, which takes the place of a kept one. */
  rerunBase?: Run;
}

/** All the commands, run on one tree. */
export type Run = Pick<CopyRun, "commands"> & Partial<CopyRun>;

export const BASE_RUN: CopyOptions = { label: "the base", proveIsolation: true, keepResult: true };

export async function todayRun({ commands, runs }: Project): Promise<Run> {
  const ran: CommandRun[] = [];
  for (const { line, folder } of commands) ran.push(await runs.inWorkTree({ line, folder }));
  return { commands: ran };
}

/** Today's run of one of the base's commands. Undefined if the change has dropped or altered it. */
export async function todayRunOf(project: Project, wanted: Command): Promise<CommandRun | undefined> {
  return (await todayRun(project)).commands.find(({ command }) => areSame([command], [wanted]));
}

export async function baseRun(project: Project): Promise<Run> {
  return project.rerunBase ?? keptBaseRun(project);
}

const keptBaseRun = memoizePerProject(async (project) => {
  const run = await runOn(project, project.base.tree, project.baseCommands, BASE_RUN);
  if (hasNames(run) || !hasNames(await todayRun(project))) return run;
  return withUnreachedTests(project, run, { ...BASE_RUN, label: "the base's tests by themselves" });
});

/** Runs the commands in a copy of `tree`, or reuses today's run if the tree and commands are today's. */
export function runOn(
  project: Project,
  tree: string,
  commands: readonly Command[],
  options: CopyOptions,
): Promise<Run> {
  const isToday = tree === project.tree && areSame(commands, project.commands);
  return isToday ? todayRun(project) : project.runs.inCopy(tree, commands.map(bare), options);
}

export function areSame(one: readonly Command[], other: readonly Command[]): boolean {
  return isDeepStrictEqual(one.map(bare), other.map(bare));
}

/** Memoises a function of a project. The cache key is `runs`, since callers rebuild the `Project` object. */
export function memoizePerProject<Result>(work: (project: Project) => Result): (project: Project) => Result {
  return memoize(work, ({ runs }) => runs);
}

function bare({ line, folder }: Command): Command {
  return { line, folder };
}
