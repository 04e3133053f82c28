import { posix } from "node:path";
import type { ChangedFile } from "../git/diff.ts";
import { type Move, moduleOf } from "./moves.ts";
import type { Project } from "./project.ts";
import { type Sorting, usersIn } from "./roles-by-use.ts";
import { isImported } from "./users.ts";

const DEFINITION = /(?<=^(?:export |pub )?(?:async )?(?:def|class|function|fn|func|type|var) )\w+/gm;

/**
 * Corrects a rename such as `fee.py` to `legacy/fee.py`, where a new file defines the same things again and takes
 * its place in the product. Old tests that followed the rename would test code that nothing runs.
 */
export async function withReplacedModules(
  project: Project,
  files: readonly ChangedFile[],
  sorting: Sorting,
): Promise<ChangedFile[]> {
  const sources = files.filter(({ path }) => sorting.roleOf(path) === "source");
  const namesIn = ({ after }: ChangedFile): string[] =>
    (after && sorting.textOf(after)?.match(DEFINITION)) || [];
  const added = new Map(
    sources.filter(({ before }) => !before).map((file) => [file, new Set(namesIn(file))]),
  );
  const corrected = new Map<ChangedFile, ChangedFile>();
  for (const moved of added.size > 0 ? sources : []) {
    const { status, before, path, after } = moved;
    const names = status === "renamed" ? namesIn(moved) : [];
    for (const [successor, own] of added) {
      if (!before || !names.some((name) => own.has(name))) continue;
      if (!(await takesPlace(project, sorting, { from: before.path, to: path }, successor.path))) continue;
      corrected.set(moved, { status: "added", path, after }).set(successor, { ...successor, status, before });
      added.delete(successor);
      break;
    }
  }
  return files.map((file) => corrected.get(file) ?? file);
}

/** Whether the product now reaches `successor` where it reached the file that moved. */
async function takesPlace(
  project: Project,
  sorting: Sorting,
  { from, to }: Move,
  successor: string,
): Promise<boolean> {
  if (moduleOf(successor) === moduleOf(from)) return true;
  const usedIn = (tree: string, target: string): Promise<boolean> =>
    isImported(target, usersIn(project, tree, sorting).product);
  // Go imports a folder, and any file in it will do.
  if (from.endsWith(".go")) {
    const [was, is] = [posix.dirname(from), posix.dirname(to)];
    return posix.dirname(successor) === was && is !== was && !(await usedIn(project.tree, is));
  }
  return (await usedIn(project.base.tree, from)) && !(await usedIn(project.tree, to));
}
