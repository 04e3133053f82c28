// An install follows a workspace's members as they are today. An older tree has them under other names, or elsewhere.
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersUpFrom } from "../../system/folders.ts";
import { dependenciesIn, manifestIn, packageJsonIn } from "../replay/package-json.ts";
import { type Mirror, mirrorNodeModules } from "./node-modules.ts";
import { canCreate, staysInCopy } from "./paths.ts";

const PACKAGE_NAME = /^(?:@[\w-][\w.-]*\/)?[\w-][\w.-]*$/;

/**
 * Installs each of the copy's packages that has since been renamed, moved or removed. `spare` lists the work tree's
 * node_modules that have no place in this copy.
 */
export function provideFormerMembers(
  roots: Mirror,
  packages: Iterable<string>,
  spare: readonly string[],
): void {
  for (const folder of packages) {
    const name = folder === "." ? undefined : nameAt(join(roots.copy, folder));
    if (name === undefined || name === nameAt(join(roots.workTree, folder))) continue;
    linkByName(roots, folder, name);
    lendDependencies(roots, folder, spare);
  }
}

function linkByName(roots: Mirror, folder: string, name: string): void {
  const link = foldersUpFrom(dirname(folder))
    .map((above) => join(roots.copy, above, "node_modules"))
    .filter(existsSync)
    .map((installed) => join(installed, name))
    .at(-1);
  if (!link || existsSync(link) || !staysInCopy(roots, dirname(link))) return;
  // A link to the folder that the package moved to leads nowhere in this tree.
  rmSync(link, { force: true });
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(join(roots.copy, folder), link, "junction");
}

/** pnpm keeps a member's dependencies inside it, so they moved along. They are where the most of them are found. */
function lendDependencies(roots: Mirror, folder: string, spare: readonly string[]): void {
  const wanted = [...dependenciesIn(manifestIn(join(roots.copy, folder))).keys()];
  const [best] = spare
    .map((from) => ({ from, found: wanted.filter((name) => existsSync(join(from, name))).length }))
    .sort((one, other) => other.found - one.found);
  const to = join(roots.copy, folder, "node_modules");
  if (best?.found && canCreate(roots, to)) mirrorNodeModules(roots, best.from, to);
}

function nameAt(folder: string): string | undefined {
  const { name } = packageJsonIn(manifestIn(folder));
  return typeof name === "string" && PACKAGE_NAME.test(name) ? name : undefined;
}
