import { isJsonObject, type Json } from "../../lib/json.ts";
import { type Text, text } from "../../lib/text.ts";
import { isNumber } from "../evidence/equality.ts";

/** What a keyword's value must look like. */
export interface KeywordSpec {
  accepts(value: Json): boolean;
  /** Completes the error message "… must be". */
  name: Text;
  /** "one" if the value is a subschema, and "many" if it is a list or an object of subschemas. */
  holds?: "one" | "many";
}

const TYPES = ["null", "boolean", "object", "array", "number", "integer", "string"];

const isString = (value: Json): boolean => typeof value === "string";
const isType = (value: Json): boolean => TYPES.includes(value as string);
const isNames = (value: Json): boolean => Array.isArray(value) && value.every(isString);

export function isInteger(value: Json): boolean {
  return typeof value === "bigint" || Number.isInteger(value);
}

const form = (en: string, zh: string, accepts: KeywordSpec["accepts"]): KeywordSpec => ({
  name: text(en, zh),
  accepts,
});

const anything = form("any value", "任意值", () => true);
const string = form("a string", "字符串", isString);
const flag = form("true or false", " true 或 false", (value) => typeof value === "boolean");
const number = form("a number", "数字", isNumber);
const count = form(
  "a whole number, 0 or more",
  "非负整数",
  (value) => isInteger(value) && Number(value) >= 0,
);
const list = form("a list", "数组", Array.isArray);
const object = form("an object", "对象", isJsonObject);

export const SCHEMA: KeywordSpec = {
  ...form(
    "a schema: an object, true or false",
    " schema（对象、true 或 false）",
    (value) => isJsonObject(value) || flag.accepts(value),
  ),
  holds: "one",
};
const schemaMap: KeywordSpec = { ...object, holds: "many" };
const schemaList: KeywordSpec = {
  ...form(
    "a list of one or more schemas",
    "至少含一个 schema 的数组",
    (value) => Array.isArray(value) && value.length > 0,
  ),
  holds: "many",
};

/** Keywords that name or describe, and that no value can break. */
const ANNOTATIONS = {
  $schema: form(
    "the address of a draft at json-schema.org",
    " json-schema.org 上某个草案的地址",
    (value) => typeof value === "string" && /^https?:\/\/json-schema\.org\//.test(value),
  ),
  $id: string,
  $anchor: string,
  $comment: string,
  $defs: schemaMap,
  definitions: schemaMap,
  title: string,
  description: string,
  default: anything,
  examples: list,
  deprecated: flag,
  readOnly: flag,
  writeOnly: flag,
  format: string,
  contentEncoding: string,
  contentMediaType: string,
  contentSchema: SCHEMA,
};

/** Keywords whose subschemas apply to the value itself, rather than to a part of it. */
export const IN_PLACE = {
  $ref: string,
  allOf: schemaList,
  anyOf: schemaList,
  oneOf: schemaList,
  not: SCHEMA,
  if: SCHEMA,
  // biome-ignore lint/suspicious/noThenProperty: the keyword's name
  then: SCHEMA,
  else: SCHEMA,
  dependentSchemas: schemaMap,
};

/** Keywords that only a list or an object can break. */
export const STRUCTURAL = {
  prefixItems: schemaList,
  items: SCHEMA,
  contains: SCHEMA,
  minContains: count,
  maxContains: count,
  minItems: count,
  maxItems: count,
  uniqueItems: flag,
  unevaluatedItems: SCHEMA,
  required: form("a list of names", "名称数组", isNames),
  dependentRequired: form(
    "an object of lists of names",
    "值为名称数组的对象",
    (value) => isJsonObject(value) && Object.values(value).every(isNames),
  ),
  properties: schemaMap,
  patternProperties: schemaMap,
  additionalProperties: SCHEMA,
  propertyNames: SCHEMA,
  minProperties: count,
  maxProperties: count,
  unevaluatedProperties: SCHEMA,
};

const OTHER_ASSERTIONS = {
  type: form(`one or a list of: ${TYPES.join(", ")}`, `以下之一或其数组：${TYPES.join("、")}`, (value) =>
    Array.isArray(value) ? value.length > 0 && value.every(isType) : isType(value),
  ),
  const: anything,
  enum: list,
  minimum: number,
  maximum: number,
  exclusiveMinimum: number,
  exclusiveMaximum: number,
  multipleOf: form("a number above 0", "正数", (value) => isNumber(value) && value > 0),
  minLength: count,
  maxLength: count,
  pattern: string,
};

/** JSON Schema 2020-12, less what needs other documents: `$dynamicRef`, `$dynamicAnchor`, `$vocabulary`. */
export const KEYWORDS: ReadonlyMap<string, KeywordSpec> = new Map(
  Object.entries({ ...OTHER_ASSERTIONS, ...STRUCTURAL, ...IN_PLACE, ...ANNOTATIONS }),
);

export function isAnnotation(keyword: string): boolean {
  return Object.hasOwn(ANNOTATIONS, keyword);
}

/** Keywords of other drafts and dialects, with what to write here. */
export const REPLACEMENTS: ReadonlyMap<string, string> = new Map([
  ["$dynamicRef", "$ref"],
  ["$recursiveRef", "$ref"],
  ["$dynamicAnchor", "$anchor"],
  ["$recursiveAnchor", "$anchor"],
  ["additionalItems", "items"],
  ["dependencies", "dependentRequired"],
  ["nullable", "type"],
]);
