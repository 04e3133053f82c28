import { posix } from "node:path";

const EXPORT = /^(export (?:async )?(?:function\*?|class|const|let) )(\w+)(.*)/gm;
const INDEXES = ["js", "mjs", "ts", "mts"].map((extension) => `index.${extension}`);
/** `export *`, `import *`, `import(` and `require(` can expose a module's names without listing them. */
const WHOLE_MODULE = /\b(?:export|import)\s*(?:\*|\()|\brequire\(/;

/** A JavaScript module's exports that were renamed, from old to new, if its package's users never saw them. */
export function renamedInternalExports(
  { from, was, is }: { from: string; was: string; is: string },
  readBase: (path: string) => string,
): [string, string][] {
  const [before, after] = [exportsOf(was), exportsOf(is)];
  const gained = [...after].filter(([name]) => !before.has(name));
  return [...before].flatMap(([name, shape]): [string, string][] => {
    const [successor, rival] = after.has(name) ? [] : gained.filter(([, other]) => other === shape);
    return successor && !rival && isInternal(name, from, readBase) ? [[name, successor[0]]] : [];
  });
}

/** Each exported name, and the rest of the line that declares it. */
function exportsOf(text: string): Map<string, string> {
  return new Map([...text.matchAll(EXPORT)].map(([, lead, name = "", rest]) => [name, `${lead}${rest}`]));
}

/**
 * Whether an index file re-exports only other names of the module, and no package.json exposes the module.
 */
function isInternal(name: string, path: string, readBase: (path: string) => string): boolean {
  const folders = path.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
  const above = (files: readonly string[]): string =>
    folders.flatMap((folder) => files.map((file) => readBase(posix.join(folder, file)))).join("\n");
  const [indexes, manifests] = [above(INDEXES), above(["package.json"])];
  const mentionsModule = (text: string): boolean =>
    [".", '"', "'"].some((end) => text.includes(`/${posix.parse(path).name}${end}`));
  const isListed = WHOLE_MODULE.test(indexes) || indexes.match(/\w+/g)?.includes(name);
  const isOffered = mentionsModule(manifests) || /"\.\/[^"]*\*[^"]*"\s*:/.test(manifests);
  return mentionsModule(indexes) && !isListed && !isOffered;
}
