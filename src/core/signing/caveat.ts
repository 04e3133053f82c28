import { type Text, text } from "../lib/text.ts";
import { isSelfCompared } from "./self-compared.ts";
import type { CodeSource } from "./source.ts";

/** Follows the counts, where a reader of those alone would take them for a verdict on the commit's change. */
export function caveatOf(source: CodeSource | undefined): Text | undefined {
  if (source && isSelfCompared(source)) return text(", but no change was judged", "，但没有判定任何改动");
  return source?.dirty ? text(", on code that was not committed", "，所判定的代码尚未提交") : undefined;
}
