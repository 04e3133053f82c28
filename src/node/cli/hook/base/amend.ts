// Updates a session's base at a prompt, when earlier work is still unverified and the base can't just
// advance.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { changedFiles } from "../../../repository/git/diff.ts";
import type { Repository } from "../../../repository/git/repository.ts";
import { editTree, type TreeEdit } from "../../../repository/git/trees.ts";
import { BINDINGS_NAME } from "../../../specs/bindings-name.ts";
import { criteriaFilesOf } from "../../../standing/criteria-files.ts";
import { folderIn } from "../../change/comparison.ts";
import { WILDCARD } from "../../criteria/locate.ts";
import { carryBase } from "./carry.ts";
import { configAt } from "./config-at.ts";
import type { SessionBase } from "./take.ts";

/** How nodcheck.json in `folder`, the files of criteria that it names and their bindings differ between two snapshots. */
export async function criteriaEdits(
  repository: Repository,
  folder: string,
  from: string,
  to: string,
): Promise<TreeEdit[]> {
  const named = [
    ...criteriaFilesOf(folder),
    ...[folder, repository.root].map((it) => join(it, BINDINGS_NAME)),
  ];
  const criteria = named.map((path) => relative(repository.root, path).replaceAll("\\", "/"));
  const globs = criteria.filter((path) => WILDCARD.test(path));
  const fitsGlob = globs.length > 0 ? (await import("picomatch")).default(globs, { dot: true }) : undefined;
  return (await changedFiles(repository, from, to))
    .filter(({ path }) => criteria.includes(path) || fitsGlob?.(path))
    .map(({ path, after }) => after ?? { path, remove: true });
}

/** The base's tree with `edits`, and with the test files added since, so that a later turn can't weaken those. */
export async function amendBase(
  repository: Repository,
  folder: string,
  base: SessionBase,
  tree: string,
  edits: readonly TreeEdit[],
): Promise<string> {
  const carried = (await carryBase(repository, base)) ?? base.tree;
  const changed = carried === tree ? [] : await changedFiles(repository, carried, tree);
  const added = changed.flatMap(({ status, after }) => (status === "added" && after) || []);
  // A worktree may be on a branch that lacks the project's folder.
  if (added.length === 0 || !existsSync(folder)) return editTree(repository, base.tree, edits);
  const { pathsSchema } = await import("../../../repository/replay/roles.ts");
  const { testMatcher } = await import("../../change/paths.ts");
  const paths = pathsSchema.safeParse((await configAt(repository, base.tree, folder)).paths).data;
  const isTest = testMatcher({ config: { paths }, folder: folderIn(repository, folder) });
  return editTree(repository, base.tree, [...added.filter(({ path }) => isTest(path)), ...edits]);
}
