import { git, gitLine, joinNul, NOT_SPARSE, splitNul, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { withTemporaryIndex } from "./temporary-index.ts";

export const MODES = { file: "100644", executable: "100755", link: "120000", submodule: "160000" } as const;

/** A file in a tree. For a submodule, `id` is its commit. */
export interface TreeFile {
  path: string;
  mode: string;
  id: string;
}

/** Removes a path, gives it new content, or puts there a file of another tree. */
export type TreeEdit =
  { path: string; remove: true } | { path: string; content: string | Buffer; mode?: string } | TreeFile;

/** Every file of a tree, or only those at or under `paths`. */
export async function listFiles(
  repository: Repository,
  tree: string,
  paths: readonly string[] = [],
): Promise<TreeFile[]> {
  return splitNul(await git(repository, ["ls-tree", "-r", "-z", tree, "--", ...paths])).map((entry) => {
    const tab = entry.indexOf("\t");
    const [mode = "", , id = ""] = entry.slice(0, tab).split(" ");
    return { path: entry.slice(tab + 1), mode, id };
  });
}

/** A search reads the whole tree, so a note looks for no more names than this. */
export const MOST_SEARCHED = 8;

/** The text files of a tree that hold these words: all, or only those that fit one of git's `globs`. */
export async function filesHolding(
  repository: Repository,
  tree: string,
  words: string,
  globs: readonly string[] = [],
): Promise<string[]> {
  const search = ["grep", "--no-color", "-lzIF", "-e", words, tree, "--", ...globs];
  // Git exits with 1 where nothing matches.
  const { stdout } = await tryGit(repository, search, { variables: { GIT_LITERAL_PATHSPECS: "0" } });
  return splitNul(stdout).map((entry) => entry.slice(tree.length + 1));
}

/** The id of `tree` with the edits made, in order. */
export async function editTree(
  repository: Repository,
  tree: string,
  edits: readonly TreeEdit[],
): Promise<string> {
  if (edits.length === 0) return tree;
  const entries: string[] = [];
  for (const edit of edits) {
    if ("remove" in edit) entries.push(`0 ${"0".repeat(tree.length)}\t${edit.path}`);
    else entries.push(`${edit.mode ?? MODES.file} ${await idOf(repository, edit)}\t${edit.path}`);
  }
  return withTemporaryIndex(repository, async (indexed) => {
    await git(indexed, [...NOT_SPARSE, "read-tree", tree]);
    await git(indexed, [...NOT_SPARSE, "update-index", "-z", "--index-info"], { input: joinNul(entries) });
    return writeTree(indexed);
  });
}

/** The index as a tree. To see that each file exists, a partial clone would fetch all that it lacks. */
export function writeTree(indexed: Repository): Promise<string> {
  return gitLine(indexed, [...NOT_SPARSE, "write-tree", "--missing-ok"]);
}

/** A commit that no ref names, among our own objects. With a fixed author and time, it always has the same id. */
export function commitTree(repository: Repository, tree: string, parent?: string): Promise<string> {
  const author = "nodcheck <> 0 +0000";
  const parentLine = parent ? `parent ${parent}\n` : "";
  const input = `tree ${tree}\n${parentLine}author ${author}\ncommitter ${author}\n\nUncommitted edits\n`;
  return gitLine(repository, ["hash-object", "-t", "commit", "-w", "--stdin"], { input });
}

async function idOf(repository: Repository, file: TreeFile | { content: string | Buffer }): Promise<string> {
  if (!("content" in file)) return file.id;
  return gitLine(repository, ["hash-object", "-w", "--stdin"], { input: file.content });
}
