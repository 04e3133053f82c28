import { posix } from "node:path";
import type { ChangedFile } from "../git/diff.ts";
import { type Move, moduleOf } from "./moves.ts";
import type { Project } from "./project.ts";
import { type Sorting, usersIn } from "./roles-by-use.ts";
import { isImported } from "./users.ts";

/** Go's `_` and `init` may be defined in any number of files. */
const DEFINITION =
  /(?<=^(?:(?:export |pub )?(?:async )?(?:def|class|function|fn|func|type|var)|export const) )(?!_\b|init\b)\w+/gm;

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
  const isUsed = async (target: string, tree: string, folder?: string): Promise<boolean> => {
    const key = `${tree} ${target} ${folder}`;
    if (!known.has(key))
      known.set(key, await isImported(target, usersIn(project, tree, sorting).product, folder));
    return known.get(key) === true;
  };
  return async ({ from, to }, successor) => {
    // Its folder may have moved as well.
    const places = [from, posix.join(posix.dirname(to), posix.basename(from))];
    if (places.some((place) => moduleOf(successor) === moduleOf(place))) return true;
    // Go imports a folder, and any file in it will do.
    const [was, is] = [posix.dirname(from), posix.dirname(to)];
    if (from.endsWith(".go"))
      return posix.dirname(successor) === was && is !== was && !(await isUsed(is, project.tree));
    return (
      (await isUsed(asImported(successor), project.tree, folderApart(successor, to))) &&
      !(await isUsed(asImported(to), project.tree, folderApart(to, successor))) &&
      isUsed(asImported(from), project.base.tree)
    );
  };
}

/** The file's path, with an index file named after its folder. */
function asImported(path: string): string {
  return moduleOf(path) + posix.extname(path);
}

/** For two modules of one name, a folder that only the first lies in. */
function folderApart(path: string, other: string): string | undefined {
  const [own, others] = [moduleOf(path).split("/"), moduleOf(other).split("/")];
  return own.at(-1) === others.at(-1) ? own.findLast((folder) => !others.includes(folder)) : undefined;
}
