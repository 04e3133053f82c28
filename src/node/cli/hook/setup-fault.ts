// Telling a fault that the agent didn't cause, and can't mend, from one in its work.
import type { Base } from "../../repository/git/base.ts";
import type { CommandRun } from "../../repository/runs/run.ts";
import { withRuns } from "../../repository/runs/with-runs.ts";
import type { Failure } from "../../system/failure.ts";
import { whyNotStarted } from "../../system/not-started.ts";
import { TIMED_OUT, TimedOut } from "../../system/shell.ts";
import type { KeyedCommand } from "../change/gatherer.ts";
import { settingsFor } from "../change/with-change-runs.ts";
import type { Job } from "../check/job.ts";
import type { CheckOutcome } from "../check/outcome.ts";
import { criteriaEdits } from "./base/amend.ts";
import type { HookContext } from "./events.ts";

/** These are about the repository or the project's tools, whatever the change is. */
const SETUP_CODES: readonly string[] = ["no_base", "not_isolated", "no_test_command"];

/** Whether the set-up explains every unmet item that is not left to a person. */
export async function failsBySetup(
  { repository, state }: HookContext,
  job: Job,
  outcome: CheckOutcome,
): Promise<boolean> {
  // The session began in a repository, so it was the agent that broke it.
  if (state.base && !repository) return false;
  const keys = (outcome.setup_faults ?? []).map(({ key }) => key);
  const isExplained = outcome.items.every(
    ({ met, needs_person, setup_fault, outcome, code = "" }) =>
      met ||
      needs_person ||
      setup_fault ||
      SETUP_CODES.includes(code) ||
      (keys.length > 0 && outcome === "could_not_run"),
  );
  if (!isExplained || keys.length === 0 || !job.change || "noBase" in job.change) return isExplained;
  const runs = await runAtBase(job, ({ key }) => keys.includes(key));
  return runs.filter(whyNotStarted).length === keys.length;
}

/**
 * Whether the set-up, and not the change, is why there is no verdict. `job` is absent if the criteria could
 * not be read. The change is blamed if that can't be ruled out against a base.
 */
export async function hasNoVerdictBySetup(
  { repository, folder }: HookContext,
  { job, base, tree }: { job?: Job; base?: Base; tree?: string },
  failure: Failure,
): Promise<boolean> {
  const { message, body } = failure;
  if (!job || body.file !== undefined) {
    return repository && base && tree
      ? (await criteriaEdits(repository, folder, base.tree, tree)).length === 0
      : false;
  }
  if (!(failure instanceof TimedOut))
    return job.server !== undefined && (body.error !== "no_verdict" || message.includes(job.server));
  const runs = await runAtBase(job, ({ line }) => message.startsWith(`\`${line}\``));
  return runs.some(({ exitCode }) => exitCode === TIMED_OUT);
}

/** Runs some of the base's commands on the base. There are none where there is no base. */
async function runAtBase(job: Job, isWanted: (command: KeyedCommand) => boolean): Promise<CommandRun[]> {
  const { change } = job;
  if (!change || "noBase" in change) return [];
  const commands = change.baseCommands.filter(isWanted);
  const { commands: runs } = await withRuns(change.repository, settingsFor(job, change), (runs) =>
    runs.inCopy(change.base.tree, commands, { label: "the base" }),
  );
  return runs;
}
