import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { entryAt, writeAtomically } from "../../system/files.ts";
import { git, joinNul, NOT_SPARSE, splitNul, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

/** The index's files whose assume-unchanged or skip-worktree bit tells git not to look at them. */
export interface MarkedFiles {
  /** Those that a sparse checkout leaves off the disk. */
  omitted: string[];
  /** The rest, in which the bit may hide an edit. */
  hidden: string[];
  /** The outermost missing folder of each omitted file, or else the file. A short form of `omitted`. */
  gaps: Set<string>;
}

export async function markedFiles(repository: Repository): Promise<MarkedFiles> {
  const listing = (await git(repository, [...NOT_SPARSE, "ls-files", "-v", "-z"])).toString();
  const paths = [...`\0${listing}`.matchAll(/\0[hsS] ([^\0]+)/g)].map(([, path = ""]) => path);
  const marked: MarkedFiles = { omitted: [], hidden: [], gaps: new Set() };
  if (paths.length === 0 || !(await isSparse(repository))) return { ...marked, hidden: paths };
  for (const path of paths) {
    const way = wayTo(path);
    const gap =
      way.find((step) => marked.gaps.has(step)) ?? way.find((step) => !entryAt(join(repository.root, step)));
    if (gap) marked.gaps.add(gap);
    (gap ? marked.omitted : marked.hidden).push(path);
  }
  return marked;
}

/** Notes what the work tree lacked when it was `tree`, which may become a session's base. */
export function rememberGaps(repository: Repository, tree: string, { gaps }: MarkedFiles): void {
  writeAtomically(gapsFile(repository, tree), joinNul([...gaps]));
}

/**
 * The files that copies may leave out, so that they run the same tests as a sparse work tree does. Narrowing a
 * checkout could also hide a test that the change breaks. So a file stays if it was there when the work tree
 * was the base, and all stay if the change reaches one of them.
 */
export async function omittedSinceBase(repository: Repository, baseTree?: string): Promise<string[]> {
  if (!(await isSparse(repository))) return [];
  const { omitted } = await markedFiles(repository);
  if (!baseTree) return omitted;
  const comparison = ["diff-index", "--cached", "--name-only", "--no-renames", "-z", baseTree, "--"];
  const changed = new Set(splitNul(await git(repository, comparison)));
  if (omitted.some((path) => changed.has(path))) return [];
  const file = gapsFile(repository, baseTree);
  if (!entryAt(file)) return omitted;
  const gaps = new Set(splitNul(readFileSync(file)));
  return omitted.filter((path) => wayTo(path).some((step) => gaps.has(step)));
}

export async function isSparse(repository: Repository): Promise<boolean> {
  const { stdout } = await tryGit(repository, ["config", "--type=bool", "core.sparseCheckout"]);
  return stdout.toString().trim() === "true";
}

/** Each folder above a path, from the top, and then the path. */
export function wayTo(path: string): string[] {
  return path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
}

/** Among our objects, so that it expires as the snapshot does. */
function gapsFile({ root, objectFolder }: Repository, tree: string): string {
  return join(objectFolder, `gaps-${createHash("sha256").update(`${root}\0${tree}`).digest("hex")}`);
}
