// Notes on parts of the change that the commands may not reach.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { fromTop } from "../../../../core/engine/change/glob.ts";
import { type Text, text } from "../../../../core/lib/text.ts";
import { isSparse } from "../../../repository/git/sparse.ts";
import { isCode, rolesIn } from "../../../repository/replay/roles.ts";
import { entryAt, filesUnder } from "../../../system/files.ts";
import type { KnownChange } from "../change-job.ts";
import { pathsFromTop } from "../paths.ts";
import { listing } from "./listing.ts";

const SPARSE = text(
  "This is a sparse checkout, so the tests of what it omits may not have run.",
  "这是稀疏检出，被省略部分的测试可能没有运行。",
);

export async function notesOnReach(known: KnownChange): Promise<Text[]> {
  return [
    ...keptBuilds(known),
    ...codeElsewhere(known),
    ...((await isSparse(known.repository)) ? [SPARSE] : []),
  ];
}

/** Every run gets what `keep` lists as it is, though it may be a build of the very source that changed. */
function keptBuilds(known: KnownChange): Text[] {
  const { repository, config, folder, files } = known;
  const roleOf = rolesIn({ paths: pathsFromTop(known) });
  const edited = files.map(({ path }) => path).filter((path) => isCode(path) && roleOf(path) === "source");
  const mayBeStale = (path: string): boolean => {
    const [home, whole] = [posix.dirname(path), join(repository.root, path)];
    return (
      edited.some((source) => home === "." || source.startsWith(`${home}/`)) &&
      existsSync(join(repository.root, home, "package.json")) &&
      entryAt(whole)?.isDirectory() === true &&
      filesUnder(whole).some(isCode)
    );
  };
  const kept = (config.keep ?? []).map((glob) => picomatch.scan(fromTop(glob, folder)).base);
  return listing(
    text(
      '"keep" lists code of a package whose source changed. Unless a command builds it again, the tests ran the old code',
      '"keep" 列出了源码已改动的包中的代码。除非有命令重新构建它，否则测试运行的是旧代码',
    ),
    kept.filter((path) => path !== "" && mayBeStale(path)),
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
