// A command such as `vitest --changed` picks its tests by asking git what changed. For runs to be compared, git must
// name the same files in every copy as in the work tree.
import { readBlobs } from "../git/blobs.ts";
import { changedFiles } from "../git/diff.ts";
import type { Repository } from "../git/repository.ts";
import { commitTree, editTree, MODES, type TreeFile } from "../git/trees.ts";
import { marksPackage } from "../replay/roles.ts";

/** The files that differ between `commit` and `tree`. */
export interface ShownChange {
  commit: string;
  tree: string;
}

/** Names the commit to compare with: for any command, for Turborepo's `--affected`, and for `nx affected`. */
export function baseVariables(commit: string): Record<string, string> {
  return { NODCHECK_BASE: commit, TURBO_SCM_BASE: commit, NX_BASE: commit };
}

/** A commit for a copy's HEAD. It is `commit` with blank lines added to those files, so every version differs. */
export async function commitShowing(repository: Repository, { commit, tree }: ShownChange): Promise<string> {
  const changed = await changedFiles(repository, commit, tree);
  const isFile = (file: TreeFile | undefined): file is TreeFile =>
    file !== undefined && file.mode !== MODES.submodule;
  const old = changed.map(({ before }) => before).filter(isFile);
  const added = changed
    .map(({ before, after }) => (before?.path === after?.path ? undefined : after))
    .filter(isFile);
  // Tools look inside a manifest, so a new one keeps its text.
  const worded = [...old, ...added.filter(({ path }) => marksPackage(path))];
  const blobs = await readBlobs(repository, worded);
  const edits = [...added, ...old].map(({ path, mode, id }) => ({
    path,
    mode,
    content: Buffer.concat([blobs.get(id) ?? Buffer.alloc(0), Buffer.from("\n \n")]),
  }));
  return commitTree(repository, await editTree(repository, tree, edits), commit);
}
