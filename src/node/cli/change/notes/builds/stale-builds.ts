// Notes on builds that the tests may have run in place of the source that changed.
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { fromTop } from "../../../../../core/engine/change/glob.ts";
import { type Text, text } from "../../../../../core/lib/text.ts";
import { keptFinder } from "../../../../repository/copy/ignored.ts";
import { listFiles } from "../../../../repository/git/trees.ts";
import { ignoredAmong, ignoredPaths } from "../../../../repository/git/work-tree.ts";
import { filesIn } from "../../../../repository/replay/base-files.ts";
import { entryPointsIn, manifestIn } from "../../../../repository/replay/package-json.ts";
import { isCode, marksPackage } from "../../../../repository/replay/roles.ts";
import { entryAt, newestTime } from "../../../../system/files.ts";
import type { KnownChange } from "../../change-job.ts";
import { sourceMatcher } from "../../paths.ts";
import { listing } from "../listing.ts";

const PACKAGE_OF_SOURCE = /^(.*?)(?<=^|\/)(?:src|source)\/(.*?)(?:\.\w+)?$/;
/** One that offers only declarations of types holds no code to run. */
const BUILD_FOLDER = /(?<="(?:\.\/)?)(?:dist|build|out|lib)\/(?![^"]*\.d\.[cm]?ts")/g;
const BUILT_ENDINGS = [".js", ".mjs", ".cjs"];
/** The files of one checkout are written within this long of each other, in no telling order. */
const CHECKOUT_MILLISECONDS = 2_000;
const LOADABLE = /\.(?:[cm]?js|so|pyd|dylib|dll|node|wasm|class)$/;
const OUTDATED = text(
  "These builds are older than their source, and no command made them again. Any test that imports one ran the old code",
  "这些构建产物比源码更旧，且没有命令重新构建。导入它们的测试运行的是旧代码",
);

/** Every run gets what `keep` lists as it is, though it may be a build of the very source that changed. */
export async function keptBuilds(known: KnownChange): Promise<Text[]> {
  const { repository, config, folder } = known;
  const keep = (config.keep ?? []).map((glob) => fromTop(glob, folder));
  if (keep.length === 0) return [];
  const keptAt = keptFinder(repository.root, keep);
  const edited = editedSource(known);
  const mayBeStale = (ignored: string): boolean => {
    const home = posix.dirname(ignored);
    return (
      ignored.endsWith("/") &&
      edited.some((source) => home === "." || source.startsWith(`${home}/`)) &&
      readdirSync(join(repository.root, home)).some(marksPackage) &&
      keptAt(ignored).some(isCode)
    );
  };
  return listing(
    text(
      '"keep" lists code of a package whose source changed. Unless a command builds it again, the tests ran the old code',
      '"keep" 列出了源码已改动的包中的代码。除非有命令重新构建它，否则测试运行的是旧代码',
    ),
    (await ignoredPaths(repository)).filter(mayBeStale).map((path) => path.slice(0, -1)),
  );
}

/** A committed build is source to git, so no run shows that it is older than what it is built from. */
export async function committedBuilds(known: KnownChange): Promise<Text[]> {
  const { repository, tree, files } = known;
  const packages = [...editedPackages(known)].map(([home, sources]) => ({
    sources,
    builds: offeredBuilds(repository.root, home),
  }));
  const offered = packages.flatMap(({ builds }) => builds);
  const committed = offered.length > 0 ? await listFiles(repository, tree, offered) : [];
  const isIn = (list: readonly { path: string }[], build: string): boolean =>
    list.some(({ path }) => path.startsWith(build));
  // Where the files' times don't tell, go by whether the build changed too.
  const isStale = (build: string, sources: readonly string[]): boolean => {
    const lag = lagOf(repository.root, build, sources);
    return Math.abs(lag) > CHECKOUT_MILLISECONDS ? lag > 0 : !isIn(files, build);
  };
  return listing(
    text(
      "A package's source changed after the committed build that it offers. Unless a command builds it again, tests of that ran the old code",
      "包的源码在它对外提供的已提交构建产物之后又有改动。除非有命令重新构建，否则针对它的测试运行的是旧代码",
    ),
    packages
      // Beside a build that isn't committed, such a folder holds shims that were written by hand.
      .filter(({ builds }) => builds.every((build) => isIn(committed, build)))
      .flatMap(({ builds, sources }) => builds.filter((build) => isStale(build, sources))),
  );
}

/** A workspace's other members import a member's build. Ask after the commands, which may have made it again. */
export async function outdatedBuilds(known: KnownChange): Promise<Text[]> {
  const { root } = known.repository;
  const outdated = [...editedPackages(known)].flatMap(([home, sources]) =>
    home === "" ? [] : offeredBuilds(root, home).filter((build) => lagOf(root, build, sources) > 0),
  );
  const ignored = outdated.length > 0 ? await ignoredPaths(known.repository) : [];
  return listing(
    OUTDATED,
    outdated.filter((build) => ignored.includes(build)),
  );
}

/** Some builds have their source's name, and lie beside it, as `a.cpython-312.so` does beside `a.c`, or above its `src/`. */
export async function outdatedNamesakes(known: KnownChange): Promise<Text[]> {
  const { root } = known.repository;
  const stemOf = (path: string): string => path.replace(/\.[^/]*$/, "");
  const sources = new Map(
    editedSource(known).flatMap((path) =>
      [path, path.replace(PACKAGE_OF_SOURCE, "$1$2")].map((place) => [stemOf(place), path]),
    ),
  );
  const folders = new Set([...sources.keys()].map((stem) => posix.dirname(stem)));
  const outdated = [...folders]
    .flatMap((folder) => filesIn(root, folder))
    .filter((path) => {
      const source = sources.get(stemOf(path));
      return source && LOADABLE.test(path) && newestTime(root, [source]) > newestTime(root, [path]);
    });
  return listing(OUTDATED, await ignoredAmong(known.repository, outdated));
}

/** Few builds remove what they made of a file that is gone, so an import of its old path goes on working here. */
export async function orphanedBuilds({ repository, files }: KnownChange): Promise<Text[]> {
  const { root } = repository;
  const stemOf = (path: string): string => path.slice(0, path.length - posix.extname(path).length);
  const present = new Set(files.flatMap(({ after }) => (after ? stemOf(after.path) : [])));
  const built = files.flatMap(({ before }) => {
    const isGone = before && isCode(before.path) && !present.has(stemOf(before.path));
    const [, home, module] = (isGone && PACKAGE_OF_SOURCE.exec(before.path)) || [];
    if (home === undefined) return [];
    return [home, ...offeredBuilds(root, home)]
      .flatMap((build) => BUILT_ENDINGS.map((ending) => build + module + ending))
      .filter((path) => existsSync(join(root, path)));
  });
  return listing(
    text(
      "Built files whose source is gone, and that a fresh build may lack. Delete them, and check again",
      "源码已不存在的构建产物（重新构建后可能不再有）。请删除它们后重新检查",
    ),
    await ignoredAmong(repository, built),
  );
}

/** By how many milliseconds the newest of the sources is newer than all of the build. A link to a source is as new as that. */
function lagOf(root: string, build: string, sources: readonly string[]): number {
  if (!entryAt(join(root, build))?.isDirectory()) return 0;
  const built = readdirSync(join(root, build), { recursive: true }).map((path) => build + path);
  return newestTime(root, sources) - newestTime(root, built);
}

/** From a package's folder, with its closing slash, to its source files that changed. */
function editedPackages(known: KnownChange): Map<string, string[]> {
  const packages = new Map<string, string[]>();
  for (const path of editedSource(known)) {
    const home = PACKAGE_OF_SOURCE.exec(path)?.[1];
    if (home !== undefined) packages.get(home)?.push(path) ?? packages.set(home, [path]);
  }
  return packages;
}

function offeredBuilds(root: string, home: string): string[] {
  const entries = entryPointsIn(manifestIn(join(root, home)));
  return [...new Set(entries.flatMap((entry) => entry.match(BUILD_FOLDER) ?? []))].map(
    (build) => home + build,
  );
}

function editedSource(known: KnownChange): string[] {
  return known.files.map(({ path }) => path).filter(sourceMatcher(known, isCode));
}
