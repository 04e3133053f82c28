import { changedFiles } from "../../repository/git/diff.ts";
import { git, splitNul } from "../../repository/git/git.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { hasTree } from "../../repository/git/work-tree.ts";
import { isVerified, type StopResult } from "./result.ts";

/**
 * Turns a verified result into "no verdict" if tracked files changed since, as when the host skipped the
 * hook. Untracked files don't count: a headless agent's output is often written beside the code after the
 * last stop.
 */
export async function unlessOutdated(
  result: StopResult,
  repository: Repository,
  tree: string,
): Promise<StopResult> {
  if (!isVerified(result) || !(await differInTrackedFiles(repository, result.tree, tree))) return result;
  const summary = `the last check (${result.summary}) was of other files`;
  return { ...result, outcome: "no_verdict", summary, details: "Run `nodcheck check` to check these." };
}

async function differInTrackedFiles(
  repository: Repository,
  checked: string | undefined,
  today: string,
): Promise<boolean> {
  if (checked === today) return false;
  if (checked === undefined || !(await hasTree(repository, checked))) return true;
  const tracked = new Set(splitNul(await git(repository, ["ls-files", "-z"])));
  const changed = await changedFiles(repository, checked, today);
  return changed.some(({ status, path }) => status === "deleted" || tracked.has(path));
}
