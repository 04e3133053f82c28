// Moving a folder takes its ignored files along. A copy of an older tree needs them where they were.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { foldersUpFrom } from "../../system/folders.ts";
import type { Move } from "../replay/moves.ts";

/** The moves of whole folders, which the moves of their files imply: from today's name to the former one. */
export function formerFolders(root: string, moves: readonly Move[]): Map<string, string> {
  const former = new Map<string, string>();
  for (const { from, to } of moves) {
    let [was, is] = [posix.dirname(from), posix.dirname(to)];
    while (is !== "." && !existsSync(join(root, was))) {
      former.set(is, was);
      if (posix.basename(was) !== posix.basename(is)) break;
      [was, is] = [posix.dirname(was), posix.dirname(is)];
    }
  }
  return former;
}

/** Where a file was before its folder moved. Any other file is where it is. */
export function formerPlace(path: string, former: ReadonlyMap<string, string>): string {
  const moved = former.size > 0 && foldersUpFrom(posix.dirname(path)).find((folder) => former.has(folder));
  return moved ? former.get(moved) + path.slice(moved.length) : path;
}
