import { tryGit } from "../../../repository/git/git.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { commitTree } from "../../../repository/git/trees.ts";

export class MergeConflict extends Error {}

/** A three-way merge of trees. It needs git 2.38 or later, unless one side changed nothing. */
export async function mergeTrees(
  repository: Repository,
  ancestor: string,
  ours: string,
  theirs: string,
): Promise<string> {
  if (ours === ancestor || ours === theirs) return theirs;
  if (theirs === ancestor) return ours;
  const parent = await commitTree(repository, ancestor);
  const sides = await Promise.all([ours, theirs].map((tree) => commitTree(repository, tree, parent)));
  const { ok, stdout } = await tryGit(repository, ["merge-tree", "--write-tree", ...sides]);
  if (!ok) throw new MergeConflict();
  return stdout.toString().trim();
}
