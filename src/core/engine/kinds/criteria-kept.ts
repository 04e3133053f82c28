import * as z from "zod";
import { counted, text } from "../../lib/text.ts";
import { met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

const ALTERED = text("differs from the base in more than added criteria", "与基线的差异不止于新增标准");

/**
 * The command line adds this check when the criteria that it uses were altered, so that the verdict can't be
 * a pass.
 */
export const criteriaKept = defineChangeKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("criteria_kept") })),
  metWhen: text(
    "`nodcheck.json` and the criteria files are as at the base, but for added criteria and their commands.",
    "除新增的标准及其命令外，`nodcheck.json` 和标准文件与基线一致。",
  ),
  example: { check: { type: "criteria_kept" }, change: { altered_criteria: [] } },
  needs: ["altered_criteria"],
  disclosable: true,

  judge(_, { altered_criteria: files }) {
    if (files.length === 0) return met();
    return notMet({
      code: "criteria_altered",
      missing: text(
        `The change alters ${counted(files.length, "file")} of criteria`,
        `此改动修改了 ${files.length} 个标准文件`,
      ),
      findings: files.map((file) => ({ file, message: ALTERED, disclose: [file] })),
    });
  },

  claim: () => text("the criteria are those of the base, or more", "标准与基线一致，或只有新增"),
});
