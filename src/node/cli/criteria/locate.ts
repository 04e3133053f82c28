import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { foldersUpFrom } from "../../system/folders.ts";

export const CONFIG_NAME = "nodcheck.json";
/** The JSON Schema of nodcheck.json, relative to the root of nodcheck's own package. */
export const SCHEMA_FILE = "dist/nodcheck.schema.json";
/** Tells a glob in `criteria_file` from a path. */
export const WILDCARD = /[*?[{]/;

/** Every nodcheck.json from this folder up to the top of its repository, nearest first. */
export function configsAbove(start: string, exists: (path: string) => boolean = existsSync): string[] {
  return foldersToTop(start)
    .map((folder) => join(folder, CONFIG_NAME))
    .filter((path) => exists(path));
}

/**
 * This folder and those above it in its repository. Outside a repository only the folder itself counts: a file
 * further up, whose commands would be run, may be a stranger's.
 */
export function foldersToTop(start: string): string[] {
  const folders = foldersUpFrom(resolve(start));
  const top = folders.findIndex((folder) => existsSync(join(folder, ".git")));
  return folders.slice(0, Math.max(top, 0) + 1);
}
