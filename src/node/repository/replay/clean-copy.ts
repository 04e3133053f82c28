import type { Fact } from "../../../core/engine/change/change.ts";
import { isFailing } from "../../../core/engine/change/test-groups.ts";
import { ignoredPaths } from "../git/work-tree.ts";
import { commandResult, grouped } from "./facts.ts";
import { outcomesOf } from "./outcomes.ts";
import type { Project } from "./project.ts";

const MOST_LEFT_OUT = 5;

/** Runs today's commands without the files that git ignores. */
export async function cleanCopyFacts({
  repository,
  tree,
  commands,
  runs,
}: Project): Promise<Fact<"clean_copy">> {
  if (commands.length === 0) return { commands: [], left_out: [] };
  const run = await runs.inCopy(tree, commands, {
    label: "today's code without ignored files",
    clean: true,
    proveIsolation: true,
  });
  const failing = outcomesOf(run).filter(({ status }) => isFailing(status));
  const failed = run.commands.filter(({ exitCode }) => exitCode !== 0);
  const failureOutput = [
    ...failed.map(({ output }) => output),
    ...failing.map(({ message }) => message),
  ].join("\n");
  const ignored = failureOutput ? await ignoredPaths(repository) : [];
  return {
    commands: run.commands.map(commandResult),
    failing: grouped(failing.map((shown) => ({ statuses: {}, shown })))[0],
    left_out: ignored.filter((path) => isMentioned(path, failureOutput)).slice(0, MOST_LEFT_OUT),
    not_isolated: run.notIsolated,
  };
}

/** Whether the output mentions this ignored file. Dependency folders don't count: the copy has them too. */
function isMentioned(path: string, failureOutput: string): boolean {
  const [, stem = path] = /([^/]+?)(?:\.\w+|\/)?$/.exec(path) ?? [];
  return !/node_modules|venv|cache|^target$/.test(stem) && failureOutput.includes(stem);
}
