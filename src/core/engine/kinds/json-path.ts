import * as z from "zod";
import { jsonValue } from "../../lib/fields.ts";
import { canonicalJson, type Json } from "../../lib/json.ts";
import { type Text, text } from "../../lib/text.ts";
import { digitsOf, isNumber, sameJson } from "../evidence/equality.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { previewJson } from "../evidence/preview.ts";
import { met, notMet } from "../finding.ts";
import { LIMITS } from "../limits.ts";
import { defineKind, type Findings, negateField, pathField } from "./kind.ts";
import { eachMatch, pathOf } from "./matches.ts";

interface PathCheck {
  path: string;
  equals?: Json;
}

export const jsonPath = defineKind({
  schema: z.lazy(() =>
    z.strictObject({
      type: z.literal("json_path"),
      path: pathField,
      equals: jsonValue.optional(),
      negate: negateField,
    }),
  ),
  core: true,
  metWhen: text(
    'The path exists and, with `equals`, the string forms agree: `9` matches `"9"`. Objects and arrays compare as canonical JSON.',
    '路径存在；若给出 `equals`，两者的字符串形式须一致：`9` 与 `"9"` 相符。对象和数组按规范 JSON 比较。',
  ),
  example: {
    check: { type: "json_path", path: "summary.total", equals: 9 },
    evidence: { summary: { total: 9 } },
  },
  judge: (check, { evidence }) => judgePath(check, evidence),
  claim: claimPath,
});

export function judgePath(check: PathCheck, evidence: Evidence): Findings {
  const { path, equals } = check;
  if (equals === undefined) {
    return eachMatch(pathOf(check), evidence, (actual) => met({ actual }), { absenceIsNotMet: true });
  }
  return eachMatch(pathOf(check), evidence, (actual) => {
    if (agree(actual, equals, evidence)) return met({ actual });
    const shown = previewJson(equals, 80);
    return notMet({
      code: "value_mismatch",
      missing: text(`${path} does not equal ${shown}`, `${path} 不等于 ${shown}`),
      expected: equals,
      actual,
    });
  });
}

export function claimPath({ path, equals }: PathCheck): Text {
  if (equals === undefined) return text(`${path} exists`, `${path} 存在`);
  const shown = previewJson(equals, LIMITS.claimCharacters);
  return text(`${path} equals ${shown}`, `${path} 等于 ${shown}`);
}

function agree(actual: Json, expected: Json, evidence: Evidence): boolean {
  if (isStructure(expected)) return sameJson(expected, evidence.open(actual), evidence.budget);
  if (!isStructure(actual)) return sameJson(stringForm(expected), stringForm(actual), evidence.budget);
  // Compare the structures first, to avoid serializing a large value that doesn't match.
  return sameJson(evidence.open(expected), actual, evidence.budget) && canonicalJson(actual) === expected;
}

function isStructure(value: Json): boolean {
  return typeof value === "object" && value !== null;
}

function stringForm(value: Json): string {
  return isNumber(value) ? digitsOf(value) : String(value);
}
