// What the files of git's trees hold.
import type { ChangedFile } from "./diff.ts";
import { git } from "./git.ts";
import type { Repository } from "./repository.ts";
import { listFiles, type TreeFile } from "./trees.ts";

/** A changed file with both its texts. A side that is absent is empty. */
export interface ChangedText extends ChangedFile {
  was: string;
  is: string;
}

/** The bytes of many files, by id, from one process. A file that is no blob, as a submodule, is left out. */
export async function readBlobs(
  repository: Repository,
  files: readonly TreeFile[],
): Promise<Map<string, Buffer>> {
  const input = [...new Set(files.map(({ id }) => `${id}\n`))].join("");
  const output = input ? await git(repository, ["cat-file", "--batch"], { input }) : Buffer.alloc(0);
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
    if (type === "blob") blobs.set(id, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}

export async function readBlob(repository: Repository, file: TreeFile): Promise<Buffer | undefined> {
  return (await readBlobs(repository, [file])).get(file.id);
}

/** One file of a tree, or undefined if the tree lacks it. */
export async function readFileAt(
  repository: Repository,
  tree: string,
  path: string,
): Promise<Buffer | undefined> {
  const file = (await listFiles(repository, tree, [path])).find((found) => found.path === path);
  return file && readBlob(repository, file);
}

export async function withTexts(
  repository: Repository,
  files: readonly TreeFile[],
): Promise<(TreeFile & { text: string })[]> {
  const blobs = await readBlobs(repository, files);
  return files.map((file) => ({ ...file, text: textIn(blobs, file) }));
}

export async function withBothTexts<File extends ChangedFile>(
  repository: Repository,
  files: readonly File[],
): Promise<(File & ChangedText)[]> {
  const blobs = await readBlobs(repository, bothSides(files));
  return files.map((file) => ({ ...file, was: textIn(blobs, file.before), is: textIn(blobs, file.after) }));
}

export function bothSides(files: readonly ChangedFile[]): TreeFile[] {
  return files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
}

function textIn(blobs: ReadonlyMap<string, Buffer>, file: TreeFile | undefined): string {
  return new TextDecoder().decode(file && blobs.get(file.id));
}
