import { readlinkSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { inCopy, type Roots } from "./paths.ts";

/** Recreates the symlink `from` at `to`. A target inside the work tree is redirected into the copy. */
export function relink(roots: Roots, from: string, to: string, text: string = readlinkSync(from)): void {
  const target = resolve(dirname(from), text);
  symlinkSync(inCopy(roots, target) ?? target, to);
}
