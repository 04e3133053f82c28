import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import { type Base, findBase, type NoBase } from "../../repository/git/base.ts";
import { type ChangedFile, changedFiles } from "../../repository/git/diff.ts";
import { openRepository, type Repository } from "../../repository/git/repository.ts";
import { snapshotWorkTree } from "../../repository/git/work-tree.ts";

/** The base and the work tree, as they stood before any command ran. */
export interface Comparison {
  repository: Repository;
  base: Base;
  /** The id of the git tree that is a snapshot of the work tree. */
  tree: string;
  files: ChangedFile[];
}

/** `wanted` is a ref, whose merge base with HEAD is taken, or a base that is already known. */
export async function compare(folder: string, wanted?: string | Base): Promise<Comparison | NoBase> {
  const repository = await openRepository(folder);
  if ("noBase" in repository) return repository;
  const [base, tree] = await Promise.all([
    typeof wanted === "object" ? wanted : findBase(repository, wanted),
    snapshotWorkTree(repository),
  ]);
  if ("noBase" in base) return base;
  return { repository, base, tree, files: await changedFiles(repository, base.tree, tree) };
}

/** An existing folder's path relative to the repository's root, with forward slashes. The root is "". */
export function folderIn({ root }: Repository, folder: string): string {
  return relative(root, realpathSync(folder)).replaceAll(sep, "/");
}
