import { cpSync, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { withoutGitVariables } from "../git/git.ts";
import { installedAt } from "./dependencies.ts";
import { canBeCopied } from "./ignored.ts";
import type { Copy } from "./make-copy.ts";
import { inCopy, relativeInside } from "./paths.ts";

/** A copy shares the user's installed packages, which these tools would otherwise install again for the copy. */
const NO_INSTALLS = { UV_NO_SYNC: "1", pnpm_config_verify_deps_before_run: "false" };

/** The environment for a copy's commands. A path in it that led into the work tree leads into the copy. */
export function variablesInCopy(copy: Copy, variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const entries = Object.entries(withoutGitVariables(variables));
  const paths = [...new Set(entries.flatMap(([, value = ""]) => value.split(delimiter)))];
  const programFolders = variables.PATH?.split(delimiter) ?? [];
  // Parents go before children, and all before `movedInto` makes empty folders that would look copied.
  const staying = paths
    .sort((one, other) => one.length - other.length)
    .filter((path) => lendOrShare(copy, path, programFolders.includes(path)) === "shared");
  const moved = (path: string): string => (staying.includes(path) ? path : movedInto(copy, path));
  const { cargoTarget } = copy;
  return {
    ...Object.fromEntries(
      entries.map(([name, value]) => [name, value?.split(delimiter).map(moved).join(delimiter)]),
    ),
    ...NO_INSTALLS,
    ...(cargoTarget && { CARGO_TARGET_DIR: cargoTarget, CARGO_BUILD_BUILD_DIR: cargoTarget }),
  };
}

/**
 * Handles a work-tree path that a variable names and the copy lacks, such as a cache. It is copied in
 * ("lent") if possible. Programs, which find their files by their own path, and what can't be copied stay put
 * ("shared").
 */
function lendOrShare(copy: Copy, path: string, holdsPrograms: boolean): "lent" | "shared" | undefined {
  const inside = relativeInside(copy.workTree, path);
  if (!inside || existsSync(join(copy.copy, inside)) || !existsSync(path)) return undefined;
  const entry = statSync(path);
  const isProgram = entry.isDirectory() ? holdsPrograms : (entry.mode & 0o111) !== 0;
  const isInGitFolder = relativeInside(".git", inside) !== undefined;
  const isUncopied = copy.uncopied.some((folder) => relativeInside(folder, inside) !== undefined);
  if (!isInGitFolder && !(isUncopied && (isProgram || entry.isDirectory()))) return undefined;
  if (!isInGitFolder && (isProgram || installedAt(path))) return "shared";
  const source = realpathSync(path);
  if (relativeInside(source, copy.copy) !== undefined || !canBeCopied(source)) return "shared";
  try {
    cpSync(source, join(copy.copy, inside), {
      recursive: true,
      preserveTimestamps: true,
      verbatimSymlinks: true,
    });
  } catch {
    // A tool may be using it, or it may not be ours to read.
    return "shared";
  }
  copy.lent.push(inside);
  return "lent";
}

/** Maps a work-tree path into the copy, even if it isn't there yet, since a command may write to it. */
function movedInto(copy: Copy, path: string): string {
  const there = inCopy(copy, path);
  if (!there || existsSync(there)) return there ?? path;
  try {
    if (existsSync(dirname(path)))
      mkdirSync(existsSync(`${path}/`) ? there : dirname(there), { recursive: true });
  } catch {
    // The copy's tree has a file in that place, and the command will say so if it matters.
  }
  return there;
}
