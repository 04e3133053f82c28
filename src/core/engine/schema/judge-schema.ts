import { isJsonObject, type Json } from "../../lib/json.ts";
import { cut, joinTexts, type Text, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { binaryContent, looksLikeJson } from "../evidence/values.ts";
import { type Finding, met, notMet } from "../finding.ts";
import { wrongType } from "../kinds/matches.ts";
import { STRUCTURAL } from "./keywords.ts";
import { inPlaceParts, type SchemaNode } from "./node.ts";
import { readSchema } from "./read-schema.ts";
import { type Violation, violations } from "./validation.ts";

const NAMED_RULES = 3;
/** Stops the search for distinct rules, since every entry of a long list may break the same one. */
const MOST_VIOLATIONS = 20;
const VIOLATION_COST = 200;

/** Judges the values at a path against a schema that was accepted when its check was read. */
export function schemaJudge(path: string, source: Json, evidence: Evidence): (value: Json) => Finding {
  const schema = readSchema(source, evidence.budget);
  const opensText = describesStructure(schema);
  return (sent) => {
    const value = opensText ? evidence.open(sent) : sent;
    // Truncated JSON stays a string, and a string would pass `required` and every other object keyword.
    if (binaryContent(value, evidence) || (opensText && looksLikeJson(value))) {
      return wrongType(path, value, text("complete, valid JSON", "完整、合法的 JSON"));
    }
    const broken = firstRulesBroken(schema, value, evidence.budget);
    return broken.length === 0 ? met({ actual: value }) : mismatch(path, broken);
  };
}

/** Whether the schema describes a list or an object, in which case a string value is parsed as JSON first. */
function describesStructure(root: SchemaNode): boolean {
  const nodes = new Set([root]);
  for (const node of nodes) for (const part of inPlaceParts(node)) nodes.add(part);
  const schemas = [...nodes].map((node) => node.keywords);
  const types = schemas.flatMap(({ type }) => type);
  if (types.includes("string")) return false;
  const literals = schemas.flatMap((schema) => [schema.const, ...((schema.enum ?? []) as Json[])]);
  return (
    types.includes("object") ||
    types.includes("array") ||
    literals.some((literal) => Array.isArray(literal) || isJsonObject(literal)) ||
    schemas.some((schema) => Object.keys(schema).some((keyword) => Object.hasOwn(STRUCTURAL, keyword)))
  );
}

function firstRulesBroken(node: SchemaNode, value: Json, budget: Budget): Violation[] {
  const distinct: Violation[] = [];
  let seen = 0;
  for (const violation of violations({ node, value, budget, depth: 0 })) {
    const { rule, lacks } = violation;
    budget.spend(VIOLATION_COST + rule.length);
    if (!distinct.some((known) => known.rule === rule && known.lacks === lacks)) distinct.push(violation);
    if (distinct.length === NAMED_RULES || ++seen === MOST_VIOLATIONS) break;
  }
  return distinct;
}

function mismatch(path: string, broken: Violation[]): Finding {
  const rules = joinTexts(broken.map(ruleName), text(", ", "、"));
  const places = joinTexts(
    broken.map((violation) => {
      const [at, rule] = [placeIn(path, violation), ruleName(violation)];
      return text(`${at} breaks ${rule.en}`, `${at} 违反了 ${rule.zh}`);
    }),
    text("; ", "；"),
  );
  return notMet({
    code: "schema_mismatch",
    missing: text(`${path} breaks the schema at ${rules.en}`, `${path} 违反了 schema 中的 ${rules.zh}`),
    next: text(`Correct the value and check again: ${places.en}.`, `请修正后重新检查：${places.zh}。`),
    expected: rules.en,
    actual: broken[0]?.value,
  });
}

function ruleName({ rule, lacks }: Violation): Text {
  const place = cut(rule, 120);
  if (lacks === undefined) return text(place, place);
  return text(`${place} (no "${cut(lacks, 40)}")`, `${place}（缺少 "${cut(lacks, 40)}"）`);
}

/** The path holds keys from the evidence, so it may go in `next` but not in `missing`, which is stored. */
function placeIn(path: string, { steps }: Violation): string {
  const tail = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${cut(step, 40)}`));
  return cut(`${path}${tail.join("")}`, 120);
}
