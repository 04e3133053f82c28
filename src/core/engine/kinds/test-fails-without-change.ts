import * as z from "zod";
import { ITEM_CODES } from "../../codes/catalogue.ts";
import { cut, type Text, text } from "../../lib/text.ts";
import type { Fact } from "../change/change.ts";
import { notIsolatedBecause, testFindings } from "../change/run-findings.ts";
import { hasName, type TestStatus } from "../change/test-groups.ts";
import { couldNotRun, met, notMet } from "../finding.ts";
import { defineChangeKind } from "./change-kind.ts";

type Facts = Fact<"without_change">;

const CLAIMED_NAME = 60;
const PASSES_ANYWAY = text("passes without the change too", "没有此改动也能通过");
const NOT_RUN = text("isn't run on the base's code", "在基线的代码上没有运行");

export const testFailsWithoutChange = defineChangeKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("test_fails_without_change"),
      name: z.string().trim().min(1).optional(),
    }),
  ),
  metWhen: text(
    "A test that passes now fails, or doesn't load, on the base's code. With `name`, only tests whose file and name hold it count.",
    "某个现在通过的测试在基线的代码上失败或无法加载。设置 `name` 时，只考虑文件名和测试名中包含它的测试。",
  ),
  example: {
    check: { type: "test_fails_without_change" },
    change: { without_change: { tests: [{ on_base: "failed", count: 1 }] } },
  },
  needs: ["without_change"],

  judge({ name }, { without_change: facts }) {
    if (facts.not_isolated) return notIsolatedBecause(facts.not_isolated);
    if (proofIn(facts, name)) return met();
    if (name !== undefined && facts.tests.length === 0 && facts.commands.length > 0) {
      return couldNotRun({ code: "tests_not_named", missing: ITEM_CODES.tests_not_named.meaning });
    }
    const groups = groupsMatching(facts, name);
    const which = named(name);
    if (groups.length + facts.commands.length === 0) {
      return notMet({
        code: "no_passing_test",
        missing: text(`No test${which.en} passes now`, `现在没有${which.zh}测试通过`),
      });
    }
    return notMet({
      code: "passes_without_change",
      missing: text(
        `No test${which.en} that passes now fails on the base's code`,
        `现在通过的${which.zh}测试中，没有一个在基线的代码上失败`,
      ),
      findings: groups.flatMap(({ on_base, listed, only_in_copies }) =>
        testFindings(
          { count: listed.length, listed, only_in_copies },
          on_base === "passed" ? PASSES_ANYWAY : NOT_RUN,
        ),
      ),
    });
  },

  claim({ name }, change, { outcome }) {
    const proof = outcome === "met" && change?.without_change && proofIn(change.without_change, name);
    const which = named(name);
    if (proof === "exit_code") {
      return text(
        "a test command that succeeds now fails on the base's code (it names no tests, so its exit code decided)",
        "一条现在成功的测试命令在基线的代码上失败（没有测试名称，仅凭退出码判定）",
      );
    }
    const fails =
      proof === "not_loaded" ? text("merely doesn't load", "只是无法加载") : text("fails", "失败");
    return text(
      `a test${which.en} that passes now ${fails.en} on the base's code`,
      `某个现在通过的${which.zh}测试在基线的代码上${fails.zh}`,
    );
  },
});

/**
 * The strongest proof available: a test that failed, then one that didn't load, then a command's exit code.
 */
function proofIn(facts: Facts, name: string | undefined): TestStatus | "exit_code" | undefined {
  const statuses = groupsMatching(facts, name).map(({ on_base }) => on_base);
  const byName = (["failed", "not_loaded"] as const).find((status) => statuses.includes(status));
  const hasFailed = name === undefined && facts.commands.some(({ exit_code }) => exit_code !== 0);
  return byName ?? (hasFailed ? "exit_code" : undefined);
}

function groupsMatching({ tests }: Facts, name: string | undefined): Facts["tests"] {
  const groups = tests.filter(({ count }) => count > 0);
  if (name === undefined) return groups;
  return groups
    .map((group) => ({ ...group, listed: group.listed.filter((test) => hasName(test, name)) }))
    .filter(({ listed }) => listed.length > 0);
}

function named(name: string | undefined): Text {
  const shown = name && cut(name, CLAIMED_NAME);
  return shown ? text(` named "${shown}"`, `名称包含“${shown}”的`) : text("", "");
}
