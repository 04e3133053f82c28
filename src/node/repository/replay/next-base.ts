import type { Fact } from "../../../core/engine/change/change.ts";
import { isBroken } from "../../../core/engine/change/replay-verdict.ts";
import { classifiedChange } from "./classified-change.ts";
import { hidesChecks } from "./hidden-checks.ts";
import { areSame, BASE_RUN, baseRun, type Project, todayRun } from "./project.ts";

/**
 * Keeps today's run for a later check whose base is today's tree, which then needn't run it again. That check
 * proves no isolation, so this one's proof must still hold: the commands and their settings are the base's.
 */
export async function keepForNextBase(project: Project, replay: Fact<"replay">): Promise<void> {
  const { base, tree, commands, baseCommands, runs } = project;
  if (tree === base.tree || !areSame(commands, baseCommands) || replay.tests.some(isBroken)) return;
  // A failure may have ended the run before its last tests.
  if ((await todayRun(project)).commands.some(({ exitCode }) => exitCode !== 0)) return;
  const { notIsolated, installedCopies } = await baseRun(project);
  const { files } = await classifiedChange(project);
  const altersSettings = files.some(({ role }) => role === "setting" || role === "manifest");
  if (notIsolated || installedCopies || altersSettings || (await hidesChecks(project))) return;
  await runs.keepWorkTreeRuns(tree, commands, BASE_RUN);
}
