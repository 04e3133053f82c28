import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join, parse } from "node:path";
import { FORMATS } from "./formats/registry.ts";

/** `specs/001-auth/spec.md` is "001-auth", and `docs/checkout.md` is "checkout". */
export function nameByPath(path: string): string {
  // Backlog.md puts the title after the task's id.
  return isNamedByFolder(path) ? basename(dirname(path)) : (parse(path).name.split(" - ")[0] as string);
}

/** The names of all specs in the same folders, so that a test which cites a sibling is not misattributed. */
export function siblingSpecNames(paths: readonly string[]): string[] {
  const specFolders = new Map(
    paths.map((path) => [dirname(isNamedByFolder(path) ? dirname(path) : path), path]),
  );
  return [...specFolders].flatMap(([specFolder, path]) => {
    const entries = existsSync(specFolder) ? readdirSync(specFolder) : [];
    const others = entries.map((entry) =>
      join(specFolder, entry, isNamedByFolder(path) ? basename(path) : ""),
    );
    return others.filter((other) => extname(other) === extname(path) && existsSync(other)).map(nameByPath);
  });
}

/** True for a fixed file name such as spec.md, except at a repository's root, whose name varies by clone. */
function isNamedByFolder(path: string): boolean {
  const name = basename(path).toLowerCase();
  return FORMATS.some(({ fileName }) => fileName === name) && !existsSync(join(dirname(path), ".git"));
}
