import * as z from "zod";
import { counted, text } from "../../lib/text.ts";
import { commandFinding, noTestCommand, notIsolatedBecause, testFindings } from "../change/run-findings.ts";
import { isUnexplained } from "../change/test-groups.ts";
import { met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

const IN_A_CLEAN_COPY = text("in a clean copy", "在干净的副本中");
const FAILS = text("fails in a clean copy", "在干净的副本中失败");
const LEFT_OUT = text("is ignored by git, so the copy lacks it", "被 git 忽略，因此副本中没有");

export const cleanCopy = defineChangeKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("clean_copy") })),
  metWhen: text(
    "The commands pass without the files that git ignores, but for installed dependencies and what `keep` lists.",
    "去掉被 git 忽略的文件（已安装的依赖和 `keep` 列出的除外）后，命令仍然通过。",
  ),
  example: {
    check: { type: "clean_copy" },
    change: { clean_copy: { commands: [{ command: "npm test", exit_code: 0 }] } },
  },
  needs: ["clean_copy"],

  judge(_, { clean_copy: { commands, failing, left_out, not_isolated } }) {
    if (commands.length === 0) return noTestCommand();
    const failed = commands.filter(({ exit_code, failures }) => exit_code !== 0 || failures);
    // Files leaking in from the real tree could only have helped, so isolation matters only for a pass.
    if (failed.length === 0 && !failing?.count)
      return not_isolated ? notIsolatedBecause(not_isolated) : met();
    const [amount, en, zh] =
      failed.length > 0 ? [failed.length, "command", "条命令"] : [failing?.count ?? 0, "test", "个测试"];
    return notMet({
      code: "clean_copy_fails",
      missing: text(`${counted(amount, en)} failed in a clean copy`, `${amount} ${zh}在干净的副本中失败`),
      findings: [
        ...(failing ? testFindings(failing, FAILS) : []),
        ...failed.filter(isUnexplained).map((command) => commandFinding(command, IN_A_CLEAN_COPY)),
        ...left_out.map((file) => ({ file, message: LEFT_OUT })),
      ],
    });
  },

  claim: () =>
    text(
      "the commands pass in a copy without the ignored files, but for installed dependencies and what `keep` lists",
      "在去掉被忽略文件（已安装的依赖和 `keep` 列出的除外）的副本中，命令通过",
    ),
});
