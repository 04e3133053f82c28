import { Refusal } from "../codes/refusal.ts";
import { invalid } from "../codes/validate.ts";
import { type Check, isCombination, isObserved } from "../engine/check.ts";
import { listCriteria } from "../engine/criteria/read-criteria.ts";
import { readTemplate } from "../engine/criteria/template.ts";
import { isJsonObject, type Json } from "../lib/json.ts";
import { text } from "../lib/text.ts";

export interface SplitCriteria {
  /** Every criterion in its place, with `{hidden: true}` for each hidden one. */
  shown: Json[];
  hidden: Json[];
}

/** Validates criteria as they are posted, and sets the hidden ones apart. */
export async function readBountyCriteria(sent: Json): Promise<SplitCriteria> {
  const entries = listCriteria(sent).map(withoutFlag);
  const { criteria } = await readTemplate(entries.map(({ criterion }) => criterion));
  const hidden = entries.filter((entry) => entry.hidden).map(({ criterion }) => criterion);
  if (hidden.length === 0 && !criteria.some((read) => "check" in read && needsFetching(read.check))) {
    throw new Refusal("bounty_trivial", { path: "criteria" });
  }
  return { shown: entries.map((entry) => (entry.hidden ? { hidden: true } : entry.criterion)), hidden };
}

export function isHidden(shown: Json): boolean {
  return isJsonObject(shown) && shown.hidden === true;
}

/** Every name and string in a value, for the abuse filter. */
export function wordsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  return isJsonObject(value) ? wordsIn(Object.entries(value)) : [];
}

function withoutFlag(sent: Json, index: number): { criterion: Json; hidden: boolean } {
  if (!isJsonObject(sent)) return { criterion: sent, hidden: false };
  const { hidden = false, ...criterion } = sent;
  if (typeof hidden === "boolean") return { criterion, hidden };
  const example = { type: "json_path", path: "answer", equals: 42, hidden: true };
  throw invalid(
    { code: "invalid_criterion", path: `criteria[${index}].hidden`, example },
    text("must be true or false.", "必须是 true 或 false。"),
  );
}

/** An `any` with one declared part can be met by typing, whatever its other parts fetch. */
function needsFetching(check: Check): boolean {
  if (!isCombination(check)) return isObserved(check);
  return check.type === "all" ? check.of.some(needsFetching) : check.of.every(needsFetching);
}
