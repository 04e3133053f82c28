import { commitOf } from "../../../repository/git/base.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { readReflog } from "./reflog.ts";

/** The snapshot that a session's work is compared with. */
export interface SessionBase {
  name: string;
  tree: string;
  /**
   * The commit under `tree`, which may add uncommitted work to it. Absent if the repository has no commits.
   */
  commit?: string;
  /** HEAD, and the newest entry of its reflog. Later entries tell the agent's commits from others'. */
  head?: string;
  lastMove?: string;
  at: number;
}

/** Records a base with HEAD's current position. `commit` defaults to HEAD. */
export async function takeBase(
  repository: Repository,
  { name, tree, commit }: { name: string; tree: string; commit?: string },
): Promise<SessionBase> {
  const [head, [move]] = await Promise.all([commitOf(repository, "HEAD"), readReflog(repository, 1)]);
  return { name, tree, commit: commit ?? head, head, lastMove: move?.id, at: Date.now() };
}
