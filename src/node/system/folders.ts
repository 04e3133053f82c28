import { lstatSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";

/** Where the user's settings and key are kept. It may not exist yet. */
export function configFolder(): string {
  return nodcheckFolder(process.env.XDG_CONFIG_HOME, ".config");
}

/** Where the ledger and the hooks' state are kept. It may not exist yet. */
export function stateFolder(): string {
  return nodcheckFolder(process.env.XDG_STATE_HOME, ".local/state");
}

/** Where things that can be made again are kept. It may not exist yet. */
export function cacheFolder(): string {
  return nodcheckFolder(process.env.XDG_CACHE_HOME, ".cache");
}

/** The XDG specification says to ignore a variable that is empty or relative. */
function nodcheckFolder(base: string | undefined, underHome: string): string {
  return join(base && isAbsolute(base) ? base : join(homedir(), underHome), "nodcheck");
}

/** Removes the files under `folder` that were last written more than `age` milliseconds ago. */
export function removeOlderThan(folder: string, age: number): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const entry = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (entry?.isFile() && entry.mtimeMs < Date.now() - age) rmSync(join(folder, name), { force: true });
  }
}

/** A path, then each folder above it. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** What a folder holds. One that is missing or can't be read, as a database's may be, holds nothing. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
