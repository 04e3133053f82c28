import * as z from "zod";
import { isJsonObject, type Json } from "../../lib/json.ts";
import { text } from "../../lib/text.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { binaryContent, isBlank } from "../evidence/values.ts";
import { met, notMet } from "../finding.ts";
import { defineKind, negateField, pathField } from "./kind.ts";
import { eachMatch } from "./matches.ts";

export const evidencePresent = defineKind({
  schema: z.lazy(() =>
    z.strictObject({ type: z.literal("evidence_present"), key: pathField, negate: negateField }),
  ),
  core: true,
  metWhen: text(
    "The value exists and isn't `null`, `[]`, `{}` or a blank string. `0` and `false` are present.",
    "值存在，且不是 `null`、`[]`、`{}` 或空白字符串。`0` 和 `false` 算作存在。",
  ),
  example: {
    check: { type: "evidence_present", key: "changelog" },
    evidence: { changelog: "v2: faster start" },
  },

  judge: (check, { evidence }) =>
    eachMatch(
      { check, field: "key", path: check.key },
      evidence,
      (value) =>
        evidence.once(isEmpty, value)
          ? notMet({ code: "empty_value", missing: text(`${check.key} is empty`, `${check.key} 为空`) })
          : met({ actual: value }),
      { absenceIsNotMet: true },
    ),

  claim: ({ key }) => text(`${key} is present`, `${key} 存在`),
});

function isEmpty(value: Json, evidence: Evidence): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isJsonObject(value)) return (binaryContent(value, evidence) ?? Object.keys(value)).length === 0;
  return value === null || isBlank(value);
}
