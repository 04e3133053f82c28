import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { entryAt } from "../../system/files.ts";

/** The user's work tree, and the top of a copy that stands in for it. */
export interface Roots {
  workTree: string;
  copy: string;
}

/** `path` from the top of `root`, with `/`, or undefined if it lies outside. `root` itself is "". */
export function relativeInside(root: string, path: string): string | undefined {
  return `${path}${sep}`.startsWith(`${root}${sep}`) ? relative(root, path).replaceAll(sep, "/") : undefined;
}

/** Whether a link with this text stays within `root`, wherever `root` is put. */
export function staysInside(root: string, link: string, text: string): boolean {
  return !isAbsolute(text) && relativeInside(root, resolve(dirname(link), text)) !== undefined;
}

/** The same place in the copy, for a path in the work tree. */
export function inCopy({ workTree, copy }: Roots, path: string): string | undefined {
  const inside = relativeInside(workTree, path);
  return inside === undefined ? undefined : join(copy, inside);
}

/** Whether `path` may be created: nothing is there, and no symlink on the way leads out of the copy. */
export function canCreate(roots: Roots, path: string): boolean {
  return !entryAt(path) && staysInCopy(roots, path);
}

/** Whether this folder is in the copy, or would be once made. */
export function staysInCopy({ copy }: Roots, path: string): boolean {
  let nearest = path;
  while (!entryAt(nearest)) nearest = dirname(nearest);
  return existsSync(`${nearest}/`) && relativeInside(copy, realpathSync(nearest)) !== undefined;
}
