import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { isJsonObject } from "../../../core/lib/json.ts";
import { foldersUpFrom } from "../../system/folders.ts";

export const MANAGER_BY_LOCK_FILE = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};

/** The text of a folder's package.json, which is empty if it has none. */
export function manifestIn(folder: string): string {
  const path = join(folder, "package.json");
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

/** Where Node finds a package, for code in `folder`. Both are absolute. */
export function installedFor(folder: string, name: string): string | undefined {
  const found = foldersUpFrom(folder)
    .map((above) => join(above, "node_modules", name))
    .find(existsSync);
  return found && realpathSync(found);
}

/** The fields of a package.json. One that is malformed has none. */
export function packageJsonIn(text: string): Record<string, unknown> {
  try {
    // npm accepts a byte order mark, which `trim` removes.
    return { ...JSON.parse(text.trim()) };
  } catch {
    return {};
  }
}

/** The packages that a package.json depends on, in any way, each with the versions that it asks for. */
export function dependenciesIn(text: string): Map<string, string> {
  const { dependencies, devDependencies, peerDependencies, optionalDependencies } = packageJsonIn(text);
  // A later list takes precedence, as it does at an install.
  const lists = [peerDependencies, dependencies, optionalDependencies, devDependencies];
  return new Map(
    lists.flatMap((list) => Object.entries(list ?? {})).map(([name, range]) => [name, `${range}`]),
  );
}

/** The entry points that a package.json offers, as JSON text. */
export function entryPointsIn(text: string): string[] {
  const { main, module, bin, exports } = packageJsonIn(text);
  return Object.entries({ main, module, bin, exports }).flatMap((entry) =>
    entry[1] ? JSON.stringify(entry) : [],
  );
}

export function scriptsIn(manifest: string): [string, string][] {
  return Object.entries(packageJsonIn(manifest).scripts ?? {}).map(([name, script]) => [name, `${script}`]);
}

/** The globs of a workspace's members, from the texts of its package.json and its pnpm-workspace.yaml. */
export function memberGlobs(manifest: string, pnpmWorkspace: string): string[] {
  const { workspaces } = packageJsonIn(manifest);
  const declared = [(isJsonObject(workspaces) ? workspaces.packages : workspaces) ?? []].flat().map(String);
  const listed = pnpmWorkspace.match(/(?<=^\s*-\s+["']?)[\w.*][^\s"']*/gm) ?? [];
  return [...declared, ...listed]
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => posix.join(glob, "."));
}
