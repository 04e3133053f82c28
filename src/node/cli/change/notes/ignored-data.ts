import { join, posix } from "node:path";
import { type Text, text } from "../../../../core/lib/text.ts";
import { ignoredPaths } from "../../../repository/git/work-tree.ts";
import { isCode, marksPackage } from "../../../repository/replay/roles.ts";
import { namesIn } from "../../../system/folders.ts";
import type { ChangedFiles } from "../markers.ts";
import { listing } from "./listing.ts";
import { textsOf } from "./texts.ts";

/** The last part of a string that could be a file's path. */
const FILE_NAME = /(?<=["'`/])\w[\w.-]{0,100}\.[a-z]\w{0,9}(?=["'`])/g;
const IGNORED_DATA = text(
  "The change starts to name these files, which git ignores, so a fresh clone may lack them",
  "改动新提到了以下文件，但它们被 git 忽略，因此全新克隆中可能没有",
);

/** Code builds its paths in many ways, so this goes by a file's name alone, among the ignored files and at the top of ignored folders. */
export async function ignoredData(known: ChangedFiles): Promise<Text[]> {
  const { root } = known.repository;
  const code = known.files.filter(({ path, after }) => after && isCode(path));
  const textOf = await textsOf(known, code);
  const names = new Set(
    code.flatMap(({ before, after }) => {
      const old = new Set(textOf(before).match(FILE_NAME));
      return (textOf(after).match(FILE_NAME) ?? []).filter(
        (name) => !old.has(name) && !isCode(name) && !marksPackage(name),
      );
    }),
  );
  if (names.size === 0) return [];
  const files = (await ignoredPaths(known.repository)).flatMap((path) =>
    path.endsWith("/") ? namesIn(join(root, path)).map((name) => path + name) : path,
  );
  return listing(
    IGNORED_DATA,
    files.filter((path) => names.has(posix.basename(path))),
  );
}
