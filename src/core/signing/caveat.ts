import { unrunTestsIn } from "../codes/unrun-claims.ts";
import { type Text, text } from "../lib/text.ts";
import type { Payload } from "./payload.ts";
import { isSelfCompared } from "./self-compared.ts";

/**
 * A suffix for "3 of 3 criteria met", where the counts alone would pass for a verdict on the commit's change.
 */
export function caveatOf({
  source,
  items = [],
}: Partial<Pick<Payload, "source" | "items">>): Text | undefined {
  if (source && isSelfCompared(source)) return text(", but no change was judged", "，但没有判定任何改动");
  if (source?.dirty) return text(", on code that was not committed", "，所判定的代码尚未提交");
  if (source?.differing)
    return text(", on files that differ from the commit's", "，所用的文件与提交中的不同");
  if (source?.sparse) return text(", in a sparse checkout", "，是在稀疏检出中判定的");
  const replay = items.find(({ kind, met }) => kind === "original_checks" && met);
  if (replay && replay.claim === undefined)
    return text(
      ", but a private record doesn't say if every test ran",
      "，但私密记录不说明是否每个测试都运行了",
    );
  const { newNotRun, newFailing, oldSkipped } = unrunTestsIn(replay?.claim ?? "");
  if (newFailing) return text(", but some new or edited tests failed", "，但有些新增或改过的测试失败了");
  return newNotRun || oldSkipped ? text(", but some tests did not run", "，但有些测试没有运行") : undefined;
}
