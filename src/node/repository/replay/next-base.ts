import type { Fact } from "../../../core/engine/change/change.ts";
import { isBroken } from "../../../core/engine/change/replay-verdict.ts";
import { hidesChecks } from "./hidden-checks.ts";
import { areSame, BASE_RUN, baseRun, type Project } from "./project.ts";
import { putBacks } from "./put-back.ts";

/**
 * Keeps today's run for a later check whose base is today's tree, which then needn't run it again. That check
 * proves no isolation, so this one's proof must still hold: the commands and their settings are the base's.
 */
export async function keepForNextBase(project: Project, replay: Fact<"replay">): Promise<void> {
  const { base, tree, commands, baseCommands, runs } = project;
  if (tree === base.tree || !areSame(commands, baseCommands) || replay.tests.some(isBroken)) return;
  const { notIsolated, installedCopies } = await baseRun(project);
  const altersSettings = (await putBacks(project)).some(({ file }) =>
    ["setting", "manifest"].includes(file.role),
  );
  if (notIsolated || installedCopies || altersSettings || (await hidesChecks(project))) return;
  await runs.keepWorkTreeRuns(tree, commands, BASE_RUN);
}
