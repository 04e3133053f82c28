import * as z from "zod";
import { text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { asSeen } from "../evidence/command.ts";
import { previewJson } from "../evidence/preview.ts";
import { isBlank } from "../evidence/values.ts";
import { met, notMet } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import { StreamSearch } from "../stream-search.ts";
import { defineKind, negateField, pathField } from "./kind.ts";
import { pathOf } from "./matches.ts";
import { eachText } from "./texts.ts";

/** `indexOf` takes linear time only for a needle of up to about this length. */
const LINEAR_NEEDLE = 250;
/** Above this length, skip the second search that only produces the hint about letter case. */
const LONGEST_ADVISED = 200_000;

export const textContains = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("text_contains"),
      path: pathField,
      contains: z.string().min(1),
      ignore_case: z.boolean().optional(),
      negate: negateField,
    }),
  ),
  metWhen: text(
    "The string, or a command result's output, holds the text. Terminal colours and the kind of line end make no difference.",
    "字符串或命令结果的输出中含有该文本。终端颜色和换行方式不影响结果。",
  ),
  example: {
    check: { type: "text_contains", path: "README.md", contains: "Install" },
    evidence: { "README.md": "## Install\n\nnpm start\n" },
  },

  judge(check, { evidence }) {
    const { contains, ignore_case } = check;
    // If the needle is only ANSI codes or line ends, search for it as typed: normalizing would empty it.
    const visible = asSeen(contains);
    const needle = visible === contains || isBlank(visible) ? contains : visible;
    return eachText(pathOf(check), evidence, (content, path) => {
      const { budget } = evidence;
      const inAnyCase = (): string | undefined =>
        excerpt(evidence.once(asSeenInLowerCase, content), needle.toLowerCase(), budget);
      const seen = evidence.once(asSeen, content);
      const actual =
        excerpt(seen, needle, budget) ??
        (seen === content ? undefined : excerpt(content, contains, budget)) ??
        (ignore_case ? inAnyCase() : undefined);
      if (actual !== undefined) return met({ actual });
      const shown = previewJson(contains, 120);
      const differsInCase =
        !ignore_case && !check.negate && content.length <= LONGEST_ADVISED && inAnyCase() !== undefined;
      return notMet({
        code: "text_not_found",
        missing: text(`${path} does not contain ${shown}`, `${path} 不包含 ${shown}`),
        next: differsInCase
          ? text(`${path} has ${shown} only in another letter case.`, `${path} 中的 ${shown} 大小写不同。`)
          : text(`Add ${shown} to ${path}, and check again.`, `请在 ${path} 中加入 ${shown}，然后重新检查。`),
        expected: contains,
        actual: content,
      });
    });
  },

  claim({ path, contains, ignore_case }) {
    const shown = previewJson(contains, LIMITS.claimCharacters);
    return ignore_case
      ? text(`${path} contains, in any letter case, ${shown}`, `${path} 包含（不分大小写）${shown}`)
      : text(`${path} contains ${shown}`, `${path} 包含 ${shown}`);
  },
});

function asSeenInLowerCase(content: string): string {
  return asSeen(content).toLowerCase();
}

/** The text around the first place that holds the needle. */
function excerpt(haystack: string, needle: string, budget: Budget): string | undefined {
  const isLong = needle.length > LINEAR_NEEDLE;
  budget.spend(isLong ? 2 * (haystack.length + needle.length) : haystack.length);
  const at = isLong
    ? (new StreamSearch(needle).feed(haystack) ?? 0) - needle.length
    : haystack.indexOf(needle);
  return at < 0 ? undefined : haystack.slice(Math.max(0, at - 40), at + LIMITS.shownCharacters);
}
