import type { TextFormat } from "../../format.ts";
import { linesOf } from "../../lines.ts";
import { type Coverage, type CoveredCount, fromShare, lowerOf, sumShares } from "../coverage.ts";
import { FileLines } from "../file-lines.ts";

const SOURCE_FILE = /^[SK]F:/;
const LINE_HITS = /^DA:(\d+),(-?\d[\d.e+]*)(?:,|$)/;
const BRANCH_HITS = /^BRDA:(\d+),.*,(-|-?\d[\d.e+]*)$/;
const TOTAL = /^(L|BR)([FH]):(.*)/;
const REMARK = /^(?:#|EOF$)/;
/** A branch's id is `line * BRANCHES_PER_LINE + index`, where `index` is its position on that line. */
const BRANCHES_PER_LINE = 4_096;

/** One file's lines, or its branches. */
interface Counter {
  listed: FileLines;
  /** The totals that the file's last record states: `LF` and `LH`, or `BRF` and `BRH`. */
  stated: Partial<CoveredCount>;
}

interface SourceFile {
  L: Counter;
  BR: Counter;
  records: number;
}

export const lcov: TextFormat<Coverage> = {
  name: "lcov",
  syntax: "text",
  sign: /^[SK]F:\S.*[\r\n]+(?:VER:.*[\r\n]+)?(?:[A-Z]{2,4}:\d|end_of_record|#)/m,
  read(content, budget): Coverage | undefined {
    const files = new Map<string, SourceFile>();
    let file: SourceFile | undefined;
    /** How many branches each line has had in this record. */
    const branchesOf = new Map<number, number>();
    let last = "";
    for (const line of linesOf(content)) {
      if (!REMARK.test(line)) last = line;
      if (SOURCE_FILE.test(line)) {
        if (file) return undefined;
        const path = line.slice(3);
        const counter = (): Counter => ({ listed: new FileLines(path, budget), stated: {} });
        file = files.get(path) ?? { L: counter(), BR: counter(), records: 0 };
        files.set(path, file);
        branchesOf.clear();
      } else if (line.startsWith("DA:")) {
        const [, number, hits] = LINE_HITS.exec(line) ?? [];
        if (!file || !hits) return undefined;
        file.L.listed.add(Number(number), Number(hits));
      } else if (line.startsWith("BRDA:")) {
        const [, number, hits] = BRANCH_HITS.exec(line) ?? [];
        const place = branchesOf.get(Number(number)) ?? 0;
        branchesOf.set(Number(number), place + 1);
        if (hits) file?.BR.listed.add(Number(number) * BRANCHES_PER_LINE + place, Number(hits));
      } else if (line === "end_of_record") {
        const { covered = 0, total = covered } = file?.L.stated ?? {};
        if (!file || (file.L.listed.total === 0 && covered > total)) return undefined;
        file.records++;
        file = undefined;
      } else {
        const [, unit, part, amount] = TOTAL.exec(line) ?? [];
        if (file && unit)
          file[unit as "L" | "BR"].stated[part === "F" ? "total" : "covered"] = Number(amount);
      }
    }
    if (last !== "end_of_record") return undefined;
    const all = [...files.values()];
    return {
      line: fromShare(sumShares(all.map(({ L, records }) => shareOf(L, records)))),
      branch: fromShare(sumShares(all.map(({ BR, records }) => shareOf(BR, records)))),
      files: all.map(({ L }) => L.listed),
    };
  },
};

/** Stated totals are per record, so they are ignored if a file's lines are merged from several records. */
function shareOf({ listed, stated: { covered, total } }: Counter, records: number): CoveredCount {
  if (covered === undefined || total === undefined || (records > 1 && listed.total > 0)) return listed;
  return lowerOf(listed, { covered, total });
}
