import { type Lang, text } from "../../../core/lib/text.ts";
import type { SourcedCriterion } from "./written.ts";

const WORDS = text("the criteria are those of the base", "标准与基线一致");

/** Appended when the change altered the criteria in use, or may have, so that the check can't simply pass. */
export function keptCriteria(lang: Lang): SourcedCriterion {
  return { criterion: { text: WORDS[lang], check: { type: "criteria_kept" } } };
}
