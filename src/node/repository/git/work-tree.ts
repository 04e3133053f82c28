import { copyFileSync, existsSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { baseAt, commitOf } from "./base.ts";
import { changedFiles } from "./diff.ts";
import { git, joinNul, NOT_SPARSE, splitNul, tryGit } from "./git.ts";
import { openRepository, type Repository } from "./repository.ts";
import { markedFiles, rememberGaps } from "./sparse.ts";
import { withTemporaryIndex } from "./temporary-index.ts";
import { commitTree, MODES, writeTree } from "./trees.ts";

/** Overrides the settings that would let `git add` miss an edit, or refuse a file for its line ends. */
const ADD_SETTINGS = ["ignoreStat=false", "trustctime=true", "checkStat=default", "safecrlf=false"];

/** The work tree as it stands, as a tree id: untracked files are in it, and ignored ones are not. */
export function snapshotWorkTree(repository: Repository): Promise<string> {
  return withTemporaryIndex(repository, async (indexed, path) => {
    // Starting from the user's index lets git skip unchanged files. Its mtime is kept for git's racy-file
    // check.
    const theirs = join(repository.gitFolder, "index");
    const times = statSync(theirs, { throwIfNoEntry: false });
    if (times) {
      // `cpSync` does both, but loading it would slow every event of a hook.
      copyFileSync(theirs, path);
      utimesSync(path, times.atime, times.mtime);
    }
    const marked = await markedFiles(indexed);
    await revealEdits(indexed, marked.hidden);
    await git(indexed, [
      ...NOT_SPARSE,
      ...ADD_SETTINGS.flatMap((setting) => ["-c", `core.${setting}`]),
      "add",
      "--all",
    ]);
    if (existsSync(join(repository.root, ".gitmodules"))) await addSubmoduleEdits(indexed);
    const tree = await writeTree(indexed);
    rememberGaps(repository, tree, marked);
    return tree;
  });
}

/** The files of an earlier snapshot that have since been changed or removed. */
export async function rewrittenSince(repository: Repository, tree: string): Promise<string[]> {
  const now = await snapshotWorkTree(repository);
  const changed = now === tree ? [] : await changedFiles(repository, tree, now);
  return changed.flatMap(({ before }) => before?.path ?? []);
}

/** A tree holds only a submodule's commit, so uncommitted edits in one get a commit, among our own objects. */
async function addSubmoduleEdits(indexed: Repository): Promise<void> {
  const listing = (await git(indexed, ["ls-files", "--stage", "-z"])).toString();
  for (const [, head = "", path = ""] of listing.matchAll(/(?:^|\0)160000 (\w+) 0\t([^\0]+)/g)) {
    if (!existsSync(join(indexed.root, path, ".git"))) continue;
    const submodule = await openRepository(join(indexed.root, path));
    if ("noBase" in submodule) continue;
    const [tree, committed] = await Promise.all([
      snapshotWorkTree(submodule),
      baseAt(submodule, "HEAD", head),
    ]);
    if (tree === committed.tree) continue;
    const commit = await commitTree(submodule, tree, head);
    await git(indexed, ["update-index", "--cacheinfo", `${MODES.submodule},${commit},${path}`]);
  }
}

/** Clears the assume-unchanged and skip-worktree bits, which hide edits. */
async function revealEdits(indexed: Repository, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const input = joinNul(paths);
  for (const option of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    await git(indexed, [...NOT_SPARSE, "update-index", option, "-z", "--stdin"], { input });
  }
}

/**
 * Makes a snapshot safe from the user's `git gc`, by copying what HEAD lacks into our own object folder.
 * Git's reflog keeps the rest.
 */
export async function preserveTree(repository: Repository, tree: string): Promise<void> {
  const head = await commitOf(repository, "HEAD");
  const input = `${tree}\n${head ? `^${head}^{tree}\n` : ""}`;
  const pack = join(repository.objectFolder, "pack", "pack");
  await git(repository, ["pack-objects", "--revs", "--quiet", "--non-empty", "--window=0", pack], { input });
}

/** Whether every object of a tree that was stored earlier can still be read. */
export async function hasTree(repository: Repository, tree: string): Promise<boolean> {
  return (await tryGit(repository, ["rev-list", "--objects", "--quiet", `${tree}^{tree}`])).ok;
}

/** Filters that projects use for data, which a copy may be unable to restore. */
export const DATA_FILTERS = ["lfs", "git-crypt"];

/** Tracked files with a git filter other than the `spared` ones. Their blobs may differ from the disk. */
export async function filteredPaths(
  repository: Repository,
  spared: readonly string[] = [],
): Promise<string[]> {
  const leftOut = ["!filter", ...spared.map((name) => `filter=${name}`)];
  const pathspecs = leftOut.map((attribute) => `:(exclude,attr:${attribute})`);
  const variables = { GIT_LITERAL_PATHSPECS: "0" };
  return splitNul(await git(repository, ["ls-files", "-z", "--", ...pathspecs], { variables }));
}

/** What git ignores in the work tree. A folder that is ignored whole is one entry, which ends in `/`. */
export async function ignoredPaths(repository: Repository): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const paths = splitNul(await git(repository, args));
  // Git also lists a folder that merely holds nothing but ignored files, just before those files.
  return paths.filter((path, index) => !(path.endsWith("/") && paths[index + 1]?.startsWith(path)));
}

export async function ignoredAmong(repository: Repository, paths: readonly string[]): Promise<string[]> {
  return paths.length > 0 ? paths.filter(ignoredMatcher(await ignoredPaths(repository))) : [];
}

/** Whether a path is one of the entries of `ignoredPaths`, or lies in one. */
export function ignoredMatcher(ignored: readonly string[]): (path: string) => boolean {
  const [entries, folders] = [new Set(ignored), ignored.filter((entry) => entry.endsWith("/"))];
  return (path) => entries.has(path) || folders.some((folder) => path.startsWith(folder));
}

/** The tracked files that a rule for ignoring fits. */
export async function trackedButIgnored(repository: Repository): Promise<string[]> {
  return splitNul(await git(repository, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]));
}

/** The files that hold the rules which decide whether these paths are ignored. */
export async function ignoreFilesFor(repository: Repository, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const { stdout } = await tryGit(repository, ["check-ignore", "--no-index", "--verbose", "-z", "--stdin"], {
    // The leading `./` keeps a name that starts with a colon from being read as a pathspec's options.
    input: joinNul(paths.map((path) => `./${path}`)),
    variables: { GIT_LITERAL_PATHSPECS: "0" },
  });
  // Each match has four fields: the file, the line, the pattern and the path.
  return [...new Set(splitNul(stdout).filter((_, index) => index % 4 === 0))];
}
