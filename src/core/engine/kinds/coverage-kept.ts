import * as z from "zod";
import { text } from "../../lib/text.ts";
import { notMeasured } from "../change/unmeasured.ts";
import { met, notMet } from "../finding.ts";
import { type CoveredCount, fromShare, shownPercent } from "../reports/coverage/coverage.ts";
import { defineChangeKind } from "./change-kind.ts";

const LEFT_OUT = text(
  "is not in the coverage report, so it counts as not covered",
  "不在覆盖率报告中，因此计为未覆盖",
);

export const coverageKept = defineChangeKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("coverage_kept") })),
  metWhen: text(
    "Line coverage is at least what it is at the base, unrounded. A changed or once measured file that the report leaves out is not covered.",
    "行覆盖率不低于基线，不作四舍五入。改动过或原先被统计的文件若不在报告中，视为未覆盖。",
  ),
  example: {
    check: { type: "coverage_kept" },
    change: { coverage_totals: { base: { covered: 9, total: 10 }, now: { covered: 11, total: 12 } } },
  },
  needs: ["coverage_totals"],

  judge(_, { coverage_totals: totals }) {
    if ("unmeasured" in totals) return notMeasured(totals);
    const { base, now, left_out = [] } = totals;
    const [before, after] = [fromShare(base), fromShare(now)];
    if ("fault" in before || "fault" in after) return notMeasured({ unmeasured: "malformed" });
    const [was, is] = [describe(base), describe(now)];
    if (after.percent >= before.percent) return met({ actual: `${is}, from ${was}` });
    return notMet({
      code: "coverage_decreased",
      missing: text(
        `${now.covered} of ${now.total} lines are covered, against ${base.covered} of ${base.total} at the base`,
        `${now.total} 行中有 ${now.covered} 行被覆盖，而基线是 ${base.total} 行中的 ${base.covered} 行`,
      ),
      expected: `at least ${was}`,
      actual: is,
      findings: left_out.length > 0 ? left_out.map((file) => ({ file, message: LEFT_OUT })) : undefined,
    });
  },

  claim: () => text("line coverage is no lower than at the base", "行覆盖率不低于基线"),
});

function describe(share: CoveredCount): string {
  return `${shownPercent(share)}%`;
}
