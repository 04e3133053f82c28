import { posix } from "node:path";
import { withTexts } from "../git/blobs.ts";
import type { Repository } from "../git/repository.ts";
import { filesHolding, listFiles } from "../git/trees.ts";
import { entryPointsIn } from "./package-json.ts";
import { isCode, marksPackage } from "./roles.ts";

/** A quoted path after `import`, `require` or the like, or on a line of its own as in Go's import lists. */
const QUOTED_IMPORT =
  /(?:\b(?:from|import|require\w*|include)\b[\s(]*|^[ \t]*(?:[\w.]+ )?(?="[^"\n]*"\r?$))["']([^"'\n]*\/[^"'\n]*)["']/gm;
const PYTHON_IMPORT = /^[ \t]*(?:from \S+ )?import (?:\([^)]*\)|.+)/gm;
const SPACELESS_STRING = /["'`][^"'`\s]+["'`]/g;
const FILE_SNAPSHOT = /\btoMatchFileSnapshot\(\s*["'`]([^"'`\n]+)/g;

/** The files to search: those of a git tree that `accepts` lets through. */
export interface SearchScope {
  repository: Repository;
  tree: string;
  accepts(path: string): boolean;
}

/**
 * Whether a searched file imports `target` or lists it as an entry point. Only the base name is compared and, to
 * tell namesakes apart, `folder`: a name that the import or the importing file's own path must hold.
 */
export async function isImported(target: string, among: SearchScope, folder?: string): Promise<boolean> {
  const { name } = posix.parse(target);
  const holds = (written: string, words: string): boolean =>
    words.split(".").every((part) => written.match(/[\w-]+/g)?.includes(part));
  return (await textsWith(name, among)).some(
    ({ path, text }) =>
      path !== target &&
      referencesIn(path, text).some(
        (written) => holds(written, name) && (!folder || holds(`${posix.dirname(path)} ${written}`, folder)),
      ),
  );
}

/** Whether a searched file has the word in a string that could be a path or a glob. */
export async function isNamed(word: string, among: SearchScope): Promise<boolean> {
  return (await textsWith(word, among)).some(({ text }) =>
    text.match(SPACELESS_STRING)?.some((written) => written.includes(word)),
  );
}

/** The words in a file's imports, and the last part of each of its strings that could be a path. */
export function namesUsedBy(path: string, text: string): string[] {
  const imported = referencesIn(path, text).flatMap((written) => written.match(/[\w-]+/g) ?? []);
  const named = (text.match(SPACELESS_STRING) ?? []).map((quoted) => posix.basename(quoted.slice(1, -1)));
  return [...imported, ...named.filter((name) => name.includes("."))];
}

/** Each part of a file's strings that could be paths or globs. */
export function pathPartsIn(text: string): string[] {
  return (text.match(SPACELESS_STRING) ?? []).flatMap((quoted) => quoted.slice(1, -1).split("/"));
}

/** The files in which the searched tests keep snapshots. The runner rewrites them when asked to update. */
export async function fileSnapshotsIn(among: SearchScope): Promise<string[]> {
  return (await textsWith("toMatchFileSnapshot", among)).flatMap(({ path, text }) =>
    [...text.matchAll(FILE_SNAPSHOT)].map(([, written = ""]) => posix.join(posix.dirname(path), written)),
  );
}

/** The code and manifests that hold the word. */
export async function textsWith(
  word: string,
  { repository, tree, accepts }: SearchScope,
): Promise<{ path: string; text: string }[]> {
  const holding = await filesHolding(repository, tree, word);
  const found = new Set(holding.filter((path) => (isCode(path) || marksPackage(path)) && accepts(path)));
  if (found.size === 0) return [];
  const files = (await listFiles(repository, tree)).filter(({ path }) => found.has(path));
  return withTexts(repository, files);
}

/** Where a script's relative imports lead, from the top of the repository. They may lack an ending. */
export function relativeImports(path: string, text: string): string[] {
  return referencesIn(path, text)
    .filter((written) => written.startsWith("."))
    .map((written) => posix.join(posix.dirname(path), written, "."));
}

/** What a file imports, or a manifest offers, as it is written there. */
export function referencesIn(path: string, text: string): string[] {
  if (path.endsWith("package.json")) return entryPointsIn(text);
  // Python's manifests write an entry point as `name = "package.module:function"`.
  if (marksPackage(path)) return text.match(/[\w.]+:\w+|pytest11.*\s+.*/g) ?? [];
  if (path.endsWith(".py")) return text.match(PYTHON_IMPORT) ?? [];
  return [...text.matchAll(QUOTED_IMPORT)].map(([, written = ""]) => written);
}
