import * as z from "zod";
import { type Text, text } from "../../lib/text.ts";
import { asSeen } from "../evidence/command.ts";
import { met, notMet } from "../finding.ts";
import { acceptedPattern, patternFlaw } from "../patterns/pattern.ts";
import { defineKind, negateField, pathField } from "./kind.ts";
import { pathOf } from "./matches.ts";
import { eachText } from "./texts.ts";

const schema = z.lazy(() =>
  z.strictObject({
    type: z.literal("text_matches"),
    path: pathField,
    pattern: z.string().min(1),
    ignore_case: z.boolean().optional(),
    negate: negateField,
  }),
);
type TextMatches = z.output<typeof schema>;

export const textMatches = defineKind({
  schema,
  metWhen: text(
    "The RE2 pattern matches somewhere in the string, or in a command result's output.",
    "RE2 模式能在字符串或命令结果的输出中找到匹配。",
  ),
  example: {
    check: { type: "text_matches", path: "version", pattern: String.raw`^\d+\.\d+\.\d+$` },
    evidence: { version: "1.4.2" },
  },

  flaw(check, budget) {
    const problem = patternFlaw(sourceOf(check), budget);
    return problem && { field: "pattern", problem };
  },

  judge(check, { evidence }) {
    const pattern = acceptedPattern(sourceOf(check), evidence.budget);
    const isAnchored = /^\^|\$$/.test(check.pattern);
    return eachText(pathOf(check), evidence, (content, path) => {
      // Also try the raw text, so that a pattern can look for ANSI codes or CRLF.
      const seen = evidence.once(asSeen, content);
      if (pattern.isIn(seen) || (seen !== content && pattern.isIn(content))) return met({ actual: seen });
      return notMet({
        code: "pattern_not_matched",
        missing: text(`${path} does not match ${shown(check)}`, `${path} 不匹配 ${shown(check)}`),
        next: isAnchored && seen.includes("\n") ? anchorAdvice(path) : undefined,
        expected: check.pattern,
        actual: seen,
      });
    });
  },

  claim: (check) => text(`${check.path} matches ${shown(check)}`, `${check.path} 匹配 ${shown(check)}`),
});

function sourceOf({ pattern, ignore_case }: TextMatches): string {
  return ignore_case ? `(?i)${pattern}` : pattern;
}

function shown({ pattern, ignore_case }: TextMatches): string {
  return `/${pattern}/${ignore_case ? "i" : ""}`;
}

function anchorAdvice(path: string): Text {
  return text(
    `Correct ${path} and check again. It has line breaks, and ^ and $ mean the ends of the whole text: if you meant a line's, start the pattern with (?m).`,
    `请修正 ${path} 后重新检查。它含有换行，而 ^ 和 $ 指整段文本的首尾；若指的是行首行尾，请在模式开头加 (?m)。`,
  );
}
