import { Refusal } from "../../../core/codes/refusal.ts";
import { invalid } from "../../../core/codes/validate.ts";
import { type Check, isCombination, isObserved } from "../../../core/engine/check.ts";
import { type Criterion, listCriteria } from "../../../core/engine/criteria/read-criteria.ts";
import { readTemplate } from "../../../core/engine/criteria/template.ts";
import { Evidence } from "../../../core/engine/evidence/evidence.ts";
import { judge } from "../../../core/engine/judge.ts";
import { isJsonObject, type Json } from "../../../core/lib/json.ts";
import { text } from "../../../core/lib/text.ts";

export interface SplitCriteria {
  /** Every criterion in its place, with `{hidden: true}` for each hidden one. */
  shown: Json[];
  hidden: Json[];
}

/** Validates criteria as they are posted, and sets the hidden ones apart. */
export function readBountyCriteria(sent: Json): SplitCriteria {
  const entries = listCriteria(sent).map((entry, index) => withoutFlag(entry, `criteria[${index}]`));
  const { criteria } = readTemplate(entries.map(({ criterion }) => criterion));
  const guards = entries.map(({ hidden }, at) => guardsReward(criteria[at] as Criterion, hidden));
  if (!guards.includes(true)) throw new Refusal("bounty_trivial", { path: "criteria" });
  const hidden = entries.filter((entry) => entry.hidden).map(({ criterion }) => criterion);
  return { shown: entries.map((entry) => (entry.hidden ? { hidden: true } : entry.criterion)), hidden };
}

export function isHidden(shown: Json): boolean {
  return isJsonObject(shown) && shown.hidden === true;
}

/** Strips `hidden`, which may be set on a criterion or on its `check`. Either hides the whole criterion. */
function withoutFlag(sent: Json, path: string): { criterion: Json; hidden: boolean } {
  if (!isJsonObject(sent)) return { criterion: sent, hidden: false };
  const { hidden = false, ...criterion } = sent;
  if (typeof hidden !== "boolean") {
    const example = { type: "json_path", path: "answer", equals: 42, hidden: true };
    throw invalid(
      { code: "invalid_criterion", path: `${path}.hidden`, example },
      text("must be true or false.", "必须是 true 或 false。"),
    );
  }
  if (criterion.check === undefined) return { criterion, hidden };
  const check = withoutFlag(criterion.check, `${path}.check`);
  return { criterion: { ...criterion, check: check.criterion }, hidden: hidden || check.hidden };
}

/** Whether a solver can't meet the criterion just by making up evidence: it fetches a URL, or is hidden. */
function guardsReward(criterion: Criterion, hidden: boolean): boolean {
  if ("unreadable" in criterion) return hidden;
  const world = { evidence: new Evidence({}), observations: new Map(), notes: criterion.notes };
  const guards = (check: Check): boolean => {
    if (isCombination(check)) {
      // An `any` is as weak as its weakest part.
      const parts = check.of.map(guards);
      return check.type === "all" ? parts.includes(true) : !parts.includes(false);
    }
    // A hidden check protects nothing if empty evidence meets it.
    return isObserved(check) || (hidden && judge(check, world).finding.outcome !== "met");
  };
  return guards(criterion.check);
}
