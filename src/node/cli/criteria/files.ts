import { existsSync } from "node:fs";
import { isWithin, realPath } from "../../standing/paths.ts";
import { Failure } from "../../system/failure.ts";
import { filesUnder, readText } from "../../system/files.ts";

/** Where criteria are read from: the disk, or the files as they were at the base. Paths are absolute. */
export interface Files {
  exists(path: string): boolean;
  read(path: string): Promise<string>;
  /** The files in a folder, at least down to that depth. */
  under(folder: string, depth: number): string[];
}

export const ON_DISK: Files = { exists: existsSync, read: async (path) => readText(path), under: filesUnder };

/**
 * Reads only inside the project. The MCP server quotes files in its answers and runs outside the host's
 * sandbox, so the model could otherwise read any file through it.
 */
export function filesIn(project: string): Files {
  return { ...ON_DISK, read: (path) => ON_DISK.read(requireInside(project, path)) };
}

/** Returns `path`. Throws if it is outside the project once symbolic links are resolved. */
export function requireInside(project: string, path: string): string {
  if (isWithin(realPath(project, ""), realPath(path, process.cwd()))) return path;
  throw new Failure(`${path} is outside the project. Name a file in ${project}.`);
}
