// A command such as `vitest --changed` picks its tests by asking git what changed. For runs to be compared, git must
// give the same answer in every copy as in the work tree.
import { changedFiles } from "../git/diff.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { commitTree, editTree, MODES, readBlobs } from "../git/trees.ts";

/** The files that differ between `commit` and `tree`. */
export interface ShownChange {
  commit: string;
  tree: string;
}

/** Moves a copy's HEAD to a commit from which just those files differ, whichever version it has. Gives that commit. */
export async function showChange(
  repository: Repository,
  { commit, tree }: ShownChange,
  copy: string,
): Promise<string> {
  const files = (await changedFiles(repository, commit, tree))
    .flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
    .filter(({ mode }) => mode !== MODES.submodule);
  const blobs = await readBlobs(
    repository,
    files.map(({ id }) => id),
  );
  // Blank lines leave a manifest readable, for the tools that look inside one.
  const edits = files.map(({ path, mode, id }) => ({
    path,
    mode,
    content: Buffer.concat([blobs.get(id) ?? Buffer.alloc(0), Buffer.from("\n \n")]),
  }));
  const head = await commitTree(repository, await editTree(repository, tree, edits), commit);
  await git({ root: copy }, ["update-ref", "--no-deref", "HEAD", head]);
  return head;
}
