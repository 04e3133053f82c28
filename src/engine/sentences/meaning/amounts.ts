import { isJsonObject, type Json } from "../../../lib/json.ts";
import { commandResult } from "../../evidence/command.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { isTestReport } from "../../reports/find.ts";
import type { Name } from "../syntax/names.ts";
import { MILLISECONDS } from "../syntax/numbers.ts";
import { termSet, termsOf } from "../words/terms.ts";
import { type Bound, isZero } from "./bounds.ts";
import { coverageIs, isCoverage } from "./coverage.ts";
import { allOf, type Meaning } from "./draft.ts";
import { findKey, findWords, type Key, keyOf, on } from "./keys.ts";
import { none, present } from "./presence.ts";

/** Things that have a number but no size, so that "cases >= 3" can only be a count. */
const COUNTABLE = termSet("case example test screenshot item entry error warning failed issue step");
const SPELLINGS: Readonly<Record<string, readonly string[]>> = {
  ms: ["ms", "millis", "milliseconds", "毫秒"],
  s: ["s", "sec", "seconds", "秒"],
  min: ["minutes"],
  h: ["hours"],
  percent: ["percent", "pct", "percentage"],
};

/** "At least 3 examples": how many there are. */
export async function countIs(name: Name, bounds: readonly Bound[], evidence: Evidence): Promise<Meaning> {
  if (bounds.some((bound) => bound.unit)) return amountIs(name, bounds, evidence);
  if (isZero(bounds)) return none(name, evidence);
  const key = keyOf(name, evidence);
  const value = key?.value ?? null;
  // The fields of a report or a command's result are not tests or builds.
  if (
    !key ||
    commandResult(value, evidence) ||
    (isJsonObject(value) && (await isTestReport(value, evidence)))
  )
    return undefined;
  const isOne = bounds.every(({ op, amount }) => op === "eq" && amount === 1);
  if (isOne && typeof value === "string" && !/^\s*[\d[{]/.test(value)) return present(name, evidence);
  return allOf(
    bounds.map(({ op, amount }) =>
      op === "gte" && amount > 0
        ? on(key, { type: "count_min", min: amount })
        : on(key, { type: "compare", of: "count", op, value: amount }),
    ),
  );
}

/** "p95 is under 200 ms": how much it is. */
export async function amountIs(name: Name, bounds: readonly Bound[], evidence: Evidence): Promise<Meaning> {
  const meanings: Meaning[] = [];
  for (const bound of bounds) {
    if (isCoverage(name)) meanings.push(await coverageIs(name, bound, evidence));
    else
      meanings.push(bound.unit ? measured(name, bound, bound.unit, evidence) : plain(name, bound, evidence));
  }
  return allOf(meanings);
}

function plain(name: Name, { op, amount, digits }: Bound, evidence: Evidence): Meaning {
  const key = keyOf(name, evidence);
  // As numbers 1.9 is more than 1.10, and as versions it is less.
  const isVersion =
    name.terms.includes("version") || (typeof key?.value === "string" && /\.\d+0$/.test(digits));
  if (!key || (isVersion && (digits.includes(".") || String(key.value).includes(".")))) return undefined;
  const isList =
    Array.isArray(key.value) && (COUNTABLE.has(name.terms.at(-1) ?? "") || !key.value.some(holdsFigure));
  return on(key, { type: "compare", op, value: amount, of: isList ? "count" : undefined });
}

/** "Latencies are under 200" is about the figures in such a list, and not about its length. */
function holdsFigure(entry: Json): boolean {
  return (isJsonObject(entry) ? Object.values(entry) : [entry]).some(
    (value) => typeof value !== "boolean" && (typeof value !== "string" || /^\W{0,2}\d/.test(value)),
  );
}

/** A unit demands something, so the key must say which it is in: `p95_ms`. */
function measured(name: Name, { op, amount }: Bound, unit: string, evidence: Evidence): Meaning {
  const own = findKey(name, evidence);
  const key = own && rate(unit, own) ? own : (keyIn(name, unit, evidence) ?? own);
  const factor = key && rate(unit, key);
  if (key && factor) {
    const value = factor === 1 ? amount : Number((Number(amount) * factor).toPrecision(15));
    return on(key, { type: "compare", op, value });
  }
  if (!name.isNoun && !own) return undefined;
  const path = rate(unit, { path: name.text }) ? name.text : `${own?.path ?? name.text}_${unit}`;
  return on({ path }, { type: "compare", op, value: Number(amount) * (rate(unit, { path }) ?? 1) });
}

function keyIn(name: Name, unit: string, evidence: Evidence): Key | undefined {
  const units = MILLISECONDS.has(unit) ? [unit, ...MILLISECONDS.keys()] : [unit];
  for (const spelling of units.flatMap((each) => SPELLINGS[each] ?? [each])) {
    const key = findWords([...name.pieces, spelling], evidence);
    if (key && rate(unit, key)) return key;
  }
  return undefined;
}

/** What to multiply by to go from a unit to the one that a key ends in. */
function rate(unit: string, { path }: Key): number | undefined {
  const own = termsOf(path).at(-1) ?? "";
  if (own === unit || (own === "score" && unit === "point")) return 1;
  const [from, to] = [MILLISECONDS.get(unit), MILLISECONDS.get(own)];
  // `latency_min` is more likely a minimum than minutes.
  return from && to && !/min$/i.test(path) ? from / to : undefined;
}
