import { readBlobs } from "../git/blobs.ts";
import type { ChangedFile } from "../git/diff.ts";
import type { Repository } from "../git/repository.ts";
import type { TreeFile } from "../git/trees.ts";

/** Other people's code, and what tests take as input. */
const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|third_party|site-packages|testdata)\/|\.min\.js$/;
/** More than this is a tool's work, such as `go mod vendor`, and is not read. */
const MOST_READ = 200;
/** Shorter lines, such as a closing brace, are in everyone's code. */
const TELLING_LINE = /\S.{10,}\S/g;

/**
 * The changed files of code that are the project's own. A file in `vendor/` or the like is not, unless most of its
 * lines are ones that the project's own files lost: moving code there must not hide its markers.
 */
export async function ownCode(
  repository: Repository,
  files: readonly ChangedFile[],
  isCode: (file: TreeFile | undefined) => file is TreeFile,
): Promise<Map<TreeFile, Buffer | undefined>> {
  const [before, after] = [
    files.map((file) => file.before).filter(isCode),
    files.map((file) => file.after).filter(isCode),
  ];
  const isOurs = ({ path }: TreeFile): boolean => !NOT_OURS.test(path);
  const [wasOurs, nowOurs] = [before.filter(isOurs), after.filter(isOurs)];
  const foreign = after.filter((file) => !isOurs(file));
  const suspects = wasOurs.length > 0 && foreign.length <= MOST_READ ? foreign : [];
  const blobs = await readBlobs(repository, [...wasOurs, ...nowOurs, ...suspects]);
  const linesOf = ({ id }: TreeFile): string[] => blobs.get(id)?.toString().match(TELLING_LINE) ?? [];
  const moved = (): TreeFile[] => {
    const kept = new Set(nowOurs.flatMap(linesOf));
    const lost = new Set(wasOurs.flatMap(linesOf).filter((line) => !kept.has(line)));
    return suspects.filter((file) => {
      const lines = linesOf(file);
      return lines.filter((line) => lost.has(line)).length * 2 > lines.length;
    });
  };
  const own = [...wasOurs, ...nowOurs, ...(suspects.length > 0 ? moved() : [])];
  return new Map(own.map((file) => [file, blobs.get(file.id)]));
}
