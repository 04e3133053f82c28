import { memoize } from "../../lib/memoize.ts";
import { shellWord } from "../../lib/shell.ts";
import { type Text, text } from "../../lib/text.ts";
import { couldNotRun, type Finding } from "../finding.ts";
import type { Change } from "./change.ts";
import type { Tie, TiedTest } from "./facts/ties.ts";

/** What a test that is tied to a criterion shows about it, from the strongest proof to outright failure. */
const SHOWINGS = {
  turned_green: text("fails without the change, passes now", "没有此改动时失败，现在通过"),
  runs_new_code: text(
    "can't load without the change, and passes now on lines that the change added",
    "没有此改动时无法加载，现在通过，且运行了新增的代码",
  ),
  stood: text("passes, and was tied at the base", "通过，且在基线上已有关联"),
  passes: text("passes", "通过"),
  passed_before: text("passes, but passed before the change too", "通过，但改动前也通过"),
  runs_no_new_code: text(
    "passes and can't load without the change, but runs no line that the change added",
    "通过，且没有此改动时无法加载，但未运行任何新增的代码",
  ),
  not_traced: text(
    "passes and can't load without the change, but the lines that it runs can't be seen",
    "通过，且没有此改动时无法加载，但无法得知它运行了哪些代码",
  ),
  not_compared: text("passes, but gave no result without the change", "通过，但没有此改动时未给出结果"),
  failed: text("fails", "失败"),
  skipped: text("is skipped", "被跳过"),
  absent: text("is tied to it, but no test of that name ran", "已关联，但没有运行同名的测试"),
};

export type ProofStrength = keyof typeof SHOWINGS;

export function proofStrengthOf(test: TiedTest, hasBase: boolean): ProofStrength {
  if (test.status !== "passed") return test.status;
  if (!hasBase) return "passes";
  if (test.stood) return "stood";
  if (test.without_change === "failed") return "turned_green";
  if (test.without_change === "passed") return "passed_before";
  if (test.without_change !== "not_loaded") return "not_compared";
  if (test.runs_added_line === undefined) return "not_traced";
  return test.runs_added_line ? "runs_new_code" : "runs_no_new_code";
}

/** Whether the test shows that this very change meets the criterion. */
export function isProof(showing: ProofStrength): boolean {
  return showing === "turned_green" || showing === "runs_new_code";
}

type Ties = Readonly<Record<string, Tie>>;

/** The ids of the criteria whose only proof is a test that proves another too. */
export const sharingOneTest = memoize((ties: Ties): ReadonlySet<string> => {
  const proofs = Object.entries(ties).map(([id, { tests }]) => ({
    id,
    keys: tests.flatMap((test) => (isProof(proofStrengthOf(test, true)) ? `${test.file}\0${test.name}` : [])),
  }));
  const uses = new Map<string, number>();
  for (const key of proofs.flatMap(({ keys }) => keys)) uses.set(key, (uses.get(key) ?? 0) + 1);
  return new Set(
    proofs.flatMap(({ id, keys: [only = "", other] }) => (!other && (uses.get(only) ?? 0) > 1 ? id : [])),
  );
});

/** Worded to follow the test's name. */
export function describeShowing(showing: ProofStrength): Text {
  return SHOWINGS[showing];
}

/** Whoever wrote the code also chose the check in a new binding, so meeting it is not yet proof. */
export function withNewBinding(finding: Finding, n: number, change: Change | undefined): Finding {
  if (finding.outcome !== "met" || !change?.new_bindings?.includes(n)) return finding;
  const missing = text(
    "Its check is met, but this change chose that check",
    "其检查已满足，但该检查是此改动自己选定的",
  );
  return couldNotRun({ code: "new_binding", missing, needsPerson: true, details: finding.details });
}

export function bindCommand({ bind = ["FILE", "ID"] }: Pick<Tie, "bind">): string {
  return `nodcheck bind ${bind.map(shellWord).join(" ")} "TEST NAME"`;
}
