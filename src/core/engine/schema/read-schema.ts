import { isJsonObject, type Json } from "../../lib/json.ts";
import { nearest } from "../../lib/nearest.ts";
import { cut, type Text, text } from "../../lib/text.ts";
import type { Budget } from "../budget.ts";
import { fromJavaScript } from "../patterns/dialects.ts";
import { patternFlaw } from "../patterns/pattern.ts";
import { isAnnotation, KEYWORDS, type KeywordSpec, REPLACEMENTS, SCHEMA } from "./keywords.ts";
import { MalformedSchema, placeOf, type SchemaNode } from "./node.ts";
import { DEFAULT_BASE, References } from "./references.ts";

const NODE_COST = 300;

interface Reading {
  references: References;
  budget: Budget;
}

/** Throws `MalformedSchema`, even for an unknown keyword, since ignoring one could be a false pass. */
export function readSchema(source: Json, budget: Budget): SchemaNode {
  const references = new References(budget);
  const root = readNode(source, "#", DEFAULT_BASE, { references, budget });
  references.link();
  return root;
}

/** What is wrong with a schema, worded to follow the field's name. */
export function schemaFlaw(source: Json, budget: Budget): Text | undefined {
  try {
    const { isFalse, keywords } = readSchema(source, budget);
    return isFalse || !Object.keys(keywords).every(isAnnotation) ? undefined : ASSERTS_NOTHING;
  } catch (error) {
    if (error instanceof MalformedSchema) return error.problem;
    throw error;
  }
}

const ASSERTS_NOTHING = text(
  'has no rule that a value could break ("format" is not asserted). Add one, such as "type" or "required".',
  '没有任何可能被违反的规则（不校验 "format"）。请加入 "type"、"required" 等规则。',
);

function readNode(source: Json, place: string, parentBase: string, reading: Reading): SchemaNode {
  reading.budget.spend(NODE_COST);
  if (!SCHEMA.accepts(source)) throw wrongForm(place, SCHEMA);
  const keywords = isJsonObject(source) ? source : {};
  const node: SchemaNode = { place, keywords, isFalse: source === false, one: new Map(), many: new Map() };
  const entries = Object.entries(keywords);
  for (const [keyword, value] of entries) requireValid(keyword, value, place, reading.budget);
  const base = reading.references.add(node, parentBase);
  for (const [keyword, value] of entries) {
    const { holds } = KEYWORDS.get(keyword) as KeywordSpec;
    const at = placeOf(place, keyword);
    if (holds === "one") node.one.set(keyword, readNode(value, at, base, reading));
    if (holds !== "many") continue;
    const parts = Object.entries(value as Record<string, Json>);
    node.many.set(
      keyword,
      new Map(parts.map(([name, part]) => [name, readNode(part, placeOf(at, name), base, reading)])),
    );
  }
  return node;
}

function requireValid(keyword: string, value: Json, place: string, budget: Budget): void {
  const form = KEYWORDS.get(keyword);
  if (!form) throw unknownKeyword(keyword, place);
  if (!form.accepts(value)) throw wrongForm(placeOf(place, keyword), form);
  for (const source of patternsOf(keyword, value)) {
    const flaw = patternFlaw(fromJavaScript(source), budget);
    if (flaw) throw malformedAt(placeOf(place, keyword), flaw);
  }
}

function patternsOf(keyword: string, value: Json): string[] {
  if (keyword === "pattern") return [value as string];
  return keyword === "patternProperties" ? Object.keys(value as object) : [];
}

function wrongForm(place: string, { name }: KeywordSpec): MalformedSchema {
  return malformedAt(place, text(`must be ${name.en}.`, `必须是${name.zh}。`));
}

function malformedAt(place: string, problem: Text): MalformedSchema {
  const at = cut(place, 120);
  return new MalformedSchema(text(`is malformed: ${at} ${problem.en}`, `写法有误：${at} ${problem.zh}`));
}

function unknownKeyword(keyword: string, place: string): MalformedSchema {
  const [name, at] = [cut(keyword, 60), cut(place, 120)];
  const near = REPLACEMENTS.get(keyword) ?? nearest(keyword, [...KEYWORDS.keys()])?.name;
  return new MalformedSchema(
    text(
      `has "${name}" at ${at}, which is not a keyword here${near ? `; the nearest is "${near}"` : ""}.`,
      `在 ${at} 处有不支持的关键字 "${name}"${near ? `，最接近的是 "${near}"` : ""}。`,
    ),
  );
}
