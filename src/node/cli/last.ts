import { existsSync } from "node:fs";
import { join } from "node:path";
import { openRepository } from "../repository/git/repository.ts";
import { snapshotWorkTree } from "../repository/git/work-tree.ts";
import { realPath } from "../standing/paths.ts";
import { Failure } from "../system/failure.ts";
import { foldersUpFrom } from "../system/folders.ts";
import { print, printJson } from "../system/terminal.ts";
import { defineCommand } from "./command.ts";
import { unlessOutdated } from "./hook/outdated.ts";
import { projectsBelow } from "./hook/projects-below.ts";
import { describe, EXIT_STATUSES, interrupted, type StopResult } from "./hook/result.ts";
import { allSessions, type WorktreeState } from "./hook/session.ts";

const HELP = `Prints the last result of a coding agent's hook in this project, and exits with its status. Run it after
a headless agent, whose host may show no message from a hook. It checks nothing itself.

Usage: nodcheck last [options]

Options:
  --json      Print JSON.
  -h, --help  Print this help.

Exit status: 0 a pass, 1 a fail, 2 no verdict or no result, 3 it needs a person.`;

export const lastCommand = defineCommand({
  name: "last",
  help: HELP,
  operands: 0,
  options: {},
  async run({ json }) {
    const { folder, history } = await historyAround(realPath(".", process.cwd()));
    const opened = await openRepository(folder);
    const repository = "noBase" in opened ? undefined : opened;
    const tree = repository && (await snapshotWorkTree(repository));
    const last = lastResult(history, tree);
    const result = repository && tree ? await unlessOutdated(last, repository, tree) : last;
    const { outcome, summary, details } = result;
    const [at, isCurrent] = [new Date(result.at).toISOString(), result.tree === tree];
    if (json)
      printJson({
        ok: outcome === "pass",
        outcome,
        summary,
        details,
        folder,
        at,
        files_changed_since: !isCurrent,
      });
    else print(describe(result, folder, `As of ${at}.${isCurrent ? "" : " Files have changed since then."}`));
    return EXIT_STATUSES[outcome];
  },
});

/** The nearest folder, up to the repository's root, where a hook has run, and each session's state there. */
async function historyAround(start: string): Promise<{ folder: string; history: WorktreeState[] }> {
  const sessions = allSessions();
  for (const folder of [...(await onlyProjectBelow(start)), ...foldersUpFrom(start)]) {
    const history = sessions.flatMap(({ worktrees }) => worktrees[folder] ?? []);
    if (history.length > 0) return { folder, history };
    if (existsSync(join(folder, ".git"))) break;
  }
  throw new Failure("No agent's hook has run here. `nodcheck doctor` says whether it would.");
}

/** The hook checks that one, where there is none here or above. */
async function onlyProjectBelow(start: string): Promise<string[]> {
  const repository = await openRepository(start);
  const below = "noBase" in repository ? [] : await projectsBelow(repository, start);
  return below.length === 1 ? below : [];
}

/** A turn that changed files but never reached the stop hook counts too, or an older pass would hide it. */
function lastResult(history: readonly WorktreeState[], tree: string | undefined): StopResult {
  const results = history.flatMap(({ turn, stopped, result }) => {
    const isCutShort = turn && !stopped && (tree === undefined || turn.tree !== tree);
    return (isCutShort ? (turn.lastBlock ?? { ...interrupted(tree), at: turn.at }) : result) ?? [];
  });
  const [last] = results.sort((a, b) => b.at - a.at);
  if (last) return last;
  throw new Failure(
    "No agent has changed a file here, so the hook has checked nothing. Run `nodcheck check`.",
  );
}
