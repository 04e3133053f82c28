import { join } from "node:path";
import { changedFiles } from "../git/diff.ts";
import { openRepository } from "../git/repository.ts";
import { commitTree, editTree, MODES, type TreeEdit } from "../git/trees.ts";
import type { ClassifiedChange, ClassifiedFile } from "./classified-change.ts";
import type { Project } from "./project.ts";

/** Where the base's run found tests inside a submodule: a commit of it that has today's code and the base's tests. */
export async function restoreSubmoduleTests(
  { repository }: Project,
  { path, before, after }: ClassifiedFile,
  { testFiles, roleOf }: ClassifiedChange,
): Promise<TreeEdit[]> {
  const holdsTests = [...testFiles].some((test) => test.startsWith(`${path}/`));
  if (!holdsTests || !after || before?.mode !== MODES.submodule) return [];
  const submodule = await openRepository(join(repository.root, path));
  if ("noBase" in submodule) return [];
  const changed = await changedFiles(submodule, before.id, after.id);
  const isTest = (inner: { path: string }): boolean => roleOf(`${path}/${inner.path}`) === "test";
  const edits: TreeEdit[] = [
    ...changed.filter(isTest).map((inner) => ({ path: inner.path, remove: true as const })),
    ...changed.flatMap((inner) => inner.before ?? []).filter(isTest),
  ];
  if (edits.length === 0) return [];
  return [
    { ...after, id: await commitTree(submodule, await editTree(submodule, after.id, edits), after.id) },
  ];
}
