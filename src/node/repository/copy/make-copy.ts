import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { entryAt } from "../../system/files.ts";
import type { Repository } from "../git/repository.ts";
import type { TreeFile } from "../git/trees.ts";
import { marksPackage, packagesAmong } from "../replay/roles.ts";
import { checkOut } from "./check-out.ts";
import { copyFile } from "./copy-file.ts";
import { DEPENDENCY_FOLDER_NAMES, installedAt } from "./dependencies.ts";
import { provideFormerMembers } from "./former-members.ts";
import type { Ignored } from "./ignored.ts";
import { relink } from "./links.ts";
import { formerPlace } from "./moved-along.ts";
import { type Mirror, mirrorNodeModules } from "./node-modules.ts";
import { canCreate, inCopy, type Roots } from "./paths.ts";
import { workspaceDependents } from "./workspace-dependents.ts";

export interface Copy extends Roots, Pick<Ignored, "uncopied"> {
  files: TreeFile[];
  /** The folders of its packages, with "." for the top. */
  packages: Set<string>;
  /** Paths that were copied from the work tree only because an environment variable names them. */
  lent: string[];
  /** Cargo's build folder, which is ours alone and is kept from run to run. Absent with no Cargo.toml. */
  cargoTarget?: string;
}

/** Makes a copy of `tree` in the empty `folder`, under the work tree's own name, since tools take that for the project's. */
export async function makeCopy(
  repository: Repository,
  tree: string,
  ignored: Ignored,
  folder: string,
): Promise<Copy> {
  const roots = { workTree: repository.root, copy: join(folder, basename(repository.root) || "project") };
  const files = await checkOut(repository, tree, roots.copy, new Set(ignored.omitted));
  const packages = packagesAmong(files.map(({ path }) => path)).add(".");
  const usual = [...packages].flatMap((place) => DEPENDENCY_FOLDER_NAMES.map((name) => join(place, name)));
  const installed = [...new Set([...ignored.installed, ...usual])];
  const nodeModules = installed.flatMap((path) =>
    basename(path) === "node_modules" ? join(roots.workTree, path) : [],
  );
  const mirror = { ...roots, dependents: workspaceDependents(nodeModules) };
  for (const path of installed) provideInstalled(mirror, path);
  const spare = nodeModules.filter((path) => !existsSync(dirname(inCopy(roots, path) ?? path)));
  provideFormerMembers(mirror, packages, spare);
  provideOuterNodeModules(mirror);
  copyIgnoredFiles(roots, placesOfIgnored(roots, ignored));
  const cargoTarget = provideCargoTarget(repository, roots, files);
  return { ...roots, files, packages, cargoTarget, uncopied: ignored.uncopied, lent: [] };
}

function provideInstalled(roots: Mirror, path: string): void {
  const [from, to] = [join(roots.workTree, path), join(roots.copy, path)];
  const kind = existsSync(from) && existsSync(dirname(to)) ? installedAt(from) : undefined;
  if (kind && canCreate(roots, to)) kind.provide(roots, from, to);
  else if (kind && existsSync(join(to, "pyvenv.cfg"))) {
    // Git may ignore only the `bin` and `lib` of a Python environment, and so leave the rest in the tree.
    for (const name of readdirSync(from).filter((it) => canCreate(roots, join(to, it))))
      kind.provide(roots, join(from, name), join(to, name));
  }
}

/** Node also looks for packages in the folders above a project. */
function provideOuterNodeModules(roots: Mirror): void {
  for (let folder = roots.workTree; folder !== dirname(folder); folder = dirname(folder)) {
    const outer = join(dirname(folder), "node_modules");
    if (!existsSync(outer)) continue;
    mirrorNodeModules(roots, outer, join(dirname(roots.copy), "node_modules"));
    return;
  }
}

/** From each ignored file's place in this copy to its place in the work tree. */
function placesOfIgnored(roots: Roots, { kept, carried, formerFolders }: Ignored): Map<string, string> {
  const isInCopy = (folder: string): boolean => existsSync(join(roots.copy, folder));
  const unmoved = new Map([...formerFolders].filter(([is, was]) => isInCopy(was) && !isInCopy(is)));
  const sources = new Map([...kept, ...carried].map((path) => [formerPlace(path, unmoved), path]));
  const places = new Set(outsideAbsentPackages(roots, [...sources.keys()]));
  return new Map([...sources].filter(([place]) => places.has(place)));
}

/** A new package's build would make a folder with no manifest in the base, which trips whatever lists the packages. */
function outsideAbsentPackages({ workTree, copy }: Roots, paths: readonly string[]): string[] {
  const ignored = new Set(paths);
  const known = new Map([[".", false]]);
  const holdsManifest = (folder: string): boolean =>
    existsSync(join(workTree, folder)) &&
    readdirSync(join(workTree, folder)).some(
      (name) => marksPackage(name) && !ignored.has(`${folder}/${name}`),
    );
  const isInAbsent = (folder: string): boolean => {
    const isIn =
      known.get(folder) ??
      (!entryAt(join(copy, folder)) && (isInAbsent(dirname(folder)) || holdsManifest(folder)));
    known.set(folder, isIn);
    return isIn;
  };
  return paths.filter((path) => !isInAbsent(dirname(path)));
}

/** Copies ignored files with their mtimes. They are then older than the sources, so builds redo them. */
function copyIgnoredFiles(roots: Roots, sources: ReadonlyMap<string, string>): void {
  // A workspace's builds hold thousands of files, so the way to each folder is checked once.
  const safeFolders = new Set<string>();
  for (const [place, source] of sources) {
    const [from, to] = [join(roots.workTree, source), join(roots.copy, place)];
    const [entry, folder] = [entryAt(from), dirname(to)];
    if (!entry || (safeFolders.has(folder) ? entryAt(to) : !canCreate(roots, to))) continue;
    if (!safeFolders.has(folder)) mkdirSync(folder, { recursive: true });
    safeFolders.add(folder);
    if (entry.isSymbolicLink()) relink(roots, from, to);
    else copyFile(from, to, entry);
  }
}

/**
 * Gives copies a Cargo target folder of their own, since sharing the user's would leave stale builds in both.
 * It is linked at `target`, where scripts expect it.
 */
function provideCargoTarget(
  repository: Repository,
  roots: Roots,
  files: readonly TreeFile[],
): string | undefined {
  const manifests = files.filter(({ path }) => basename(path) === "Cargo.toml");
  const [outermost] = manifests
    .map(({ path }) => dirname(path))
    .sort((one, other) => one.length - other.length);
  if (!outermost) return undefined;
  const target = join(repository.stateFolder, "cargo-target");
  mkdirSync(target, { recursive: true });
  const link = join(roots.copy, outermost, "target");
  if (canCreate(roots, link)) symlinkSync(target, link, "junction");
  return target;
}
