import { posix } from "node:path";
import { isJsonObject } from "../../../core/lib/json.ts";
import { readFileAt } from "../git/blobs.ts";
import { listFiles } from "../git/trees.ts";
import { entryPointsIn, packageJsonIn } from "./package-json.ts";
import type { Project } from "./project.ts";
import { isImported, type SearchScope } from "./users.ts";

const CONFIGURATION = /\.config\.[cm]?[jt]s$/;
/** A string in JSON that is no key. */
const ENTRY = /(?<=[[:,]")[\w./@-]+(?="(?!:))/g;
const INDEXES = ["/index.ts", "/index.tsx", "/index.js", "/index.jsx"];
/** Part of the path of a file that a tool reads in the place of its namesake, and what that namesake has there. */
const SHADOWING: readonly (readonly [RegExp, string[]])[] = [
  [/\.([cm]?)jsx?$/, [".$1ts", ".ts", ".tsx"]],
  [/\.m?ts$/, [".ts", ".tsx"]],
  [/\.js$/, [".jsx"]],
  [/\.[jt]sx?$/, INDEXES],
  [/\.pyi$/, [".py"]],
  [/\/__init__\.py$/, [".py"]],
  // `python -m` looks in the working folder first.
  [/^(?=[\w/]+\.py$)/, ["src/"]],
];

/**
 * The added files that lie among the source, but that alter what the checks see and are no part of the product.
 * `product` is today's.
 */
export async function addedSettings(project: Project, product: SearchScope): Promise<string[]> {
  const added = project.files.filter(({ status }) => status === "added").map(({ path }) => path);
  const settings = [...(await newGoModules(project, added)), ...(await redirects(project, added))];
  for (const path of added.filter((path) => CONFIGURATION.test(path) && product.accepts(path))) {
    if (!(await isImported(path, product))) settings.push(path);
  }
  return [...settings, ...(await shadowingTwins(project, added.filter(product.accepts)))];
}

/**
 * A package.json beside an index file may only send the imports of its folder elsewhere. One with no name is no package,
 * and one with a name has no need of a second entry among the source.
 */
async function redirects({ repository, tree }: Project, added: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const path of added.filter((path) => path.endsWith("/package.json"))) {
    const text = `${await readFileAt(repository, tree, path)}`;
    const index = INDEXES.map((name) => posix.dirname(path) + name);
    const holdsAny = async (paths: string[]): Promise<boolean> =>
      paths.length > 0 && (await listFiles(repository, tree, paths)).length > 0;
    const isRedirect =
      packageJsonIn(text).name === undefined
        ? entryPointsIn(text).length > 0
        : await holdsAny(rivalsOfIndex(posix.dirname(path), text));
    if (isRedirect && (await holdsAny(index))) found.push(path);
  }
  return found;
}

/** The files, other than its index, that an import of this folder may lead to. */
function rivalsOfIndex(folder: string, manifest: string): string[] {
  const { main, module, exports } = packageJsonIn(manifest);
  const ofFolder = isJsonObject(exports) && "." in exports ? exports["."] : exports;
  const entries = JSON.stringify([main, module, ofFolder]).match(ENTRY) ?? [];
  return entries
    .map((entry) => posix.join(folder, entry))
    .filter(
      (path) =>
        path.startsWith(`${folder}/`) && !/^index(?:\.\w+)?$|\.d\.\w+$/.test(path.slice(folder.length + 1)),
    )
    .flatMap((path) => [path, ...INDEXES.map((index) => path + posix.extname(index))]);
}

/** A `go.mod` below the top takes its folder out of `./...`. One in a new folder may be an old module that moved. */
async function newGoModules(
  { repository, base, files }: Project,
  added: readonly string[],
): Promise<string[]> {
  const modules = added.filter((path) => path.endsWith("/go.mod"));
  const losesModule = files.some(({ after, path }) => !after && posix.basename(path) === "go.mod");
  if (modules.length === 0 || !losesModule) return modules;
  const old = await listFiles(repository, base.tree, modules.map(posix.dirname));
  return modules.filter((module) =>
    old.some(({ path }) => path.endsWith(".go") && path.startsWith(`${posix.dirname(module)}/`)),
  );
}

/** Runners load `a.js` or `a.mts` ahead of the `a.ts` beside it, which is still what gets built. Type checkers read only `a.pyi`, and Python the first `a` that it finds. */
async function shadowingTwins(
  { repository, base, files }: Project,
  added: readonly string[],
): Promise<string[]> {
  const twinsOf = (path: string): string[] =>
    SHADOWING.flatMap(([ending, hidden]) =>
      ending.test(path) ? hidden.map((other) => path.replace(ending, other)) : [],
    );
  const candidates = added.filter((path) => twinsOf(path).length > 0);
  if (candidates.length === 0) return [];
  const gone = new Set(
    files.flatMap(({ before, after }) => (before?.path === after?.path ? [] : before?.path)),
  );
  const folders = [...new Set(candidates.flatMap(twinsOf).map((path) => posix.dirname(path)))];
  const old = new Set((await listFiles(repository, base.tree, folders)).map(({ path }) => path));
  return candidates.filter((path) => twinsOf(path).some((twin) => old.has(twin) && !gone.has(twin)));
}
