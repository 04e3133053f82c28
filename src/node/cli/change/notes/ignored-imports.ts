import { join, posix } from "node:path";
import { type Text, text } from "../../../../core/lib/text.ts";
import { ignoredPaths } from "../../../repository/git/work-tree.ts";
import { moduleOf } from "../../../repository/replay/moves.ts";
import { isCode } from "../../../repository/replay/roles.ts";
import { referencesIn } from "../../../repository/replay/users.ts";
import { namesIn } from "../../../system/folders.ts";
import type { ChangedFiles } from "../markers.ts";
import { listing } from "./listing.ts";
import { textsOf } from "./texts.ts";

const IGNORED_IMPORTS = text(
  "The change starts to import these, which git ignores, so they are no part of it",
  "改动新导入了以下内容，但它们被 git 忽略，因此不属于这次改动",
);

/** Work in an ignored file passes here, and is missing from the commit. */
export async function ignoredImports(known: ChangedFiles): Promise<Text[]> {
  return listing(IGNORED_IMPORTS, await newlyImportedIgnored(known));
}

export async function newlyImportedIgnored(
  known: Pick<ChangedFiles, "repository" | "files">,
): Promise<string[]> {
  const code = known.files.filter(({ path, after }) => after && isCode(path));
  const textOf = await textsOf(known, code);
  const modules = code.flatMap(({ path, before, after }) => {
    // A file that moved may have taken what it imports along.
    const old = new Set(before && [before.path, path].flatMap((place) => modulesIn(place, textOf(before))));
    return modulesIn(path, textOf(after)).filter((module) => !old.has(module));
  });
  if (modules.length === 0) return [];
  const wanted = new Set(modules.flatMap(withFolders));
  const isWanted = (path: string): boolean => wanted.has(moduleOf(path));
  // A folder is imported by its own name if it has an index.
  const isWantedFolder = (folder: string): boolean =>
    wanted.has(folder) ||
    (wanted.has(folder.slice(0, -1)) &&
      namesIn(join(known.repository.root, folder)).some((name) => isWanted(folder + name)));
  const ignored = await ignoredPaths(known.repository);
  return ignored.filter((path) => (path.endsWith("/") ? isWantedFolder(path) : isWanted(path)));
}

/** The project's own modules that a file may import, by their paths from the top. */
function modulesIn(path: string, content: string): string[] {
  const folder = posix.dirname(path);
  if (path.endsWith(".go")) return embeddedIn(content).map((name) => moduleOf(posix.join(folder, name)));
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

/** Go's imports name no paths, but `//go:embed` does. Each may be a file or a folder. */
function embeddedIn(content: string): string[] {
  const names = content.match(/(?<=^\/\/go:embed ).*/gm)?.flatMap((line) => line.match(/[^\s"`]+/g) ?? []);
  return (names ?? []).flatMap((name) => [name, `${name}/`]);
}

/** `a/b/c` gives itself, `a/` and `a/b/`. */
function withFolders(path: string): string[] {
  return [path, ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
}
