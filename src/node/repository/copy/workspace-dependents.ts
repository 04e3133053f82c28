// A third-party package may import one of the workspace's own, as a plugin imports its host. Through a link it would
// find the work tree's, since Node resolves imports from a file's real path.
import { type Dirent, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { manifestIn, packageJsonIn } from "../replay/package-json.ts";

interface Installed {
  name: string;
  path: string;
  isLink: boolean;
}

/** The folders, in these node_modules, of the packages that depend on a linked one, directly or through others. */
export function workspaceDependents(nodeModules: readonly string[]): Set<string> {
  const installed = nodeModules.flatMap(packagesIn);
  const reached = new Set(installed.flatMap(({ name, isLink }) => (isLink ? name : [])));
  const dependents = new Set<string>();
  if (reached.size === 0) return dependents;
  const users = new Map<string, Installed[]>();
  for (const user of installed.filter(({ isLink }) => !isLink)) {
    for (const name of namesWantedBy(user.path)) users.get(name)?.push(user) ?? users.set(name, [user]);
  }
  for (const wanted of reached) {
    for (const { name, path } of users.get(wanted) ?? []) {
      reached.add(name);
      dependents.add(path);
    }
  }
  return dependents;
}

function packagesIn(folder: string): Installed[] {
  const entries: Dirent[] = existsSync(`${folder}/`) ? readdirSync(folder, { withFileTypes: true }) : [];
  const scope = basename(folder).startsWith("@") ? `${basename(folder)}/` : "";
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".")) return [];
    return entry.name.startsWith("@")
      ? packagesIn(path)
      : { name: scope + entry.name, path, isLink: entry.isSymbolicLink() };
  });
}

/** What a package, or one that is installed inside it, may import. */
function namesWantedBy(folder: string): string[] {
  const { dependencies, peerDependencies } = packageJsonIn(manifestIn(folder));
  const nested = packagesIn(join(folder, "node_modules")).filter(({ isLink }) => !isLink);
  return [
    ...[dependencies, peerDependencies].flatMap((list) => Object.keys(list ?? {})),
    ...nested.flatMap(({ path }) => namesWantedBy(path)),
  ];
}
