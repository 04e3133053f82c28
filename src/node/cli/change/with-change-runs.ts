import { fromTop } from "../../../core/engine/change/glob.ts";
import { baseVariables } from "../../repository/copy/shown-change.ts";
import { renamesAmong } from "../../repository/replay/moves.ts";
import type { RunSettings } from "../../repository/runs/run.ts";
import { withRuns } from "../../repository/runs/with-runs.ts";
import type { Shell } from "../../system/shell.ts";
import type { Job } from "../check/job.ts";
import type { RunObserver, Tools } from "../check/with-commands.ts";
import type { KnownChange } from "./change-job.ts";
import { folderIn } from "./comparison.ts";
import { gatherChange } from "./gather-change.ts";
import { rolesFor } from "./paths.ts";

/** Today's commands go through `runs` too, so that their tests' names are known without running them again. */
export function withChangeRuns<Result>(
  job: Job,
  known: KnownChange,
  observer: RunObserver,
  work: (tools: Tools) => Promise<Result>,
): Promise<Result> {
  const { repository } = known;
  return withRuns(repository, { ...settingsFor(job, known), ...observer }, (runs) => {
    const asked = new Set<string>();
    job.testFiles = new Set();
    const shell: Shell = async (written, path) => {
      const folder = folderIn(repository, path);
      // `runs` caches by command line. Pad a repeated command with spaces, so that it really runs again.
      let line = written;
      while (asked.has(`${folder}\0${line}`)) line += " ";
      asked.add(`${folder}\0${line}`);
      const run = await runs.inWorkTree({ line, folder });
      for (const { file } of run.tests) if (file) job.testFiles?.add(file);
      observer.onRun?.(run);
      return run;
    };
    return work({ shell, runs, gatherChange: (evidence) => gatherChange(known, evidence, runs) });
  });
}

export function settingsFor({ wanted, variables }: Job, known: KnownChange): RunSettings {
  const { base, tree, config, folder, selectsByChange } = known;
  const roleOf = rolesFor(known);
  const outputs = known.evidenceFiles.flatMap(({ path, isOutput }) => (isOutput ? path : []));
  const shownChange = selectsByChange && base.commit ? { commit: base.commit, tree } : undefined;
  return {
    timeoutMs: wanted.timeoutMs,
    keep: (config.keep ?? []).map((glob) => fromTop(glob, folder)),
    outputs,
    trustIsolation: config.trust_isolation === true,
    baseTree: base.tree,
    moves: renamesAmong(known.files),
    isTestOrSetting: (path) => ["test", "setting"].includes(roleOf(path)),
    variables: shownChange ? { ...variables, ...baseVariables(shownChange.commit) } : variables,
    shownChange,
  };
}
