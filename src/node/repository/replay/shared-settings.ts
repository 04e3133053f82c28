// Configuration that the packages of a workspace share. It lies far from the tools that load it, and looks like source.
import { posix } from "node:path";
import { filesHolding } from "../git/trees.ts";
import { packageJsonIn } from "./package-json.ts";
import type { Project } from "./project.ts";
import { marksPackage } from "./roles.ts";
import type { Sorting } from "./roles-by-use.ts";
import { isImported, type SearchScope, textsWith } from "./users.ts";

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
 * The changed source of packages such as `@acme/eslint-config`: so named, with no tests, and used by nothing but
 * configuration. `users` is the base's product and tests.
 */
export async function inSettingsPackages(
  { files }: Project,
  { baseSettings, readBase, roleOf, testFiles }: Sorting,
  users: SearchScope,
): Promise<string[]> {
  const source = files.flatMap(({ path }) => (roleOf(path) === "source" ? path : []));
  const settings: string[] = [];
  for (const manifest of baseSettings.filter((path) => path.endsWith("/package.json"))) {
    const folder = posix.dirname(manifest);
    const isInside = (path: string): boolean => path.startsWith(`${folder}/`);
    const name = `${packageJsonIn(readBase(manifest)).name}`;
    if (!NAMES_SETTINGS.test(name) || !source.some(isInside) || [...testFiles].some(isInside)) continue;
    const outside = { ...users, accepts: (path: string) => !isInside(path) && users.accepts(path) };
    const naming = await textsWith(name, outside);
    const isListedOnly = naming.length > 0 && naming.every(({ path }) => marksPackage(path));
    if (isListedOnly && !(await isImported(folder, outside))) settings.push(...source.filter(isInside));
  }
  return settings;
}
