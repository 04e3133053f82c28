import * as z from "zod";
import { ITEM_CODES, type ItemCode } from "../../codes/catalogue.ts";
import { counted, inEachLang, type Text, text } from "../../lib/text.ts";
import type { Change } from "../change/change.ts";
import type { Tie } from "../change/facts/ties.ts";
import { noBase } from "../change/no-base.ts";
import {
  bindCommand,
  describeShowing,
  type ProofStrength,
  proofStrengthOf,
  sharingOneTest,
} from "../change/proof.ts";
import { notIsolatedBecause } from "../change/run-findings.ts";
import { couldNotRun, type Finding, met, notMet, type Reason } from "../finding.ts";
import { defineKind, pathField } from "./kind.ts";

/**
 * The results that prove a criterion whose tests all pass, each with the end of its claim. The first found is
 * used.
 */
const PROOFS: [ProofStrength, Text][] = [
  ["stood", text(", and the tie stood at the base", "，且该关联在基线上已存在")],
  ["turned_green", text(", and one fails without the change", "，且其中有测试在没有此改动时失败")],
  [
    "runs_new_code",
    text(
      ", and one that can't load without the change runs lines that it added",
      "，且其中有测试在没有此改动时无法加载，并运行了新增的代码",
    ),
  ],
  ["passes", text(", with no base to compare with", "，但没有可比较的基线")],
];

const SHARED = text(
  "; that test is its only proof, and proves another criterion too",
  "；该测试是它的唯一证明，且同时证明另一条标准",
);

/**
 * Causes of a missing base that are easy to fix. They stop the check, since with no base any passing test is
 * proof.
 */
const FIXABLE_CAUSES: readonly (string | undefined)[] = ["unknown_ref", "merge_in_progress"];

/** The command line sends this check in place of a spec criterion that the grammar can't judge. */
export const tiedTests = defineKind({
  schema: z.lazy(() => z.strictObject({ type: z.literal("tied_tests"), id: pathField })),
  metWhen: text(
    "Every test tied to the criterion passes and, unless the tie stood at the base, one of them fails without the change.",
    "与该标准关联的测试全部通过；除非该关联在基线上已存在，其中还须有测试在没有此改动时失败。",
  ),
  example: {
    check: { type: "tied_tests", id: "001-auth FR-001" },
    change: {
      ties: {
        "001-auth FR-001": { tests: [{ name: "sends a link", status: "passed", without_change: "failed" }] },
      },
    },
  },
  needs: ["ties"],

  judge({ id }, { evidence: { change } }): Finding {
    const tie = tieIn(change, id);
    if (!tie)
      return couldNotRun({
        code: "change_incomplete",
        missing: text("change.ties lacks this id", "change.ties 中没有此 id"),
      });
    if (tie.stale) return stale(tie, tie.stale);
    if (tie.manual !== undefined) return leftToAPerson(tie.manual);
    return tie.tests.length === 0 ? unproved(tie, id) : judgeTests(tie, change?.no_base);
  },

  claim({ id }, { evidence: { change } }, { outcome }): Text {
    const tests = tieIn(change, id)?.tests ?? [];
    const proof =
      outcome === "met" && proofAmong(tests.map((test) => proofStrengthOf(test, !change?.no_base)));
    if (!proof) return text("tests that are tied to the criterion prove it", "与该标准关联的测试能证明它");
    const shared = sharingOneTest(change?.ties ?? {}).has(id) ? SHARED : undefined;
    return text(
      `the criterion's tied tests pass (${counted(tests.length, "test")})${proof.en}${shared?.en ?? ""}`,
      `与该标准关联的 ${tests.length} 个测试通过${proof.zh}${shared?.zh ?? ""}`,
    );
  },
});

function tieIn(change: Change | undefined, id: string): Tie | undefined {
  return change?.ties && Object.hasOwn(change.ties, id) ? change.ties[id] : undefined;
}

function proofAmong(showings: readonly ProofStrength[]): Text | undefined {
  return PROOFS.find(([showing]) => showings.includes(showing))?.[1];
}

function judgeTests(tie: Tie, lacking: Change["no_base"]): Finding {
  const showings = tie.tests.map((test) => proofStrengthOf(test, !lacking));
  const blaming = (code: ItemCode, blamed: readonly ProofStrength[] = showings): Reason => ({
    code,
    missing: ITEM_CODES[code].meaning,
    findings: tie.tests.flatMap(({ name: test, file, line, message }, at) => {
      const showing = showings[at] as ProofStrength;
      const detail = message === undefined ? undefined : text(message, message);
      return blamed.includes(showing) ? { test, file, line, message: describeShowing(showing), detail } : [];
    }),
  });
  if (showings.includes("failed") || showings.includes("skipped")) {
    return notMet(blaming("tied_test_failed", ["failed", "skipped", "absent"]));
  }
  if (showings.includes("absent")) {
    return couldNotRun({
      ...blaming("bound_test_missing", ["absent"]),
      next: fixWithBindCommand("bound_test_missing", tie),
    });
  }
  if (FIXABLE_CAUSES.includes(lacking?.cause)) return noBase(lacking);
  if (tie.not_isolated !== undefined && !showings.includes("stood"))
    return { ...notIsolatedBecause(tie.not_isolated), actual: tie.not_isolated };
  if (proofAmong(showings)) return met();
  if (showings.every((showing) => showing === "passed_before")) {
    return notMet({ ...blaming("passed_before"), needsPerson: true });
  }
  return couldNotRun({ ...blaming("weak_proof"), needsPerson: true });
}

function unproved(tie: Tie, id: string): Finding {
  const { cite = id, pending, lacks } = tie;
  const advice = text(
    `No test is tied to it. Write one with "${cite}" in its name, or tie one:`,
    `没有测试与它关联。请写一个名称包含“${cite}”的测试，或绑定现有的测试：`,
  );
  const evidence = text(
    `If a command or file shows it, add that to nodcheck.json under the key "${lacks}".`,
    `如果某个命令或文件能说明它，请以“${lacks}”为键添加到 nodcheck.json。`,
  );
  const next = inEachLang((lang) =>
    [advice[lang], bindCommand(tie), ...(lacks ? [evidence[lang]] : [])].join("\n"),
  );
  return couldNotRun({
    code: "unproved",
    missing: ITEM_CODES.unproved.meaning,
    next,
    findings: [],
    needsPerson: pending,
  });
}

function stale(tie: Tie, place: NonNullable<Tie["stale"]>): Finding {
  const message = text("has a binding that was made for other words", "中的绑定是为另一种措辞所作的");
  const { meaning: missing } = ITEM_CODES.stale_binding;
  return couldNotRun({
    code: "stale_binding",
    missing,
    findings: [{ ...place, message }],
    next: fixWithBindCommand("stale_binding", tie),
  });
}

function leftToAPerson(reason: string): Finding {
  const missing = text("This change leaves it to a person", "此改动把它留待人工确认");
  const findings = [{ message: text(`bound to manual: ${reason}`, `绑定为 manual：${reason}`) }];
  return couldNotRun({ code: "new_binding", missing, findings, needsPerson: true });
}

function fixWithBindCommand(code: ItemCode, tie: Tie): Text {
  return inEachLang((lang) => `${ITEM_CODES[code].fix[lang]}\n${bindCommand(tie)}`);
}
