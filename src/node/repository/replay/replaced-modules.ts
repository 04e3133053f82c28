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
  const takesPlace = placeTaker(project, sorting);
  const corrected = new Map<ChangedFile, ChangedFile>();
  for (const moved of added.size > 0 ? sources : []) {
    const { status, before, path, after } = moved;
    const names = status === "renamed" ? namesIn(moved) : [];
    for (const [successor, own] of added) {
      if (!before || !names.some((name) => own.has(name))) continue;
      if (!(await takesPlace({ from: before.path, to: path }, successor.path))) continue;
      corrected.set(moved, { status: "added", path, after }).set(successor, { ...successor, status, before });
      added.delete(successor);
      break;
    }
  }
  return files.map((file) => corrected.get(file) ?? file);
}

/** Gives a test of whether the product now reaches `successor` where it reached the file that moved. */
function placeTaker(project: Project, sorting: Sorting): (move: Move, successor: string) => Promise<boolean> {
  // Each answer takes a search of the whole tree.
  const known = new Map<string, boolean>();
  const isUsed = async (target: string, tree = project.tree): Promise<boolean> => {
    const key = `${tree} ${target}`;
    if (!known.has(key)) known.set(key, await isImported(target, usersIn(project, tree, sorting).product));
    return known.get(key) === true;
  };
  return async ({ from, to }, successor) => {
    if (moduleOf(successor) === moduleOf(from)) return true;
    // Go imports a folder, and any file in it will do.
    const [was, is] = [posix.dirname(from), posix.dirname(to)];
    if (from.endsWith(".go")) return posix.dirname(successor) === was && is !== was && !(await isUsed(is));
    return (
      (await isUsed(moduleOf(successor))) &&
      !(await isUsed(moduleOf(to))) &&
      isUsed(moduleOf(from), project.base.tree)
    );
  };
}
