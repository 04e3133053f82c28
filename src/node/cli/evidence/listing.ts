// Which files a name, a folder or a glob stands for.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { splitNul, tryGit } from "../../repository/git/git.ts";

/** Maps each file's relative name to its path on disk. */
export type NamedFiles = Map<string, string>;

export interface Listing {
  root: string;
  /** The files that git doesn't ignore, from the root. */
  paths: ReadonlySet<string>;
}

/** Undefined outside a repository. */
export async function listRepository(folder: string): Promise<Listing | undefined> {
  const top = await tryGit({ root: folder }, ["rev-parse", "--show-toplevel"]);
  if (!top.ok) return undefined;
  const root = realpathSync(top.stdout.toString().trimEnd());
  const { ok, stdout } = await tryGit({ root }, [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  return ok ? { root, paths: new Set(splitNul(stdout)) } : undefined;
}

/** The real path of a file that the listing holds. A symlink's target must be in the listing too. */
export function ownFile({ root, paths }: Listing, path: string): string | undefined {
  if (!paths.has(nameOf(path, root)) || !existsSync(path)) return undefined;
  const real = realpathSync(path);
  return paths.has(nameOf(real, root)) && statSync(real).isFile() ? real : undefined;
}

/** The repository's files that fit a glob, or are inside a folder. */
export function ownFilesLike(pattern: string, folder: string, listing: Listing): NamedFiles {
  const { base, fits } = readPattern(pattern, folder);
  const prefix = base === listing.root ? "" : `${nameOf(base, listing.root)}/`;
  const inside = [...listing.paths].filter(
    (path) => path.startsWith(prefix) && fits(path.slice(prefix.length)),
  );
  return named(
    inside.map((path) => join(listing.root, path)).filter((path) => ownFile(listing, path)),
    folder,
  );
}

/** For `--file`: the repository's files that fit or, if none does, as in a folder of build output, those on disk. */
export async function filesLike(pattern: string, folder: string): Promise<NamedFiles> {
  const { base, fits } = readPattern(pattern, folder);
  if (!statSync(base, { throwIfNoEntry: false })?.isDirectory()) return new Map();
  const listing = await listRepository(base);
  const own = listing && ownFilesLike(pattern, folder, listing);
  if (own?.size) return own;
  const onDisk = readdirSync(base, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return named(
    onDisk.filter((path) => fits(nameOf(path, base)) && !/(?:^|\/)\.git\//.test(nameOf(path, base))),
    folder,
  );
}

/** The folder that a pattern starts from, and whether a path from there fits. A real name is never a glob. */
function readPattern(pattern: string, folder: string): { base: string; fits(path: string): boolean } {
  const { base, glob } = existsSync(resolve(folder, pattern))
    ? { base: pattern, glob: "" }
    : picomatch.scan(pattern);
  const path = resolve(folder, base);
  return {
    base: existsSync(path) ? realpathSync(path) : path,
    fits: glob ? picomatch(glob, { dot: true }) : () => true,
  };
}

function named(paths: readonly string[], folder: string): NamedFiles {
  const from = realpathSync(folder);
  return new Map(paths.toSorted().map((path) => [nameOf(path, from), path]));
}

function nameOf(path: string, from: string): string {
  return relative(from, path).replaceAll(sep, "/");
}
