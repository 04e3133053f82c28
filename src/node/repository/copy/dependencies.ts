import { cpSync, existsSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { type Mirror, mirrorNodeModules } from "./node-modules.ts";

/** A kind of folder of installed dependencies, and how a scratch copy gets it. */
export interface DependencyFolder {
  is(path: string): boolean;
  provide(roots: Mirror, from: string, to: string): void;
}

/** Looked for beside every package even if git doesn't ignore them, since the base's tree never holds them. */
export const DEPENDENCY_FOLDER_NAMES = ["node_modules", ".venv", "venv"];

const FOLDER_KINDS: readonly DependencyFolder[] = [
  { is: (path) => basename(path) === "node_modules", provide: mirrorNodeModules },
  // A Python environment has its own path written all through it, so it can't be copied.
  {
    is: (path) => ["pyvenv.cfg", "conda-meta"].some((marker) => existsSync(join(path, marker))),
    provide: (_, from, to) => symlinkSync(from, to, "junction"),
  },
  // These find the project by a relative path, so a link would lead back to the work tree.
  {
    is: (path) => /^(?:vendor|deps|Pods|\.bundle|\.yarn|\.pnp\..+|.+\.egg-info)$/.test(basename(path)),
    provide: (_, from, to) => cpSync(from, to, { recursive: true, force: false, verbatimSymlinks: true }),
  },
];

export function installedAt(path: string): DependencyFolder | undefined {
  return FOLDER_KINDS.find((kind) => kind.is(path));
}
