// A package manager may install one of the project's own packages by copying it. Later edits don't reach that copy.

import { join, resolve } from "node:path";
import type { Copy } from "../copy/make-copy.ts";
import { relativeInside } from "../copy/paths.ts";
import { tryGit } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { snapshotWorkTree } from "../git/work-tree.ts";
import { installedFor, manifestIn } from "../replay/package-json.ts";
import type { ProbedRun } from "./run-command.ts";

/** The folder of pnpm's lock file, and the path from there to a package, with `+` for `/` and perhaps a suffix. */
const INJECTED = /^(.*)\/node_modules\/\.pnpm\/[^/]*file\+([^/]+)\//;
/** A name and a path, in any of a manifest's lists. A key of `resolutions` may have a pattern before the name. */
const BY_PATH = /"(?:[^"]*?\/)??((?:@[^"/]+\/)?[^"/]+)"\s*:\s*"(?:file:|(?=\.\.?[/"]))([^"]*)"/g;

/** One of the project's packages, and where a copy of it is installed. */
export interface InstalledCopy {
  /** From the top of the repository, which itself is ".". */
  own: string;
  /** An absolute path that ends in `/`. */
  folder: string;
}

/** The installed copies of packages that a package.json depends on by path, as with `file:../lib`. */
export function installedCopiesFor({ workTree, packages }: Copy): InstalledCopy[] {
  return [...packages].flatMap((place) => {
    const home = join(workTree, place);
    const wanted = [...manifestIn(home).matchAll(BY_PATH)];
    return wanted.flatMap(([, name = "", path = ""]) => {
      const inside = relativeInside(workTree, resolve(home, path));
      const own = inside === "" ? "." : inside;
      if (own === undefined || !packages.has(own)) return [];
      const found = installedFor(home, name);
      const folder = found && `${found}/`;
      // A symlink resolves to the package itself, outside node_modules, and so is no copy.
      return folder?.includes("/node_modules/") ? [{ own, folder }] : [];
    });
  });
}

/** The project's packages that the commands loaded from an installed copy. */
export function loadedAsInstalled(
  observed: readonly ProbedRun[],
  copy: Copy,
  known: readonly InstalledCopy[],
): string[] {
  const loaded = observed.flatMap(({ events }) =>
    events.flatMap((event) => (event.type === "loaded" ? event.file : [])),
  );
  const ownOf = (file: string): string | undefined =>
    known.find(({ folder }) => file.startsWith(folder))?.own ?? injectedAt(file, copy);
  return [...new Set(loaded.flatMap((file) => ownOf(file) ?? []))];
}

function injectedAt(file: string, { workTree, packages }: Copy): string | undefined {
  const [, top, name] = INJECTED.exec(file) ?? [];
  const path = top && name && relativeInside(workTree, join(top, name.replaceAll("+", "/")));
  if (!path) return undefined;
  const fitting = [...packages].filter((folder) => `${path}_`.startsWith(`${folder}_`));
  return fitting.sort((one, other) => other.length - one.length)[0];
}

/**
 * The first of `packages` that the change touches, since an untouched one is as good as a third party's. With
 * no base, any may be changed.
 */
export async function changedAmong(
  repository: Repository,
  baseTree: string | undefined,
  packages: readonly string[],
): Promise<string | undefined> {
  if (!baseTree || packages.length === 0) return packages[0];
  const today = await snapshotWorkTree(repository);
  for (const own of packages) {
    const comparison = ["diff-tree", "--quiet", "-r", baseTree, today, "--", own];
    if (!(await tryGit(repository, comparison)).ok) return own;
  }
  return undefined;
}

export function describeInstalledCopy(own: string): string {
  const name = own === "." ? "the project" : own;
  return `loaded an installed copy of ${name}, which edits don't reach. Install it as a link: a workspace, "link:", or npm without --install-links`;
}
