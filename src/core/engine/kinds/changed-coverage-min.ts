import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import { counted, type Text, text } from "../../lib/text.ts";
import { notMeasured } from "../change/unmeasured.ts";
import { type LocatedFinding, met, notMet } from "../finding.ts";
import { type CoveredCount, percentOf, shownPercent, sumShares } from "../reports/coverage/coverage.ts";
import { defineChangeKind } from "./change-kind.ts";

const SHOWN_RANGES = 10;

interface ChangedFile {
  file: string;
  covered: number;
  uncovered: number[];
  left_out?: boolean;
}

export const changedCoverageMin = defineChangeKind({
  schema: z.lazy(() =>
    z.strictObject({ type: z.literal("changed_coverage_min"), min: numeric(z.number().min(0).max(100)) }),
  ),
  metWhen: text(
    "At least `min` percent of the added and changed lines of source are covered. A file that the coverage report leaves out is not covered.",
    "新增和修改的源代码行中至少 `min`% 被覆盖。覆盖率报告未包含的文件视为未覆盖。",
  ),
  example: {
    check: { type: "changed_coverage_min", min: 80 },
    change: { changed_coverage: [{ file: "src/cart.js", covered: 9, uncovered: [7] }] },
  },
  needs: ["changed_coverage"],

  judge({ min }, { changed_coverage: files }) {
    if (!Array.isArray(files)) return notMeasured(files);
    const share = shareOf(files);
    if (share.total === 0) return met();
    const actual = `${shownPercent(share)}% (${share.covered} of ${counted(share.total, "changed line")})`;
    if (percentOf(share) >= min) return met({ actual });
    return notMet({
      code: "changed_lines_uncovered",
      missing: text(
        `${share.covered} of ${counted(share.total, "changed line")} ${share.covered === 1 ? "is" : "are"} covered, which is below ${min}%`,
        `${share.total} 个改动行中有 ${share.covered} 行被覆盖，低于 ${min}%`,
      ),
      expected: `at least ${min}%`,
      actual,
      findings: files.filter(({ uncovered }) => uncovered.length > 0).map(findingOf),
    });
  },

  claim({ min }, change) {
    const files = change?.changed_coverage;
    const total = Array.isArray(files) ? shareOf(files).total : undefined;
    if (total === 0)
      return text("no line that coverage measures is added or changed", "没有新增或修改任何计入覆盖率的行");
    const count = total ? text(` (${counted(total, "line")})`, `（${total} 行）`) : text("", "");
    return text(
      `the changed lines that coverage measures are at least ${min}% covered${count.en}`,
      `计入覆盖率的改动行，覆盖率不低于 ${min}%${count.zh}`,
    );
  },
});

function shareOf(files: ChangedFile[]): CoveredCount {
  return sumShares(files.map(({ covered, uncovered }) => ({ covered, total: covered + uncovered.length })));
}

function findingOf({ file, uncovered, left_out }: ChangedFile): LocatedFinding {
  const lines = rangesOf(uncovered);
  const message: Text = left_out
    ? text("is not in the coverage report", "不在覆盖率报告中")
    : text(
        `is not covered at ${uncovered.length === 1 ? "line" : "lines"} ${lines}`,
        `第 ${lines} 行未被覆盖`,
      );
  return { file, line: uncovered[0], message };
}

/** Sorted line numbers as ranges: "3-5, 9". */
function rangesOf(lines: number[]): string {
  const firsts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const lasts = lines.filter((line, index) => lines[index + 1] !== line + 1);
  const shown = firsts
    .slice(0, SHOWN_RANGES)
    .map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`));
  return [...shown, ...(firsts.length > SHOWN_RANGES ? ["…"] : [])].join(", ");
}
