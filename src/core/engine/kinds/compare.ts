import * as z from "zod";
import { exactNumber } from "../../lib/fields.ts";
import { type Text, text } from "../../lib/text.ts";
import type { Size } from "../evidence/values.ts";
import { type CouldNotRun, type Finding, met, notMet } from "../finding.ts";
import { asNumber, countAt, numberAt } from "./amounts.ts";
import { defineKind, negateField, pathField } from "./kind.ts";
import { eachMatch, pathOf } from "./matches.ts";

type Amount = number | bigint;

const OPERATORS = {
  eq: {
    sign: "=",
    words: text("equal to", "等于"),
    holds: (a: Amount, b: Amount): boolean => a >= b && a <= b,
  },
  ne: {
    sign: "!=",
    words: text("other than", "不等于"),
    holds: (a: Amount, b: Amount): boolean => a < b || a > b,
  },
  lt: { sign: "<", words: text("less than", "小于"), holds: (a: Amount, b: Amount): boolean => a < b },
  lte: { sign: "<=", words: text("at most", "不大于"), holds: (a: Amount, b: Amount): boolean => a <= b },
  gt: { sign: ">", words: text("more than", "大于"), holds: (a: Amount, b: Amount): boolean => a > b },
  gte: { sign: ">=", words: text("at least", "不小于"), holds: (a: Amount, b: Amount): boolean => a >= b },
};

const schema = z.lazy(() =>
  z.strictObject({
    type: z.literal("compare"),
    path: pathField,
    op: z.enum(["eq", "ne", "lt", "lte", "gt", "gte"]),
    value: exactNumber.optional(),
    other: pathField.optional(),
    of: z.literal("count").optional(),
    negate: negateField,
  }),
);
type Compare = z.output<typeof schema>;

export const compare = defineKind({
  schema,
  metWhen: text(
    '`eq`, `ne`, `lt`, `lte`, `gt` or `gte` holds between the number and `value`, or the number at the path `other`. `of: "count"` compares sizes, as `count_min` takes them.',
    '该数字与 `value`（或路径 `other` 处的数字）满足 `eq`、`ne`、`lt`、`lte`、`gt` 或 `gte`。`of: "count"` 表示比较数量，取法同 `count_min`。',
  ),
  example: { check: { type: "compare", path: "p95_ms", op: "lt", value: 200 }, evidence: { p95_ms: 143 } },

  flaw({ value, other, path }) {
    if ((value === undefined) === (other === undefined)) {
      return {
        field: "value",
        problem: text('or "other" is required, and only one of them.', '与 "other" 必须二选一。'),
      };
    }
    return other === path
      ? { field: "other", problem: text("compares a value with itself.", "把一个值与它自己比较。") }
      : undefined;
  },

  judge(check, { evidence }) {
    const measure = check.of ? countAt : numberAt;
    const bound =
      check.other === undefined
        ? { amount: check.value as Amount, isCounted: false }
        : measure({ check, field: "other", path: check.other }, evidence);
    if ("outcome" in bound) return bound;
    if (check.of) return judgeAmount(check, countAt(pathOf(check), evidence), bound.amount);
    return eachMatch(pathOf(check), evidence, (value) =>
      judgeAmount(check, asNumber(check.path, value), bound.amount),
    );
  },

  claim(check) {
    const { subject, relation } = wording(check);
    return text(`${subject.en} is ${relation.en}`, `${subject.zh}${relation.zh}`);
  },
});

function judgeAmount(check: Compare, size: Size | CouldNotRun, bound: Amount): Finding {
  if ("outcome" in size) return size;
  const { amount, isCounted } = size;
  const { holds, sign } = OPERATORS[check.op];
  if (holds(amount, bound)) return met({ actual: amount });
  const { subject, relation } = wording(check);
  return notMet({
    code: "comparison_failed",
    missing: isCounted
      ? text(
          `${subject.en} is ${amount}, not ${relation.en}`,
          `${subject.zh}是 ${amount}，要求${relation.zh}`,
        )
      : text(`${subject.en} is not ${relation.en}`, `${subject.zh}不满足“${relation.zh}”`),
    next: text(
      `Fix the work so that ${subject.en}, now ${amount}, is ${relation.en}; then check again.`,
      `${subject.zh}现在是 ${amount}，请修正工作使其${relation.zh}，然后重新检查。`,
    ),
    expected: `${sign} ${bound}`,
    actual: amount,
  });
}

function wording({ path, op, value, other, of }: Compare): { subject: Text; relation: Text } {
  const name = (at: string): Text => (of ? text(`the count of ${at}`, `${at} 的数量`) : text(at, `${at} `));
  const bound = other === undefined ? text(`${value}`, `${value}`) : name(other);
  const { words } = OPERATORS[op];
  return { subject: name(path), relation: text(`${words.en} ${bound.en}`, `${words.zh} ${bound.zh.trim()}`) };
}
