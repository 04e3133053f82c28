import { toNumber } from "../../../lib/fields.ts";
import type { Json } from "../../../lib/json.ts";
import { setOf } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Name } from "../syntax/names.ts";
import type { Quantity } from "../syntax/numbers.ts";
import type { Value } from "../syntax/values.ts";
import { isPhrase } from "../words/letters.ts";
import { amountIs, countIs } from "./amounts.ts";
import type { Op } from "./bounds.ts";
import { isCoverage } from "./coverage.ts";
import { type Meaning, negated } from "./draft.ts";
import { checkOnKey, findKey, type Key, keyOf } from "./keys.ts";

interface Equality {
  isNegated: boolean;
  /** Said with "equals" or "=". A plain "is" may only be describing: "the changelog is tidy". */
  isExplicit: boolean;
}

/** Names of things whose value is one word. */
const LABELS = setOf(
  `status result env environment mode level version name type conclusion branch license region language lang
  locale format verdict outcome stage role owner author method currency tag channel priority severity id answer`,
);
/** Values that don't read as nouns: USD, Not Found, 已关闭. */
const LABEL_VALUE = /^(?:[A-Z]{2,}|Not? [A-Z][a-z]+|[已未待不][\u4E00-\u9FFF]{1,3})$/;
const CONSTANTS: Partial<Record<string, Json>> = { TRUE: true, FALSE: false, NULL: null };

export function equals(name: Name, value: Value, how: Equality, evidence: Evidence): Meaning {
  if (value.quantity) return equalsNumber(name, value.quantity, how.isNegated, evidence);
  const key = keyOf(name, evidence);
  if (!key || value.form === "regex") return undefined;
  const is = (expected: Json): Meaning =>
    checkOnKey(key, { type: "json_path", equals: expected, ...negated(how.isNegated) });
  const literal = value.form === "code" ? evidence.open(value.text) : value.text;
  if (typeof literal === "object") return is(literal);
  // A list or an object differs from every word, whatever it says inside.
  if (how.isNegated && typeof key.value === "object" && key.value !== null && value.role !== "NULL")
    return undefined;
  const constant = CONSTANTS[value.role ?? ""];
  if (constant !== undefined) return is(inCaseOf(key.value, constant));
  if (value.form === "quote" || value.form === "url") return is(value.text);
  if (mayBeKey(value, key, evidence)) {
    const isComparison = how.isExplicit || value.name.isIdentifier;
    return isComparison ? comparesWith(name, how.isNegated ? "ne" : "eq", value.name, evidence) : undefined;
  }
  if (value.form === "code") return is(value.text);
  if (!isValueWord(name, key, value, how)) return undefined;
  return is(how.isNegated ? inCaseOf(key.value, value.text) : value.text);
}

/** `actual`, if it differs from `expected` only in case, so that "is not error" is not met by "ERROR". */
function inCaseOf(actual: Json | undefined, expected: Json): Json {
  return typeof actual === "string" && actual.toLowerCase() === String(expected).toLowerCase()
    ? actual
    : expected;
}

function mayBeKey(value: Value, key: Key, evidence: Evidence): boolean {
  if (value.role === "STATE" || /^v?\d/.test(value.text) || toNumber(value.text) !== undefined) return false;
  if (typeof key.value === "number" || typeof key.value === "bigint") return true;
  return key.value !== value.text && findKey(value.name, evidence) !== undefined;
}

/** Whether an unquoted word is a value ("status is ok") and not an opinion ("log is tidy"). */
function isValueWord(
  name: Name,
  key: Key,
  { role, text, name: words }: Value,
  { isNegated, isExplicit }: Equality,
): boolean {
  const isLabel = LABELS.has(name.terms.at(-1) ?? "");
  if (role === "STATE")
    return isExplicit || isLabel || (!isNegated && (name.isIdentifier || /^ok$/i.test(text)));
  if (isLabel && !isNegated && role !== "PROSE" && LABEL_VALUE.test(text)) return true;
  if (role === "PROSE" || !(words.isNoun || /^\d/.test(text))) return false;
  if (isNegated && isPhrase(text)) return false;
  if (isExplicit || /[\d_@]/.test(text)) return true;
  if (isNegated) return isLabel && /^[A-Z]/.test(text);
  const holdsWord =
    name.isIdentifier && typeof key.value === "string" && /^[^\s\d_.,:;/]{1,30}$/.test(key.value);
  return (isLabel || holdsWord) && !/(?:ed|able|ible)$/.test(text);
}

function equalsNumber(name: Name, number: Quantity, isNegated: boolean, evidence: Evidence): Meaning {
  const key = keyOf(name, evidence);
  const bounds = [{ ...number, op: isNegated ? "ne" : "eq" } as const];
  const isText = typeof key?.value === "string";
  if (isCoverage(name)) return amountIs(name, bounds, evidence);
  if (number.unit && (isNegated || !isText || toNumber(key.value) !== undefined))
    return amountIs(name, bounds, evidence);
  if (!key) return undefined;
  if (Array.isArray(key.value) && number.amount === 0) return countIs(name, bounds, evidence);
  if (isNegated && !isText) return checkOnKey(key, { type: "compare", op: "ne", value: number.amount });
  const typed = number.unit || key.value === number.text ? number.text : number.digits;
  return checkOnKey(key, {
    type: "json_path",
    equals: isText ? typed : number.amount,
    ...negated(isNegated),
  });
}

/** "exported equals source.rows", "after_ms is less than before_ms". */
export function comparesWith(name: Name, op: Op, other: Name, evidence: Evidence, of?: "count"): Meaning {
  const [key, second] = [
    keyOf(name, evidence),
    other.isIdentifier ? keyOf(other, evidence) : findKey(other, evidence),
  ];
  if (!key || !second) return undefined;
  const rivals = key.rivals ?? second.rivals;
  const part = checkOnKey({ ...key, rivals }, { type: "compare", op, other: second.path, of });
  return { ...part, isGuess: part.isGuess || second.value === undefined };
}
