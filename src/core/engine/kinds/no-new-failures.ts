import * as z from "zod";
import { ITEM_CODES } from "../../codes/catalogue.ts";
import { counted, text } from "../../lib/text.ts";
import { commandFinding, noTestCommand, notIsolatedBecause, testFindings } from "../change/run-findings.ts";
import { isFailing, isUnexplained, total } from "../change/test-groups.ts";
import { couldNotRun, met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

const NEW_FAILURE = text("fails, and didn't at the base", "现在失败，而在基线上没有失败");
const NOT_COMPARED = text(
  'fails, and at the base only as it does in any scratch copy. If it needs an ignored file, list that in "keep" in nodcheck.json',
  '现在失败，而在基线上的失败与它在任何临时副本中的失败相同。如果它需要被忽略的文件，请把该文件列入 nodcheck.json 的 "keep"',
);
const REPLACES = text("replaces or removes a package", "替换或移除了依赖包");
const FAILS_IN_BOTH = text(
  "fails now, and at the base with today's packages",
  "现在失败，在使用现有依赖包的基线上也失败",
);
const ONLY_NOW = text("now, and not at the base", "与基线不同");
const UNEXPLAINED = text("and names no failing test", "没有指出任何失败的测试");
const STOPPED_EARLY = {
  missing: text(
    "A command may have stopped before all its tests ran",
    "命令可能在运行完全部测试之前就停止了",
  ),
  next: text(
    "Have it go on after a failure, or fix the old failure.",
    "请让命令在失败后继续运行，或修复原有的失败。",
  ),
};

export const noNewFailures = defineChangeKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("no_new_failures") })),
  metWhen: text("Every test that fails now failed at the base.", "现在失败的每个测试在基线上也失败。"),
  example: {
    check: { type: "no_new_failures" },
    change: {
      failures: {
        tests: [{ base: "failed", today: "failed", count: 2 }],
        commands: [{ command: "pytest", exit_code: 1, failures: 2 }],
      },
    },
  },
  needs: ["failures"],

  judge(_, { failures: { tests, commands, not_isolated, replaced_packages = [] } }) {
    if (commands.length === 0) return noTestCommand();
    if (not_isolated) return notIsolatedBecause(not_isolated);
    const fresh = tests.filter(({ base, today, count }) => count > 0 && isFailing(today) && base !== today);
    const unexplained = commands.filter(
      (command) => isUnexplained(command) || (command.failures && !total(tests)),
    );
    const newlyFailed = unexplained.filter(({ base_exit_code }) => base_exit_code === 0);
    const number = total(fresh) + newlyFailed.length;
    if (number > 0) {
      return notMet({
        code: "new_failures",
        missing: text(
          `The change brings ${counted(number, "new failure")}`,
          `此改动带来了 ${number} 个新的失败`,
        ),
        findings: [
          ...fresh.flatMap(({ only_in_copies, ...group }) =>
            testFindings(group, only_in_copies ? NOT_COMPARED : NEW_FAILURE),
          ),
          ...newlyFailed.map((command) => commandFinding(command, ONLY_NOW)),
        ],
      });
    }
    if (unexplained.length === 0) {
      if (replaced_packages.length === 0 || total(tests) === 0) return met();
      return couldNotRun({
        code: "base_has_new_packages",
        missing: ITEM_CODES.base_has_new_packages.meaning,
        findings: [
          ...replaced_packages.map((file) => ({ file, message: REPLACES })),
          ...tests.flatMap((group) => testFindings(group, FAILS_IN_BOTH)),
        ],
        needsPerson: true,
      });
    }
    return couldNotRun({
      code: "tests_not_named",
      missing: ITEM_CODES.tests_not_named.meaning,
      ...(unexplained.every(({ stopped_early }) => stopped_early) && STOPPED_EARLY),
      findings: unexplained.map((command) => commandFinding(command, UNEXPLAINED)),
    });
  },

  claim(_, change, { outcome }) {
    const old = outcome === "met" ? total(change?.failures?.tests ?? []) : undefined;
    const found = old === undefined ? text("", "") : text(` (${old} failing)`, `（${old} 个失败）`);
    return text(
      `every test that fails now failed at the base${found.en}`,
      `现在失败的每个测试在基线上也失败${found.zh}`,
    );
  },
});
