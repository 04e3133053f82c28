import { posix } from "node:path";
import { surplus } from "../../../core/lib/surplus.ts";
import type { ChangedFile } from "../git/diff.ts";

export interface Move {
  from: string;
  to: string;
}

/**
 * Pairs a deleted and an added file of the same name as a rename. Git misses one if under half is unchanged.
 */
export function pairMoves(files: readonly ChangedFile[]): ChangedFile[] {
  const byName = new Map<string, ChangedFile[]>();
  for (const file of files.filter(({ status }) => status === "added" || status === "deleted")) {
    const name = posix.basename(moduleOf(file.path));
    byName.set(name, [...(byName.get(name)?.slice(0, 2) ?? []), file]);
  }
  const paired = new Map<ChangedFile, ChangedFile[]>();
  for (const namesakes of byName.values()) {
    const [gone, added] = [namesakes.find(({ before }) => before), namesakes.find(({ after }) => after)];
    if (namesakes.length !== 2 || !gone || !added) continue;
    paired.set(gone, []).set(added, [{ ...added, status: "renamed", before: gone.before }]);
  }
  return files.flatMap((file) => paired.get(file) ?? [file]);
}

export function renamesAmong(files: readonly ChangedFile[]): Move[] {
  return files.flatMap(({ before, path }) =>
    before && before.path !== path ? { from: before.path, to: path } : [],
  );
}

/** A path as an import names it: with no extension, and a folder for its index file. */
export function moduleOf(path: string): string {
  return path.replace(/(?<=[^/])\.\w+$/, "").replace(/\/(?:index|__init__|mod)$/, "");
}

/** The move of the folders that a file's move implies: a/b/x → c/x is a/b → c. */
export function folderMove({ from, to }: Move): string {
  const [old, now] = [posix.dirname(from).split("/"), posix.dirname(to).split("/")];
  while (old.length > 0 && old.at(-1) === now.at(-1)) {
    old.pop();
    now.pop();
  }
  return old.length + now.length === 0 ? "" : `${old.join("/")}\0${now.join("/")}`;
}

/** A set of file moves. Names are compared word by word, so `a/b`, `a.b` and `a::b` all refer to one file. */
export class Moves {
  readonly #byWord = new Map<string, { old: Set<string>; now: Set<string> }[]>();
  readonly #byModule = new Map<string, Move>();
  readonly #byPath = new Map<string, Move>();
  readonly #words = new Set<string>();
  readonly isEmpty: boolean;

  constructor(all: readonly Move[]) {
    this.isEmpty = all.length === 0;
    for (const move of all) {
      const words = { old: new Set(wordsOf(move.from)), now: new Set(wordsOf(move.to)) };
      for (const word of words.old) this.#byWord.get(word)?.push(words) ?? this.#byWord.set(word, [words]);
      for (const word of [...words.old, ...words.now]) this.#words.add(word);
      this.#byModule.set(moduleOf(move.from), move);
      this.#byPath.set(move.from, move);
    }
  }

  /** Where a file of the base is now. */
  destination(path: string): string {
    return this.#byPath.get(path)?.to ?? path;
  }

  /** The folders that the files of this one went to. */
  destinationsOf(folder: string): Set<string> {
    const left = [...this.#byPath.values()].filter(({ from }) => posix.dirname(from) === folder);
    return new Set(left.map(({ to }) => posix.dirname(to)));
  }

  /** The move of the file that an import of this path would have found. */
  ofImport(path: string): Move | undefined {
    return this.#byPath.get(path) ?? this.#byModule.get(path) ?? this.#byModule.get(moduleOf(path));
  }

  /**
   * A name without the words of any moved path. Two names that differ only by a move have the same remainder.
   */
  remainder(name: string): string {
    return wordsOf(name)
      .filter((word) => !this.#words.has(word))
      .join(" ");
  }

  /** Whether `before` names a moved file, and `after` differs only in words of its old and new paths. */
  follows(before: string, after: string): boolean {
    const [was, is] = [wordsOf(before), wordsOf(after)];
    const [lost, gained] = [surplus(was, is, String), surplus(is, was, String)];
    if (lost.length + gained.length === 0 || [...lost, ...gained].some((word) => /^\d+$/.test(word)))
      return false;
    return was.some((anchor) =>
      this.#byWord
        .get(anchor)
        ?.some(
          ({ old, now }) =>
            lost.every((word) => old.has(word) && !now.has(word)) &&
            gained.every((word) => now.has(word) && !old.has(word)),
        ),
    );
  }
}

function wordsOf(name: string): string[] {
  return name.match(/[\p{L}\p{N}]+/gu) ?? [];
}
