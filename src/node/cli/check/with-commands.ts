import type { JsonObject } from "../../../core/lib/json.ts";
import type { NoBase } from "../../repository/git/base.ts";
import type { CommandRun, Runs } from "../../repository/runs/run.ts";
import type { Shell } from "../../system/shell.ts";
import type { GatheredChange } from "../change/gather-change.ts";
import { mayBeTied } from "../criteria/in-spec.ts";
import type { Job } from "./job.ts";

/** For a caller that follows a check while it runs. */
export interface RunObserver {
  /** Stops the commands and removes the scratch copies. The check then has no verdict. */
  signal?: AbortSignal;
  /** Gets a line as each run in a scratch copy starts. */
  onProgress?(line: string): void;
  /** Gets each run in the work tree, with its tests' names, where there is a base. */
  onRun?(run: CommandRun): void;
}

export interface Tools {
  /** Absent where there is nothing to run. */
  shell?: Shell;
  /** Runs commands in the work tree or in scratch copies. Present only if there is a base. */
  runs?: Runs;
  /** With no base: the runs of `shell` so far, with test names. Filled only if a spec may need tests. */
  ran?: CommandRun[];
  /** Absent where there is no change to judge. Call it after the work tree's commands have run. */
  gatherChange?(evidence: JsonObject): Promise<GatheredChange>;
}

/** Calls `work` with the tools to gather evidence. Background processes are stopped when it ends. */
export async function withCommands<Result>(
  job: Job,
  observer: RunObserver,
  work: (tools: Tools) => Promise<Result>,
): Promise<Result> {
  const { change } = job;
  if (change && "base" in change) {
    return (await import("../change/with-change-runs.ts")).withChangeRuns(job, change, observer, work);
  }
  const tools: Tools = { gatherChange: change && (async () => withNoBase(change)) };
  if (!hasCommands(job)) return work(tools);
  const { newRunId, withShell } = await import("../../system/shell.ts");
  const variables = { ...process.env, ...job.variables, NODCHECK_RUN_ID: newRunId() };
  const naming = job.criteria.some(mayBeTied) && (await import("../../repository/runs/in-place.ts"));
  return withShell((plain) => {
    const ran: CommandRun[] = [];
    const shell = naming ? naming.namingTests(plain, ran) : plain;
    return work({
      ...tools,
      ran,
      shell: (line, folder, timeoutMs) => shell(line, folder, timeoutMs, { variables }),
    });
  }, observer);
}

export function hasCommands({ wanted }: Job): boolean {
  return [...wanted.origins.values()].some(({ kind }) => kind === "run");
}

function withNoBase({ noBase: cause, message, mend: command }: NoBase): GatheredChange {
  return { change: { no_base: { cause, message, command } }, notes: async () => [] };
}
