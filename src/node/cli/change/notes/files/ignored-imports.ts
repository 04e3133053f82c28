import { join, posix } from "node:path";
import type { ChangedFile } from "../../../../repository/git/diff.ts";
import { moduleOf } from "../../../../repository/replay/moves.ts";
import { referencesIn } from "../../../../repository/replay/users.ts";
import { namesIn } from "../../../../system/folders.ts";

const DECLARATIONS = /\.d\.[cm]?ts$/;

/** The modules that a file of code may import now, and didn't before. */
export function newModules({ path, before }: ChangedFile, was: string, is: string): string[] {
  // A file that moved may have taken what it imports along.
  const old = new Set(before && [before.path, path].flatMap((place) => modulesIn(place, was)));
  return modulesIn(path, is).filter((module) => !old.has(module));
}

/** The files and folders among `paths` that are or hold one of these modules. */
export function importedAmong(root: string, paths: readonly string[], modules: readonly string[]): string[] {
  const wanted = new Set(modules.flatMap(withFolders));
  const isWanted = (path: string): boolean =>
    wanted.has(moduleOf(path)) ||
    (wanted.has(moduleOf(path.replace(DECLARATIONS, ".ts"))) && standsAlone(root, path));
  // A folder is imported by its own name if it has an index.
  const isWantedFolder = (folder: string): boolean =>
    wanted.has(folder) ||
    (wanted.has(folder.slice(0, -1)) && namesIn(join(root, folder)).some((name) => isWanted(folder + name)));
  return paths.filter((path) => (path.endsWith("/") ? isWantedFolder(path) : isWanted(path)));
}

/** Declarations of types that lie beside their code are made from it. */
function standsAlone(root: string, declarations: string): boolean {
  const { dir, name } = posix.parse(declarations.replace(DECLARATIONS, ".ts"));
  return !namesIn(join(root, dir)).some((other) => posix.parse(other).name === name);
}

/** The project's own modules that a file may import, by their paths from the top. */
function modulesIn(path: string, content: string): string[] {
  const folder = posix.dirname(path);
  if (path.endsWith(".go")) return embeddedIn(content).map((name) => moduleOf(posix.join(folder, name)));
  if (path.endsWith(".rs")) return rustModulesIn(path, content);
  return referencesIn(path, content).flatMap((written) => {
    if (!path.endsWith(".py")) return written.startsWith(".") ? moduleOf(posix.join(folder, written)) : [];
    // Python's search path isn't known, so look beside the file and in each folder above it.
    const [, from = "", names = ""] = /^\s*(?:from \.*(\S*) )?import (.*)/s.exec(written) ?? [];
    const dotted = (names.match(/[\w.]+/g) ?? []).map((name) => `${from}.${name}`.replaceAll(".", "/"));
    return ["", ...withFolders(path).slice(1)].flatMap((start) =>
      [from.replaceAll(".", "/"), ...dotted].map((module) => posix.join(".", start, module)),
    );
  });
}

/** `mod b;` in `a.rs` names `a/b.rs`, and in a crate's root its neighbour `b.rs`. */
function rustModulesIn(path: string, content: string): string[] {
  const names = content.match(/(?<=^[ \t]*(?:pub\S* )?mod )\w+(?=;)/gm) ?? [];
  return names.flatMap((name) => [posix.dirname(path), moduleOf(path)].map((home) => posix.join(home, name)));
}

/** Go's imports name no paths, but `//go:embed` does. Each may be a file or a folder. */
function embeddedIn(content: string): string[] {
  const names = content.match(/(?<=^\/\/go:embed ).*/gm)?.flatMap((line) => line.match(/[^\s"`]+/g) ?? []);
  return (names ?? []).flatMap((name) => [name, `${name}/`]);
}

/** `a/b/c` gives itself, `a/` and `a/b/`. */
function withFolders(path: string): string[] {
  return [path, ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
}
