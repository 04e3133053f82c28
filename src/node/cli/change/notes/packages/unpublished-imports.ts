// Tests run in the repository, where every file and development tool is at hand. A published package has only its
// `files` and its dependencies.

import { posix } from "node:path";
import { type Text, text } from "../../../../../core/lib/text.ts";
import { withTexts } from "../../../../repository/git/blobs.ts";
import type { Repository } from "../../../../repository/git/repository.ts";
import { listFiles, type TreeFile } from "../../../../repository/git/trees.ts";
import { withinAny } from "../../../../repository/globs.ts";
import { moduleOf } from "../../../../repository/replay/moves.ts";
import { packageJsonIn } from "../../../../repository/replay/package-json.ts";
import { roleOf } from "../../../../repository/replay/roles.ts";
import { foldersUpFrom } from "../../../../system/folders.ts";
import { listing } from "../listing.ts";
import type { ChangedTree } from "./edited-manifests.ts";
import { type Import, importsIn, packagesIn, placesOf } from "./script-imports.ts";

/** TypeScript is built first, and a build may bundle what it imports. */
const RUN_AS_PUBLISHED = /\.[cm]?js$/;
const MANIFEST = "package.json";
const UNPUBLISHED = text(
  'Published scripts import these, which their package has in neither "files" nor "dependencies"',
  '发布的脚本导入了以下内容，但它们既不在包的 "files" 中，也不在 "dependencies" 中',
);

interface Package {
  folder: string;
  manifest: Record<string, unknown>;
}

export function noteOnUnpublished(uses: readonly Import[]): Text[] {
  return listing(UNPUBLISHED, placesOf(uses));
}

/** The files and packages that published scripts import, and that the change newly leaves out of an install. */
export async function newlyUnpublished(known: ChangedTree, baseTree: string): Promise<Import[]> {
  const { repository, tree, files } = known;
  const paths = files
    .flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []].flat())
    .filter((path) => RUN_AS_PUBLISHED.test(path) || posix.basename(path) === MANIFEST);
  const now = await unpublishedIn(repository, tree, new Set(paths));
  const old = now.length > 0 ? await unpublishedIn(repository, baseTree, new Set(paths)) : [];
  const names = new Set(old.map(({ name }) => name));
  return now.filter(({ name }) => !names.has(name));
}

/** Looks at the changed scripts, and at all those of a package whose manifest changed. */
async function unpublishedIn(
  repository: Repository,
  tree: string,
  changed: ReadonlySet<string>,
): Promise<Import[]> {
  const packages = await packagesWithFiles(repository, tree, [...changed]);
  if (packages.length === 0) return [];
  const files = await listFiles(
    repository,
    tree,
    packages.map(({ folder }) => folder),
  );
  const uses: Import[] = [];
  for (const found of packages) {
    const isPublished = publishedBy(found);
    const isWhole = changed.has(posix.join(found.folder, MANIFEST));
    const own = files.filter(({ path }) => found.folder === "." || path.startsWith(`${found.folder}/`));
    const scripts = own.filter(
      ({ path }) =>
        (isWhole || changed.has(path)) &&
        RUN_AS_PUBLISHED.test(path) &&
        isPublished(path) &&
        roleOf(path) === "source",
    );
    const isLeftOut = leftOutAmong(found.folder, own, isPublished);
    for (const { path, text: content } of await withTexts(repository, scripts)) {
      const targetOf = (written: string): string => posix.join(posix.dirname(path), written);
      const lost = importsIn(
        path,
        content,
        (written) => written.startsWith(".") && isLeftOut(targetOf(written)),
      );
      uses.push(
        ...lost.map((name) => ({ path, name })),
        ...packagesIn(path, content, (name) => !installs(found, name)),
      );
    }
  }
  return uses;
}

/** The packages around these paths that are published, and say which of their files are. */
async function packagesWithFiles(repository: Repository, tree: string, paths: string[]): Promise<Package[]> {
  const folders = new Set(paths.flatMap((path) => foldersUpFrom(posix.dirname(path))));
  const wanted = [...folders].map((folder) => posix.join(folder, MANIFEST));
  const manifests = wanted.length > 0 ? await listFiles(repository, tree, wanted) : [];
  return (await withTexts(repository, manifests))
    .map(({ path, text }) => ({ folder: posix.dirname(path), manifest: packageJsonIn(text) }))
    .filter(({ manifest }) => Array.isArray(manifest.files) && manifest.private !== true);
}

/** npm publishes the manifest, `main` and `bin` whatever `files` says. */
function publishedBy({ folder, manifest: { files, main, bin } }: Package): (path: string) => boolean {
  const [listed, dropped] = [false, true].map((isNegated) =>
    withinAny(
      (files as unknown[])
        .map(String)
        .filter((glob) => glob.startsWith("!") === isNegated)
        .map((glob) => posix.join(".", glob.replace(/^!/, ""))),
    ),
  );
  const entries = [MANIFEST, main, ...(typeof bin === "object" ? Object.values(bin ?? {}) : [bin])];
  const always = new Set(
    entries.flatMap((entry) => (typeof entry === "string" ? posix.normalize(entry) : [])),
  );
  return (path) => {
    const inside = posix.relative(folder, path);
    return always.has(inside) || (listed?.(inside) === true && !dropped?.(inside));
  };
}

/** A target that the package lacks may be one that a build makes, so it doesn't count. */
function leftOutAmong(
  folder: string,
  own: readonly TreeFile[],
  isPublished: (path: string) => boolean,
): (target: string) => boolean {
  const [kept, dropped] = [true, false].map(
    (wanted) =>
      new Set(own.flatMap(({ path }) => (isPublished(path) === wanted ? [path, moduleOf(path)] : []))),
  );
  return (target) =>
    posix.relative(folder, target).startsWith("../") || (dropped?.has(target) === true && !kept?.has(target));
}

function installs({ manifest }: Package, name: string): boolean {
  const lists = [manifest.dependencies, manifest.peerDependencies, manifest.optionalDependencies];
  return manifest.name === name || lists.some((list) => Object.hasOwn(list ?? {}, name));
}
