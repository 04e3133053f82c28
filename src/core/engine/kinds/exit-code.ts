import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import { text } from "../../lib/text.ts";
import { asSeen, commandResult, toExitCode } from "../evidence/command.ts";
import { met, notMet } from "../finding.ts";
import { defineKind, negateField, pathField } from "./kind.ts";
import { eachMatch, pathOf, wrongType } from "./matches.ts";

const SHOWN_OUTPUT = 240;
/** Stack frames, and what npm or pnpm add to any failed script. These would push the error's own words out of what is shown. */
const FRAME_OR_RUNNER =
  /^(?:[ \t]+at \S|npm (?:error|ERR!) (?:Lifecycle|code \d|path|workspace|location|command|A complete)|\W*ELIFECYCLE).*$/gm;

const COMMAND_RESULT = text(
  'an exit code, or a command result such as {"exit_code": 0, "output": "..."}',
  '退出码，或形如 {"exit_code": 0, "output": "..."} 的命令结果',
);

export const exitCode = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("exit_code"),
      path: pathField,
      expect: numeric(z.int()).default(0),
      negate: negateField,
    }),
  ),
  metWhen: text(
    "The value is the integer `expect`, or a command result with that exit code.",
    "值就是整数 `expect`，或是带有该退出码的命令结果。",
  ),
  example: {
    check: { type: "exit_code", path: "build" },
    evidence: { build: { command: "npm run build", exit_code: 0, output: "built in 1.2s" } },
  },

  judge: (check, { evidence }) =>
    eachMatch(pathOf(check), evidence, (value) => {
      const { path, expect } = check;
      const result = commandResult(value, evidence);
      const actual = result ? result.exitCode : toExitCode(value);
      if (actual === undefined) return wrongType(path, value, COMMAND_RESULT);
      if (actual === expect) return met({ actual });
      const tail = check.negate ? "" : lastLines(result?.output ?? "");
      return notMet({
        code: "exit_code_mismatch",
        missing: text(`${path} did not exit with ${expect}`, `${path} 的退出码不是 ${expect}`),
        next: text(
          `${path} exited with ${actual}. Fix what it reports, run it again, and check again.${tail && ` Its output ends: ${tail}`}`,
          `${path} 的退出码是 ${actual}。请修复它报告的问题，再次运行后重新检查。${tail && `输出的结尾：${tail}`}`,
        ),
        expected: expect,
        actual,
      });
    }),

  claim: ({ path, expect }) => text(`${path} has exit code ${expect}`, `${path} 的退出码是 ${expect}`),
});

function lastLines(output: string): string {
  const seen = asSeen(output.slice(-10 * SHOWN_OUTPUT))
    .replace(FRAME_OR_RUNNER, "")
    .replace(/\s+/g, " ")
    .trim();
  return seen.length > SHOWN_OUTPUT ? `…${seen.slice(-SHOWN_OUTPUT).toWellFormed()}` : seen;
}
