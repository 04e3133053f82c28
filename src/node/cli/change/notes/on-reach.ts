// Notes on parts of the change that the commands may not reach.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { fromTop } from "../../../../core/engine/change/glob.ts";
import { type Text, text } from "../../../../core/lib/text.ts";
import { keptFinder } from "../../../repository/copy/ignored.ts";
import { heldElsewhere } from "../../../repository/git/held-elsewhere.ts";
import { isSparse } from "../../../repository/git/sparse.ts";
import { ignoredPaths } from "../../../repository/git/work-tree.ts";
import { isCode, marksPackage, rolesIn } from "../../../repository/replay/roles.ts";
import type { KnownChange } from "../change-job.ts";
import { pathsFromTop } from "../paths.ts";
import { listing } from "./listing.ts";

const SPARSE = text(
  "This is a sparse checkout, so the tests of what it omits may not have run.",
  "这是稀疏检出，被省略部分的测试可能没有运行。",
);

const NOT_IN_A_CLONE = text(
  "A fresh clone would hold something else at these links, nested repositories or submodules that aren't checked out",
  "在这些链接、嵌套仓库或未检出的子模块处，全新克隆得到的内容会有所不同",
);

export async function notesOnReach(known: KnownChange): Promise<Text[]> {
  return [
    ...(await keptBuilds(known)),
    ...codeElsewhere(known),
    ...listing(NOT_IN_A_CLONE, await heldElsewhere(known.repository, known.files)),
    ...((await isSparse(known.repository)) ? [SPARSE] : []),
  ];
}

/** Every run gets what `keep` lists as it is, though it may be a build of the very source that changed. */
async function keptBuilds(known: KnownChange): Promise<Text[]> {
  const { repository, config, folder, files } = known;
  const keep = (config.keep ?? []).map((glob) => fromTop(glob, folder));
  if (keep.length === 0) return [];
  const keptAt = keptFinder(repository.root, keep);
  const roleOf = rolesIn({ paths: pathsFromTop(known) });
  const edited = files.map(({ path }) => path).filter((path) => isCode(path) && roleOf(path) === "source");
  const mayBeStale = (ignored: string): boolean => {
    const home = posix.dirname(ignored);
    return (
      ignored.endsWith("/") &&
      edited.some((source) => home === "." || source.startsWith(`${home}/`)) &&
      readdirSync(join(repository.root, home)).some(marksPackage) &&
      keptAt(ignored).some(isCode)
    );
  };
  return listing(
    text(
      '"keep" lists code of a package whose source changed. Unless a command builds it again, the tests ran the old code',
      '"keep" 列出了源码已改动的包中的代码。除非有命令重新构建它，否则测试运行的是旧代码',
    ),
    (await ignoredPaths(repository)).filter(mayBeStale).map((path) => path.slice(0, -1)),
  );
}

/** A package's commands say little of a change to its neighbours. */
function codeElsewhere({ files, commands }: KnownChange): Text[] {
  const folders = [...new Set(commands.map(({ folder }) => folder))];
  if (folders.length === 0 || folders.includes("")) return [];
  const where = folders.join(", ");
  return listing(
    text(
      `Changed code outside ${where}, which the commands there may not check`,
      `${where} 之外改动的代码，那里的命令可能没有检查它们`,
    ),
    files
      .map(({ path }) => path)
      .filter((path) => isCode(path) && !folders.some((folder) => path.startsWith(`${folder}/`))),
  );
}
