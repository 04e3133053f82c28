import { existsSync, mkdirSync, readlinkSync, type Stats, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix } from "node:path";
import picomatch from "picomatch";
import { entryAt, MEBIBYTE } from "../../system/files.ts";
import { namesIn } from "../../system/folders.ts";
import { readBlobs } from "../git/blobs.ts";
import { joinNul, splitNul, tryGit } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { listFiles } from "../git/trees.ts";
import { ignoredPaths } from "../git/work-tree.ts";
import { withinAny } from "../globs.ts";
import type { RunSettings } from "../runs/run.ts";
import { installedAt } from "./dependencies.ts";
import { formerFolders, formerPlace } from "./moved-along.ts";
import { omittedFromCopies } from "./omitted.ts";
import { relativeInside } from "./paths.ts";

/** An ignored file or folder over these limits is assumed to be build output, and is not copied. */
const [MOST_BYTES, MOST_FILES] = [100 * MEBIBYTE, 10_000];
/** Caches, and the hidden folders in which tools keep their state. */
const TOOL_STATE = /^\.|^__pycache__$|\.tsbuildinfo$/;

/** What git ignores or omits in the work tree, sorted by what a copy does with it. Paths are from the top. */
export interface Ignored {
  /** Installed dependencies, such as node_modules, which every copy gets. */
  installed: string[];
  /** Files that `keep` lists, which every copy gets. */
  kept: string[];
  /** Files that may be generated inputs, which all but a clean copy get. */
  carried: string[];
  /** The ignored files and folders that those come from. */
  carriedFrom: string[];
  /** From each folder that moved since the base, with any such files in it, to its former name. */
  formerFolders: Map<string, string>;
  /** Folders that no copy gets: caches, tools' state, and those that are too large. */
  uncopied: string[];
  /** Tracked files that a sparse checkout lacks, and that no copy gets. */
  omitted: string[];
}

/** `scratch` is an empty folder to work in. */
export async function surveyIgnored(
  repository: Repository,
  settings: RunSettings,
  scratch: string,
): Promise<Ignored> {
  const { keep, baseTree, isTestOrSetting, moves = [] } = settings;
  const { root } = repository;
  const keptAt = keptFinder(root, keep);
  const installed = new Set<string>();
  const kept: string[] = [];
  const candidates: string[] = [];
  const carriedFrom: string[] = [];
  const uncopied: string[] = [];
  for (const listed of await ignoredPaths(repository)) {
    const path = listed.replace(/\/$/, "");
    // A Python environment may ignore its own contents, which git then lists one by one.
    const holder = [posix.dirname(path), path].find((place) => isInstalled(root, place, path));
    if (holder) {
      installed.add(holder);
      continue;
    }
    const keptHere = new Set(keptAt(listed));
    for (const file of keptHere) kept.push(file);
    const inputs = inputsAt(root, path);
    if (inputs.length === 0 && namesIn(join(root, path)).length > 0) uncopied.push(path);
    if (inputs.length > 0) carriedFrom.push(path);
    candidates.push(...inputs.filter((file) => !keptHere.has(file) && !isTestOrSetting?.(file)));
  }
  const former = formerFolders(root, moves);
  const places = candidates.map((path) => formerPlace(path, former));
  const ignoredThen = new Set(baseTree ? await ignoredAt(repository, baseTree, places, scratch) : places);
  const carried = candidates.filter((path) => ignoredThen.has(formerPlace(path, former)));
  const omitted = await omittedFromCopies(repository, settings);
  return { installed: [...installed], kept, carried, carriedFrom, formerFolders: former, uncopied, omitted };
}

/** Gives a function that lists the files which `keep` names, at one of git's ignored paths. */
export function keptFinder(root: string, keep: readonly string[]): (ignored: string) => string[] {
  const isKept = withinAny(keep);
  const scanned = keep.map((glob) => picomatch.scan(glob));
  return (ignored) => {
    const path = ignored.replace(/\/$/, "");
    // An ignored folder may be huge, so it is searched only if a glob can reach into it.
    const mayHoldSome =
      isKept(path) ||
      scanned.some(
        ({ base, glob }) => `${base}/`.startsWith(ignored) || (path.startsWith(base) && glob.includes("/")),
      );
    if (!mayHoldSome || installedAt(join(root, path))) return [];
    return Array.from(
      filesAt(root, path, () => false),
      ([file]) => file,
    ).filter((file) => isKept(file));
  };
}

function isInstalled(root: string, place: string, ignored: string): boolean {
  if (place === ignored) return installedAt(join(root, place)) !== undefined;
  return place !== "." && existsSync(join(root, place, "pyvenv.cfg"));
}

/** The files under an ignored path that may be generated inputs. Empty if they are over the limits. */
function inputsAt(root: string, path: string): string[] {
  const isLeftOut = (inner: string, entry: Stats): boolean =>
    TOOL_STATE.test(basename(inner)) ||
    (!entry.isFile() && ["CACHEDIR.TAG", ".git"].some((marker) => existsSync(join(root, inner, marker))));
  const files: string[] = [];
  let bytes = 0;
  for (const [file, { size }] of filesAt(root, path, isLeftOut)) {
    bytes += size;
    if (files.push(file) > MOST_FILES || bytes > MOST_BYTES) return [];
  }
  return files;
}

/** Whether a path is small enough to copy and works elsewhere: no sockets, no relative links out of it. */
export function canBeCopied(path: string): boolean {
  let [files, bytes] = [0, 0];
  const fits = (inner: string): boolean => {
    const entry = entryAt(inner);
    if (entry?.isDirectory()) return namesIn(inner).every((name) => fits(join(inner, name)));
    bytes += entry?.size ?? 0;
    if (++files > MOST_FILES || bytes > MOST_BYTES) return false;
    if (!entry?.isSymbolicLink()) return entry?.isFile() ?? true;
    const text = readlinkSync(inner);
    return isAbsolute(text) || relativeInside(path, join(dirname(inner), text)) !== undefined;
  };
  return fits(path);
}

/** Files and links. Sockets, pipes and folders that can't be read are passed over. */
function* filesAt(
  root: string,
  path: string,
  isLeftOut: (path: string, entry: Stats) => boolean,
): Generator<[string, Stats]> {
  const entry = entryAt(join(root, path));
  if (!entry || isLeftOut(path, entry)) return;
  if (entry.isFile() || entry.isSymbolicLink()) yield [path, entry];
  if (!entry.isDirectory()) return;
  for (const name of namesIn(join(root, path))) yield* filesAt(root, `${path}/${name}`, isLeftOut);
}

/** Those of `paths` that the base's own rules ignore. */
async function ignoredAt(
  repository: Repository,
  tree: string,
  paths: string[],
  scratch: string,
): Promise<string[]> {
  if (paths.length === 0) return paths;
  const rules = (await listFiles(repository, tree)).filter(({ path }) => basename(path) === ".gitignore");
  const blobs = await readBlobs(repository, rules);
  for (const { path, id } of rules) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), blobs.get(id) ?? "");
  }
  const { stdout } = await tryGit(
    { ...repository, root: scratch },
    ["check-ignore", "--no-index", "-z", "--stdin"],
    {
      // The leading `./` keeps a name that starts with a colon from being read as a pathspec's options.
      input: joinNul(paths.map((path) => `./${path}`)),
      variables: { GIT_DIR: repository.gitFolder, GIT_WORK_TREE: scratch, GIT_LITERAL_PATHSPECS: "0" },
    },
  );
  return splitNul(stdout).map((path) => path.slice(2));
}
