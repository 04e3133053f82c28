// Go's code names no files: it imports a package by its module's path, and uses the rest of its own folder unasked.
import { posix } from "node:path";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import { ignoredMatcher } from "../../../../repository/git/work-tree.ts";
import { filesIn, filesToday } from "../../../../repository/replay/base-files.ts";
import { foldersUpFrom } from "../../../../system/folders.ts";

const MODULE = /(?<=^module\s+"?)[^\s"]+/m;
const IMPORT = /(?<=^(?:import\b)?[ \t]*(?:[\w.]+ )?")[^"\s]+(?="[ \t]*(?:\/\/|\r?$))/gm;
const DECLARED = /(?<=^(?:func|var|const|type) (?:\([^()]*\) )?)\w+/gm;

/** The files among `ignored` and inside its folders that changed Go code starts to use. */
export function usedByGo(root: string, ignored: readonly string[], code: readonly ChangedText[]): string[] {
  const { read } = filesToday(root, ".");
  const isIgnored = ignoredMatcher(ignored);
  const ignoredIn = (folder: string): string[] =>
    filesIn(root, folder).filter((path) => path.endsWith(".go") && isIgnored(path));
  const used = code.flatMap(({ path, was, is }) => {
    const folder = posix.dirname(path);
    const isNew = (name: string): boolean => hasWord(is, name) && !hasWord(was, name);
    const neighbours = ignoredIn(folder).filter((other) => read(other).match(DECLARED)?.some(isNew));
    const home = foldersUpFrom(folder).find((above) => read(posix.join(above, "go.mod"))) ?? ".";
    const prefix = `${MODULE.exec(read(posix.join(home, "go.mod")))?.[0]}/`;
    const packages = (is.match(IMPORT) ?? [])
      .filter((written) => written.startsWith(prefix) && !was.includes(`"${written}"`))
      .map((written) => posix.join(home, written.slice(prefix.length)));
    return [...neighbours, ...packages.flatMap(ignoredIn)];
  });
  return [...new Set(used)];
}

function hasWord(code: string, word: string): boolean {
  return new RegExp(`\\b${word}\\b`).test(code);
}
