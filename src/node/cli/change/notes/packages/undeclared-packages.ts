// Node finds any package that is installed, also one that only came with another. A user's install may lack that.

import { join, posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import type { ChangedText } from "../../../../repository/git/blobs.ts";
import {
  dependenciesIn,
  installedFor,
  manifestIn,
  packageJsonIn,
} from "../../../../repository/replay/package-json.ts";
import { isScript } from "../../../../repository/replay/roles.ts";
import { textsWith } from "../../../../repository/replay/users.ts";
import { foldersUpFrom } from "../../../../system/folders.ts";
import type { KnownChange } from "../../change-job.ts";
import { sourceMatcher } from "../../paths.ts";
import { listing } from "../listing.ts";
import { droppedNames } from "./edited-manifests.ts";
import { membersOf } from "./members.ts";
import { type Import, packagesIn, placesOf } from "./script-imports.ts";
import { newlyUnpublished, noteOnUnpublished } from "./unpublished-imports.ts";

const UNDECLARED = text(
  "The source imports packages that its package.json doesn't list",
  "源码导入了其 package.json 没有列出的包",
);

export async function undeclaredPackages(
  known: KnownChange,
  scripts: readonly ChangedText[],
  manifests: readonly ChangedText[],
): Promise<Text[]> {
  const unpublished = await newlyUnpublished(known, known.base.tree);
  const isUndeclared = (use: Import): boolean =>
    !isDeclared(known.repository.root, use) && !unpublished.some(({ name }) => name === use.name);
  const undeclared = [
    ...(await ofPackages(known, scripts.flatMap(newUses).filter(isUndeclared))),
    ...(await usesOfDropped(known, manifests)).filter(isUndeclared),
  ];
  return [...noteOnUnpublished(unpublished), ...listing(UNDECLARED, placesOf(undeclared))];
}

function newUses({ path, was, is }: ChangedText): Import[] {
  const old = new Set(packagesIn(path, was, () => true).map(({ name }) => name));
  return packagesIn(path, is, (name) => !old.has(name));
}

/** A bundler's alias looks like a package. But it is not installed, and no member depends on it. */
async function ofPackages(known: KnownChange, uses: readonly Import[]): Promise<Import[]> {
  const isInstalled = ({ path, name }: Import): boolean =>
    installedFor(join(known.repository.root, posix.dirname(path)), name) !== undefined;
  const members = uses.every(isInstalled) ? [] : await membersOf(known);
  return uses.filter((use) => isInstalled(use) || members.some((member) => member.uses.has(use.name)));
}

async function usesOfDropped(known: KnownChange, manifests: readonly ChangedText[]): Promise<Import[]> {
  const isSource = sourceMatcher(known, isScript);
  // Each name takes a search of the whole tree, so it is looked for once, however many members drop it.
  const droppedBy = new Map<string, string[]>();
  for (const manifest of manifests) {
    const home = manifest.path.slice(0, -"package.json".length);
    for (const name of droppedNames(manifest)) droppedBy.set(name, [...(droppedBy.get(name) ?? []), home]);
  }
  const uses: Import[] = [];
  for (const [dropped, homes] of droppedBy) {
    const accepts = (path: string): boolean => isSource(path) && homes.some((home) => path.startsWith(home));
    for (const { path, text } of await textsWith(dropped, { ...known, accepts }))
      uses.push(...packagesIn(path, text, (name) => name === dropped));
  }
  return uses;
}

/** Some workspaces list every dependency at the top, so any package.json above the file will do. */
function isDeclared(root: string, { path, name }: Import): boolean {
  return foldersUpFrom(posix.dirname(path))
    .map((folder) => manifestIn(join(root, folder)))
    .some((manifest) => packageJsonIn(manifest).name === name || dependenciesIn(manifest).has(name));
}
