import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

/** Patterns, schemas and JSONPath. */
export const patternItems = {
  too_costly: {
    meaning: text(
      "Finishing this check would pass the budget of work that one call has.",
      "完成此检查将超出单次调用的工作量预算。",
    ),
    fix: text(
      "Narrow the path, simplify the pattern or schema, or split the criteria over several calls.",
      "请缩小路径范围、简化模式或 schema，或把标准分多次调用。",
    ),
    example: {
      // Each of the seven steps selects the same entry eight times: 8^7, or two million, matches.
      criterion: { type: "count_min", path: `$.deep${"[*,*,*,*,*,*,*,*]".repeat(7)}`, min: 1 },
      evidence: { deep: [[[[[[[0]]]]]]] },
    },
  },
  pattern_not_matched: {
    meaning: text("The pattern matches nowhere in the text.", "文本中没有与模式匹配的内容。"),
    fix: text(
      "Compare `expected` with `actual`, correct the text, and check again.",
      "请对比 `expected` 与 `actual`，修正文本后重新检查。",
    ),
    example: {
      criterion: { type: "text_matches", path: "version", pattern: String.raw`^\d+\.\d+\.\d+$` },
      evidence: { version: "1.4" },
    },
  },
  schema_mismatch: {
    meaning: text("The value breaks a rule of the schema.", "值违反了 schema 中的规则。"),
    fix: text(
      "Correct the value so that it keeps the rules that `missing` names, and check again.",
      "请修正该值，使其满足 `missing` 列出的规则，然后重新检查。",
    ),
    example: {
      criterion: { type: "json_schema", path: "user", schema: { type: "object", required: ["id"] } },
      evidence: { user: { name: "Ada" } },
    },
  },
} satisfies Record<string, ItemEntry>;
