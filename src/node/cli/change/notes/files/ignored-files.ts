// Work in an ignored file passes here, and is missing from the commit.

import { type Text, text } from "../../../../../core/lib/text.ts";
import { withBothTexts } from "../../../../repository/git/blobs.ts";
import { ignoredPaths } from "../../../../repository/git/work-tree.ts";
import { isCode } from "../../../../repository/replay/roles.ts";
import type { ChangedFiles } from "../../markers.ts";
import { listing } from "../listing.ts";
import { namedAmong, newFileNames } from "./ignored-data.ts";
import { usedByGo } from "./ignored-go.ts";
import { importedAmong, newModules } from "./ignored-imports.ts";

const IMPORTED = text(
  "The change starts to import these, which git ignores, so they are no part of it",
  "改动新导入了以下内容，但它们被 git 忽略，因此不属于这次改动",
);
const NAMED = text(
  "The change starts to name these files, which git ignores, so a fresh clone may lack them",
  "改动新提到了以下文件，但它们被 git 忽略，因此全新克隆中可能没有",
);

export async function ignoredFiles(known: ChangedFiles): Promise<Text[]> {
  const { imported, named } = await newlyUsedIgnored(known);
  return [...listing(IMPORTED, imported), ...listing(NAMED, named)];
}

/** The ignored files and folders that the change starts to import, and the others that it starts to name. */
export async function newlyUsedIgnored(
  known: Pick<ChangedFiles, "repository" | "files">,
): Promise<Record<"imported" | "named", string[]>> {
  const { repository } = known;
  const changed = known.files.filter(({ path, after }) => after && isCode(path));
  const code = await withBothTexts(repository, changed);
  const modules = code.flatMap((file) => newModules(file, file.was, file.is));
  const names = code.flatMap(({ was, is }) => newFileNames(was, is));
  const inGo = code.filter(({ path }) => path.endsWith(".go"));
  const ignored = modules.length + names.length + inGo.length > 0 ? await ignoredPaths(repository) : [];
  const imported = [
    ...importedAmong(repository.root, ignored, modules),
    ...usedByGo(repository.root, ignored, inGo),
  ];
  const others = ignored.filter((path) => !imported.includes(path));
  return { imported, named: names.length > 0 ? namedAmong(repository.root, others, new Set(names)) : [] };
}
