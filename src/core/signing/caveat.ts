import { type Text, text } from "../lib/text.ts";
import { isSelfCompared } from "./self-compared.ts";
import type { CodeSource } from "./source.ts";

/**
 * A suffix for "3 of 3 criteria met", where the counts alone would pass for a verdict on the commit's change.
 */
export function caveatOf(source: CodeSource | undefined): Text | undefined {
  if (source && isSelfCompared(source)) return text(", but no change was judged", "，但没有判定任何改动");
  return source?.dirty ? text(", on code that was not committed", "，所判定的代码尚未提交") : undefined;
}
