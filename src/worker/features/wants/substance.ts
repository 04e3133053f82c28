import { Refusal } from "../../../core/codes/refusal.ts";
import { isLongerThan, text } from "../../../core/lib/text.ts";

const SHORTEST = 4;
/** U+2800 is the blank Braille pattern, which Unicode counts as a symbol. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]/gu;
const MEANINGFUL = /[\p{L}\p{N}\p{So}]/u;
/** An example's `<placeholder>` that was sent unchanged. */
const PLACEHOLDER = /^\p{P}*[<＜][^<>=]*[>＞]\p{P}*$/u;

const NOT_REPLACED = text(
  "This is an example's placeholder. Put your own words in its place, without the angle brackets.",
  "这是示例中的占位符。请换成你自己的话，并去掉尖括号。",
);

/** Refuses a sentence that would tell a reader nothing. */
export function requireSubstance(sentence: string): void {
  const visible = sentence.replace(INVISIBLE, "").trim();
  if (!isLongerThan(visible, SHORTEST - 1) || !MEANINGFUL.test(visible)) throw new Refusal("want_too_short");
  if (PLACEHOLDER.test(visible)) throw new Refusal("want_too_short", { message: NOT_REPLACED });
}
