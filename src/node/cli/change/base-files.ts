import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { readBlob } from "../../repository/git/blobs.ts";
import { MODES, type TreeFile } from "../../repository/git/trees.ts";
import { type Files, ON_DISK } from "../criteria/files.ts";
import type { Comparison } from "./comparison.ts";

const MOST_LINKS = 8;

export interface FilesAtBase extends Files {
  /** The changed files among those read so far, relative to the repository's root. */
  touched: Set<string>;
}

/** Reads files at the base commit. One that the base lacks, or that `asToday` lists, is read from disk. */
export function filesAtBase({ repository, files }: Comparison, asToday: readonly string[] = []): FilesAtBase {
  const earlier = new Map(
    files.flatMap(({ before }) => (before ? [[join(repository.root, before.path), before]] : [])),
  );
  const touched = new Set<string>();
  const find = (path: string): TreeFile | undefined =>
    earlier.get(path) ?? (existsSync(path) ? earlier.get(realpathSync(path)) : undefined);

  async function read(path: string, links = 0): Promise<string> {
    const file = find(path);
    if (!file || asToday.includes(file.path) || links > MOST_LINKS) return ON_DISK.read(path);
    touched.add(file.path);
    const content = new TextDecoder().decode(await readBlob(repository, file));
    return file.mode === MODES.link ? read(resolve(dirname(path), content), links + 1) : content;
  }

  /** Includes files that the change deleted or moved, so that a glob still matches them. */
  function under(folder: string, depth: number): string[] {
    const held = [...earlier].filter(
      ([path, file]) => path.startsWith(folder + sep) && !asToday.includes(file.path),
    );
    return [...new Set([...ON_DISK.under(folder, depth), ...held.map(([path]) => path)])];
  }

  return { touched, read, under, exists: (path) => earlier.has(path) || existsSync(path) };
}
