import * as z from "zod";
import { counted, joinTexts, type Text, text } from "../../lib/text.ts";
import type { Fact } from "../change/change.ts";
import { PUT_BACK, replayClaim } from "../change/replay-claim.ts";
import { isBroken, type TestHistory } from "../change/replay-verdict.ts";
import {
  baseGaveNoResult,
  commandFinding,
  type LocatedFindings,
  noTestCommand,
  notIsolatedBecause,
  testFindings,
} from "../change/run-findings.ts";
import { isFailing, isUnexplained, type TestStatus, total } from "../change/test-groups.ts";
import { type Finding, met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

type Replay = Fact<"replay">;

const MEND_COMMAND = text(
  "Make the command pass as it was: it may have stopped before these tests. If they still don't run, take out what skips them.",
  "请先让该命令按原样通过：它可能在这些测试之前就停止了。如果测试仍未运行，请去掉跳过它们的代码。",
);
const AS_IT_WAS = text("as it was: ", "按原样运行：");
const AT_THE_BASE = text("at the base", "在基线上");
const NOT_LOADED = text("doesn't load on today's code", "在现在的代码上无法加载");
const NEVER_LOADED = text(
  "doesn't load on today's code, and didn't at the base",
  "在现在的代码上无法加载，在基线上也是如此",
);
const NONE_RAN = text("so none of the base's tests ran", "因此基线的测试一个也没有运行");
const OTHER_CHECKS = text("other tests or settings", "其他测试或设置");
const NOT_RUN = text("no longer runs, even unedited", "即使保持原样也不再运行");
const RUNS_ONLY_TODAY = text(`runs today, but not ${PUT_BACK.en}`, `现在会运行，但${PUT_BACK.zh}不再运行`);

/** The message for a test that fails in its base version, by its status in the work tree. */
const FAILS: Record<TestStatus, Text> = {
  passed: text("passes only as edited", "只有改过之后才能通过"),
  skipped: text("fails, and is now skipped", "会失败，而现在被跳过了"),
  absent: text(
    "fails, and no longer runs under this name in this file",
    "会失败，而现在不再以这个名称在这个文件中运行",
  ),
  failed: text("passed at the base, and fails now", "在基线上通过，现在失败"),
  not_loaded: text("passed at the base, and fails now", "在基线上通过，现在失败"),
};

export const originalChecks = defineChangeKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("original_checks") })),
  metWhen: text(
    "The base's tests, fixtures, helpers and settings, put back on today's code, pass under the base's commands.",
    "把基线的测试、夹具、辅助代码和设置放回现在的代码上，用基线的命令运行仍然通过。",
  ),
  example: {
    check: { type: "original_checks" },
    change: {
      replay: {
        base: "named",
        tests: [{ base: "passed", replay: "passed", today: "passed", count: 212 }],
        commands: [{ command: "npm test", exit_code: 0, failures: 0 }],
      },
    },
  },
  needs: ["replay"],
  disclosable: true,

  judge(_, { replay }) {
    const { base, commands, disclose, not_isolated } = replay;
    if (commands.length === 0) return noTestCommand();
    if (not_isolated) return notIsolatedBecause(not_isolated);
    const failed = commands.filter(({ exit_code }) => exit_code !== 0);
    if (base === "no_result" || (base === "named" && total(replay.tests) === 0)) {
      return baseGaveNoResult(
        failed.map((command) => commandFinding(command, AT_THE_BASE)),
        disclose,
      );
    }
    return judgeReplay(replay);
  },

  claim: (_, change, finding) =>
    change?.replay && finding.outcome === "met"
      ? replayClaim(change.replay)
      : text("the base's checks pass on today's code", "基线的检查在现在的代码上通过"),
});

function judgeReplay({ tests, commands, disclose }: Replay): Finding {
  const broken = tests.filter((group) => group.count > 0 && isBroken(group));
  const unexplained = commands.filter((command) => isUnexplained(command) && !command.excused);
  const hasFailure = broken.some(({ replay }) => isFailing(replay));
  // A failure may have stopped the run, and a list of all that came after it would bury it.
  const shown = broken.map((group) =>
    hasFailure && group.replay === "absent" ? { ...group, listed: group.listed.slice(0, 1) } : group,
  );
  const ofTests = shown.flatMap((group) =>
    testFindings(group, messageFor(group), isFailing(group.today) ? undefined : AS_IT_WAS).map(namingEdit),
  );
  const ofCommands = unexplained.map((command) => ({ ...commandFinding(command, PUT_BACK), disclose }));
  // So may a step such as a coverage floor, which is then the thing to mend.
  const isCutShort = !hasFailure && ofCommands.length > 0;
  const findings: LocatedFindings = isCutShort ? [...ofCommands, ...ofTests] : [...ofTests, ...ofCommands];
  if (findings.length === 0) return met();
  const hasRun = tests.some(
    ({ replay, base }) => replay === "failed" || (replay === "passed" && base !== "not_loaded"),
  );
  if (broken.length > 0 && !hasRun && commands.some(({ exit_code }) => exit_code !== 0)) {
    const cause = findings.find(({ detail }) => detail) ?? findings[0];
    return notMet({
      code: "replay_not_built",
      missing: text(
        "The base's tests don't build or load on today's code",
        "基线的测试在现在的代码上无法构建或加载",
      ),
      findings: cause && [
        {
          ...cause,
          // Whoever approves a disclosure must know that nothing was compared.
          message: joinTexts([cause.message, NONE_RAN], text(", ", "，")),
          disclose: [...new Set(findings.flatMap(({ disclose = [] }) => disclose))],
        },
      ],
    });
  }
  if (broken.length === 0) {
    const missing = text(
      `${counted(unexplained.length, "command")} failed ${PUT_BACK.en}`,
      `${PUT_BACK.zh}，${unexplained.length} 条命令失败`,
    );
    return notMet({ code: "original_command_fails", missing, findings });
  }
  const number = total(broken);
  return notMet({
    code: hasFailure ? "original_test_fails" : "original_test_not_run",
    missing: text(
      `${number} of the base's tests did not ${hasFailure ? "pass" : "run"} on today's code`,
      `基线的测试中有 ${number} 个在现在的代码上未${hasFailure ? "通过" : "运行"}`,
    ),
    findings,
    ...(isCutShort && { next: MEND_COMMAND }),
  });
}

/** A test that was not touched is not called edited: a helper, a snapshot or a setting made it pass. */
function namingEdit(finding: LocatedFindings[number]): LocatedFindings[number] {
  const { message, file, disclose = [] } = finding;
  if (message !== FAILS.passed || !file || disclose.length === 0 || disclose.includes(file)) return finding;
  const edited = disclose.length === 1 ? text(`${disclose}`, ` ${disclose} `) : OTHER_CHECKS;
  return {
    ...finding,
    message: text(`passes only with the change to ${edited.en}`, `只有在${edited.zh}改动之后才能通过`),
  };
}

function messageFor({ base, replay, today }: TestHistory): Text {
  if (replay === "failed") return FAILS[today];
  if (replay !== "not_loaded") return today === "passed" ? RUNS_ONLY_TODAY : NOT_RUN;
  return base === "not_loaded" ? NEVER_LOADED : NOT_LOADED;
}
