import { isJsonObject, type Json, type JsonObject } from "../../../lib/json.ts";
import { setOf, text } from "../../../lib/text.ts";
import { commandResult } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { holdsReport } from "../../inventory/inventory.ts";
import type { Name } from "../syntax/names.ts";
import { MILLISECONDS } from "../syntax/numbers.ts";
import { termsOf } from "../words/terms.ts";
import { type Bound, isZero, type Op } from "./bounds.ts";
import { coverageIs, isCoverage } from "./coverage.ts";
import { allOf, blocked, type Meaning, type Part } from "./draft.ts";
import { checkOnKey, findKey, findWords, type Key, keyOf } from "./keys.ts";
import { none, present } from "./presence.ts";
import { reportsFor } from "./test-reports.ts";
import { scopeOf, testsPass } from "./tests.ts";

/** Things that have a number but no size, so that "cases >= 3" can only be a count. */
const COUNTABLE = setOf(
  `case example test screenshot item entry error warning failed issue step file todo bug finding vulnerability
  dependency commit comment`,
);
/** Things whose number is a version. */
const VERSIONED = setOf("python node java ruby php rust");
const SPELLINGS: Readonly<Record<string, readonly string[]>> = {
  ms: ["ms", "millis", "milliseconds", "毫秒"],
  s: ["s", "sec", "seconds", "秒"],
  min: ["minutes"],
  h: ["hours"],
  percent: ["percent", "pct", "percentage"],
};

/** "At least 3 examples": how many there are. */
export function countIs(name: Name, bounds: readonly Bound[], evidence: Evidence): Meaning {
  if (bounds.some((bound) => bound.unit)) return amountIs(name, bounds, evidence);
  if (isZero(bounds)) return none(name, evidence);
  const run = enoughTests(name, bounds, evidence);
  if (run) return run;
  const key = keyOf(name, evidence);
  const value = key?.value ?? null;
  // The fields of a report or a command's result are not tests or builds.
  if (
    !key ||
    commandResult(value, evidence) ||
    (isJsonObject(value) && holdsReport("tests", value, evidence))
  )
    return undefined;
  const isOne = bounds.every(({ op, amount }) => op === "eq" && amount === 1);
  if (isOne && typeof value === "string" && !/^\s*[\d[{]/.test(value)) return present(name, evidence);
  return allOf(bounds.map((bound) => counted(key, bound, evidence)));
}

/** "At least 4 tests" counts a report's tests, unless a key of that name holds a list or a number. */
function enoughTests(name: Name, [bound, ...others]: readonly Bound[], evidence: Evidence): Meaning {
  const scope = scopeOf(name);
  if (!scope || !bound || others.length > 0 || (bound.op !== "gte" && bound.op !== "gt")) return undefined;
  const [key, reports] = [findKey(name, evidence), reportsFor(scope, evidence)];
  const isOfReports = reports.some(
    ({ path, reports }) => reports.includes("tests") && (key?.path ?? path) === path,
  );
  const min = Number(bound.amount) + (bound.op === "gt" ? 1 : 0);
  return isOfReports && min > 0 ? testsPass({ scope, min }, evidence) : undefined;
}

function counted(key: Key, { op, amount }: Bound, evidence: Evidence): Part {
  const isLeast = op === "gte" && amount > 0;
  const part = checkOnKey(
    key,
    isLeast ? { type: "count_min", min: amount } : { type: "compare", of: "count", op, value: amount },
  );
  const holder = evidence.open(key.value ?? null);
  if (!isJsonObject(holder)) return part;
  // Counting an object counts its keys, which would be wrong for `{"total": 7}` or `{"high": 10, "low": 30}`.
  const statesTotal = Object.hasOwn(holder, "count") || Object.hasOwn(holder, "total");
  const isTally = statesTotal || ((op === "lt" || op === "lte") && evidence.once(holdsCounts, holder));
  if (!isTally) return part;
  return blocked(part, {
    code: "wrong_type",
    missing: text(`${key.path} is an object with counts of its own`, `${key.path} 是自带计数的对象`),
    next: text(
      `Name the field that holds the count, or send ${key.path} as a list or a number.`,
      `请写明表示数量的字段，或把 ${key.path} 作为数组或数字提供。`,
    ),
  });
}

function holdsCounts(holder: JsonObject): boolean {
  return Object.values(holder).some((value) => typeof value === "number" || Array.isArray(value));
}

/** "p95 is under 200 ms": how much it is. */
export function amountIs(name: Name, bounds: readonly Bound[], evidence: Evidence): Meaning {
  const meanings: Meaning[] = [];
  for (const bound of bounds) {
    if (isCoverage(name)) meanings.push(coverageIs(name, bound, evidence));
    else
      meanings.push(bound.unit ? measured(name, bound, bound.unit, evidence) : plain(name, bound, evidence));
  }
  return allOf(meanings);
}

function plain(name: Name, { op, amount, digits }: Bound, evidence: Evidence): Meaning {
  const key = keyOf(name, evidence);
  // As numbers 1.9 is more than 1.10, and as versions it is less.
  const isVersion =
    name.terms.includes("version") ||
    VERSIONED.has(name.terms.join()) ||
    (typeof key?.value === "string" && /\.\d+0$/.test(digits));
  if (!key || (isVersion && (digits.includes(".") || String(key.value).includes(".")))) return undefined;
  const isCount = Array.isArray(key.value) && isAboutLength(name, op, key.value, evidence);
  return checkOnKey(key, { type: "compare", op, value: amount, of: isCount ? "count" : undefined });
}

/**
 * Whether a bound applies to a list's length. "Latencies are under 200" is about its items, so `[]` can't
 * meet it.
 */
function isAboutLength(name: Name, op: Op, list: Json[], evidence: Evidence): boolean {
  if (COUNTABLE.has(name.terms.at(-1) ?? "")) return true;
  return list.length > 0 ? !evidence.once(holdsFigures, list) : op === "gt" || op === "gte";
}

function holdsFigures(list: Json[]): boolean {
  const isFigure = (value: Json): boolean =>
    typeof value === "string" ? /^\W{0,2}\d/.test(value) : typeof value !== "boolean";
  return list.some((entry) => (isJsonObject(entry) ? Object.values(entry).some(isFigure) : isFigure(entry)));
}

/** A bound with a unit needs a key that names a unit, such as `p95_ms`. Units of time are converted. */
function measured(name: Name, { op, amount }: Bound, unit: string, evidence: Evidence): Meaning {
  const own = findKey(name, evidence);
  const key = own && unitFactor(unit, own) ? own : (keyIn(name, unit, evidence) ?? own);
  const factor = key && unitFactor(unit, key);
  if (key && factor) {
    const value = factor === 1 ? amount : Number((Number(amount) * factor).toPrecision(15));
    return checkOnKey(key, { type: "compare", op, value });
  }
  if (!name.isNoun && !own) return undefined;
  const path = unitFactor(unit, { path: name.text }) ? name.text : `${own?.path ?? name.text}_${unit}`;
  const part = checkOnKey(
    { path },
    { type: "compare", op, value: Number(amount) * (unitFactor(unit, { path }) ?? 1) },
  );
  if (!own) return part;
  return blocked(part, {
    code: "key_missing",
    missing: text(
      `${path} is not there, and the key ${own.path} does not name that unit`,
      `没有找到 ${path}，而键名 ${own.path} 没有写明该单位`,
    ),
    next: text(
      `Send the figure in ${unit} as a plain number, under the key "${path}".`,
      `请以 ${unit} 为单位，用键 "${path}" 提供纯数字。`,
    ),
  });
}

function keyIn(name: Name, unit: string, evidence: Evidence): Key | undefined {
  const units = MILLISECONDS.has(unit) ? [unit, ...MILLISECONDS.keys()] : [unit];
  for (const spelling of units.flatMap((each) => SPELLINGS[each] ?? [each])) {
    const key = findWords([...name.pieces, spelling], evidence);
    if (key && unitFactor(unit, key)) return key;
  }
  return undefined;
}

/** The factor that converts `unit` to the unit at the end of the key's name, if it can be converted. */
function unitFactor(unit: string, { path }: Key): number | undefined {
  const own = termsOf(path).at(-1) ?? "";
  if (own === unit || (own === "score" && unit === "point")) return 1;
  const [from, to] = [MILLISECONDS.get(unit), MILLISECONDS.get(own)];
  // `latency_min` is more likely a minimum than minutes.
  return from && to && !/min$/i.test(path) ? from / to : undefined;
}
