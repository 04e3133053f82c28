// Configuration that the packages of a workspace share. It lies far from the tools that load it, and looks like source.
import { posix } from "node:path";
import { filesHolding } from "../git/trees.ts";
import { escapePattern } from "../probes/names.ts";
import { packageJsonIn } from "./package-json.ts";
import type { Project } from "./project.ts";
import { marksPackage } from "./roles.ts";
import type { Sorting } from "./roles-by-use.ts";
import { relativeImports, type SearchScope, textsWith } from "./users.ts";

/** A set-up file is left out, since it may well be the only one to start the product. */
export const CONFIGURATION = /\.(?:config|conf|workspace|preset|[\w-]+rc)\.[cm]?[jt]s$/;
const CONFIGURATION_PATHSPECS = ["*.config.*", "*.conf.*", "*.workspace.*", "*.preset.*", "*rc.*"];
/** Jest and Vitest find an environment by a prefix to its name. */
const NAMES_SETTINGS = /(?:config|preset)s?\b|\b(?:jest|vitest)-environment-/;

/** Only at the top of a package: among the source, `app.config.ts` is the product's own. */
export function configuresPackage(path: string, { readBase }: Sorting): boolean {
  return CONFIGURATION.test(path) && readBase(posix.join(path, "../package.json")) !== "";
}

/** The base's configuration files, in any package, that name a path above their own folder. */
export async function configurationsReachingOut(
  { repository, base }: Project,
  sorting: Sorting,
): Promise<string[]> {
  const holding = await filesHolding(repository, base.tree, "../", CONFIGURATION_PATHSPECS);
  return holding.filter((path) => configuresPackage(path, sorting));
}

/**
 * The changed source of packages that have no tests, and that nothing but configuration uses. Such a package is named
 * like `@acme/eslint-config`, or is private and imported by configuration. `users` is the base's product and tests.
 */
export async function inSettingsPackages(
  { files }: Project,
  sorting: Sorting,
  users: SearchScope,
): Promise<string[]> {
  const { baseSettings, readBase, roleOf, testFiles } = sorting;
  const source = files.flatMap(({ path }) => (roleOf(path) === "source" ? path : []));
  const settings: string[] = [];
  for (const manifest of baseSettings.filter((path) => path.endsWith("/package.json"))) {
    const folder = posix.dirname(manifest);
    const isInside = (path: string): boolean => path.startsWith(`${folder}/`);
    if (!source.some(isInside) || [...testFiles].some(isInside)) continue;
    const { name, private: isPrivate } = packageJsonIn(readBase(manifest));
    if (typeof name !== "string" || !(isPrivate || NAMES_SETTINGS.test(name))) continue;
    const naming = await textsWith(name, { ...users, accepts: (path) => !isInside(path) });
    const importers = naming.filter(({ text }) => importsPackage(text, name)).map(({ path }) => path);
    const isForSettings = NAMES_SETTINGS.test(name)
      ? naming.some(({ path }) => marksPackage(path))
      : importers.some((path) => configuresPackage(path, sorting));
    const outside = { ...users, accepts: (path: string) => !isInside(path) && users.accepts(path) };
    if (isForSettings && !importers.some(users.accepts) && !(await isReachedByPath(folder, outside)))
      settings.push(...source.filter(isInside));
  }
  return settings;
}

/** The name may be an everyday word, such as `config`, so only an import of it counts. */
function importsPackage(text: string, name: string): boolean {
  return new RegExp(String.raw`\b(?:from|import|require|resolve)[\s(]*["']${escapePattern(name)}["'/]`).test(
    text,
  );
}

async function isReachedByPath(folder: string, among: SearchScope): Promise<boolean> {
  return (await textsWith(posix.basename(folder), among)).some(({ path, text }) =>
    relativeImports(path, text).some((target) => `${target}/`.startsWith(`${folder}/`)),
  );
}
