import type { TextFormat } from "../../format.ts";
import { linesOf } from "../../lines.ts";
import { type Coverage, type CoveredFile, fromShare, sumShares } from "../coverage.ts";

const MODE = /^mode: (?:set|count|atomic)[ \t]*$/m;
/** `file.go:line.column,line.column statements count` */
const BLOCK = /^(.+):((\d{1,9})\.\d+,(\d{1,9})\.\d+) (\d{1,9}) (\d+)$/;
/** Set above the CPU cost, so that the budget also bounds the memory that the blocks take. */
const BLOCK_COST = 600;

interface Block {
  first: number;
  last: number;
  statements: number;
  isCovered: boolean;
}

/** What `go test -coverprofile` writes. It counts statements, as `go tool cover` does, and has no branches. */
export const goProfile: TextFormat<Coverage> = {
  name: "Go cover profile",
  syntax: "text",
  sign: /^mode: (?:set|count|atomic)(?:[ \t]*[\r\n]+.*\.go:\d|\s*$(?![\s\S]))|^\S+\.go:\d+\.\d+,\d+\.\d+ \d+ \d+\r?$/m,
  read(content, budget): Coverage | undefined {
    const start = content.search(MODE);
    if (start < 0) return undefined;
    /** With -coverpkg each package's run lists every block, so blocks are merged by their place. */
    const files = new Map<string, Map<string, Block>>();
    for (const line of linesOf(content.slice(start))) {
      if (MODE.test(line)) continue;
      const [, path, place = "", first, last, statements, count] = BLOCK.exec(line) ?? [];
      if (!path) return undefined;
      const blocks = files.get(path) ?? new Map<string, Block>();
      files.set(path, blocks);
      if (!blocks.has(place)) budget.spend(BLOCK_COST);
      const isCovered = Number(count) > 0 || blocks.get(place)?.isCovered === true;
      blocks.set(place, {
        first: Number(first),
        last: Number(last),
        statements: Number(statements),
        isCovered,
      });
    }
    const covered = [...files].map(([path, blocks]) => fileOf(path, [...blocks.values()]));
    return { line: fromShare(sumShares(covered)), countsStatements: true, files: covered };
  },
};

function fileOf(path: string, blocks: Block[]): CoveredFile {
  return {
    path,
    ...sumShares(
      blocks.map(({ statements, isCovered }) => ({ covered: isCovered ? statements : 0, total: statements })),
    ),
    isCovered(line): boolean | undefined {
      const around = blocks.filter(
        ({ first, last, statements }) => statements > 0 && first <= line && line <= last,
      );
      return around.length > 0 ? around.some(({ isCovered }) => isCovered) : undefined;
    },
  };
}
