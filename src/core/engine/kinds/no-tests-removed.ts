import * as z from "zod";
import { ITEM_CODES } from "../../codes/catalogue.ts";
import { counted, text } from "../../lib/text.ts";
import { baseGaveNoResult, noTestCommand, notIsolatedBecause, testFindings } from "../change/run-findings.ts";
import { couldNotRun, met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

const GONE = text("ran at the base, and doesn't now", "在基线上运行过，现在没有运行");
const LOST_LINES = text("lost or changed lines", "有内容被删除或修改");

export const noTestsRemoved = defineChangeKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("no_tests_removed") })),
  metWhen: text(
    "At least as many tests run, unskipped, as at the base. Where the runner gives no count, no old test or setting lost a line.",
    "未被跳过而实际运行的测试不少于基线。测试工具不给出数量时，要求原有的测试和设置没有删改任何一行。",
  ),
  example: { check: { type: "no_tests_removed" }, change: { test_counts: { base: 212, today: 214 } } },
  needs: ["test_counts"],
  disclosable: true,

  judge(_, { test_counts: { base, today, gone, lost_lines, disclose, not_isolated } }) {
    if (not_isolated) return notIsolatedBecause(not_isolated);
    if (base === undefined) {
      if (today !== undefined) return baseGaveNoResult([], disclose);
      if (!lost_lines) return noTestCommand();
      if (lost_lines.length === 0) return met();
      const findings = lost_lines.map((file) => ({ file, message: LOST_LINES, disclose: [file] }));
      return couldNotRun({ code: "tests_not_named", missing: ITEM_CODES.tests_not_named.meaning, findings });
    }
    const ran = today ?? 0;
    if (ran >= base) return met();
    const missing = text(
      `${counted(ran, "test")} ran unskipped, and ${base} did at the base`,
      `现在实际运行了 ${ran} 个测试，基线上为 ${base} 个`,
    );
    const findings = gone?.count ? testFindings(gone, GONE) : [{ message: missing, disclose }];
    return notMet({ code: "tests_removed", missing, findings });
  },

  claim(_, change, { outcome }) {
    const { base, today = 0 } = change?.test_counts ?? {};
    if (base === undefined && outcome === "met") {
      return text(
        "no old test or setting lost or changed a line, names aside (the runner gives no count of tests)",
        "除名称外，原有的测试和设置没有删改任何一行（测试工具不给出数量）",
      );
    }
    const found =
      base === undefined
        ? text("", "")
        : text(` (${today} now, ${base} then)`, `（现在 ${today} 个，基线 ${base} 个）`);
    return text(
      `at least as many tests run, unskipped, as at the base${found.en}`,
      `实际运行的测试不少于基线${found.zh}`,
    );
  },
});
