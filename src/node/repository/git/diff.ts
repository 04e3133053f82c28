import { git, gitLine, joinNul, splitNul } from "./git.ts";
import type { Repository } from "./repository.ts";
import { MODES, type TreeFile } from "./trees.ts";

export interface ChangedFile {
  status: "added" | "deleted" | "modified" | "renamed";
  /** Where it is now, or where it was if it is deleted. */
  path: string;
  before?: TreeFile;
  after?: TreeFile;
}

export interface DiffLine {
  /** From 1: in the old file for a removed line, and in the new file for an added one. */
  number: number;
  /** Without its line end. */
  text: string;
}

export interface LineDiff {
  added: DiffLine[];
  removed: DiffLine[];
}

const STATUSES: Readonly<Record<string, ChangedFile["status"]>> = { A: "added", D: "deleted", R: "renamed" };

/** The files that differ between two trees. A file that moved and kept half its content is one rename. */
export async function changedFiles(repository: Repository, from: string, to: string): Promise<ChangedFile[]> {
  const args = ["diff-tree", "-r", "-z", "--raw", "--find-renames", "--ignore-submodules=none", from, to];
  const fields = splitNul(await git(repository, args));
  const files: ChangedFile[] = [];
  for (let at = 0; at < fields.length; ) {
    const summary = (fields[at++] ?? "").slice(1).split(" ");
    const [oldMode = "", newMode = "", oldId = "", newId = "", letters = ""] = summary;
    const status = STATUSES[letters.charAt(0)] ?? "modified";
    const oldPath = fields[at++] ?? "";
    const path = status === "renamed" ? (fields[at++] ?? "") : oldPath;
    files.push({
      status,
      path,
      ...(status !== "added" && { before: { path: oldPath, mode: oldMode, id: oldId } }),
      ...(status !== "deleted" && { after: { path, mode: newMode, id: newId } }),
    });
  }
  return files;
}

/** The lines that each file gained and lost, by `path`. All are read as text, so leave out binary ones. */
export async function diffLines(
  repository: Repository,
  files: readonly ChangedFile[],
): Promise<Map<string, LineDiff>> {
  const diffs = files.map((): LineDiff => ({ added: [], removed: [] }));
  const trees = await Promise.all([
    numberedTree(repository, files, "before"),
    numberedTree(repository, files, "after"),
  ]);
  const patch = await git(repository, ["diff-tree", "-p", "-U0", "--text", "--no-prefix", ...trees]);
  let diff: LineDiff | undefined;
  let next: { removed: number; added: number } | undefined;
  for (const line of patch.toString().split("\n")) {
    if (line.startsWith("diff --git ")) [diff, next] = [diffs[Number(line.split(" ")[2])], undefined];
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) next = { removed: Number(hunk[1]), added: Number(hunk[2]) };
    const side = line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : undefined;
    if (side && next) diff?.[side].push({ number: next[side]++, text: line.slice(1).replace(/\r$/, "") });
  }
  return new Map(files.map(({ path }, index) => [path, diffs[index] as LineDiff]));
}

/** A tree whose files are named 0, 1, 2…, so that the patch holds no names that git would quote. */
function numberedTree(
  repository: Repository,
  files: readonly ChangedFile[],
  side: "before" | "after",
): Promise<string> {
  const entries = files.flatMap(({ [side]: file }, index) =>
    file && file.mode !== MODES.submodule ? `${MODES.file} blob ${file.id}\t${index}` : [],
  );
  // A partial clone may lack a file, which the diff then fetches.
  return gitLine(repository, ["mktree", "-z", "--missing"], { input: joinNul(entries) });
}
