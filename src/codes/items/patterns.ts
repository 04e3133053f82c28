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
    example: { criterion: { type: "count_min", path: "$..*..*", min: 1 } },
  },
} satisfies Record<string, ItemEntry>;
