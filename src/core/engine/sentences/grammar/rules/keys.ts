import { amountIs, countIs } from "../../meaning/amounts.ts";
import { asTarget, boundsOf, isZero, opOf } from "../../meaning/bounds.ts";
import { isCoverage } from "../../meaning/coverage.ts";
import { comparesWith, equals } from "../../meaning/equality.ts";
import { findKey } from "../../meaning/keys.ts";
import { holds, lacks } from "../../meaning/parts.ts";
import { empty, isDocument, none, present } from "../../meaning/presence.ts";
import { isRun } from "../../meaning/runs.ts";
import type { Found } from "../../syntax/match.ts";
import type { Name } from "../../syntax/names.ts";
import { eachOf, isChoice, ofNames } from "../rule.ts";

/** What can be said of a key's value. */
export const KEY_RULES = ofNames([
  {
    // is attached; does not exist
    pattern: "(PRESENT | MADE) IN_EVIDENCE? | IN_EVIDENCE",
    heeds: ["NOT"],
    mean: (name, { NOT, MADE }, evidence) => {
      if (MADE && !isDocument(name)) return undefined;
      return NOT ? none(name, evidence) : present(name, evidence);
    },
  },
  {
    pattern: "REQUIRED | FILLED",
    // `false` is present, but a flag that is false is not "set".
    mean: (name, { FILLED }, evidence) =>
      FILLED && findKey(name, evidence)?.value === false ? undefined : present(name, evidence),
  },
  {
    pattern: "EMPTY | ABSENT",
    heeds: ["NOT"],
    mean: (name, { NOT, EMPTY }, evidence) => {
      if (NOT) return present(name, evidence);
      return EMPTY ? empty(name, evidence) : none(name, evidence);
    },
  },
  {
    pattern: "NOTHING | NONZERO",
    mean: (name, { NOTHING }, evidence) => {
      if (!NOTHING) return amountIs(name, [{ op: "ne", amount: 0, digits: "0", text: "0" }], evidence);
      return typeof findKey(name, evidence)?.value === "string" ? undefined : empty(name, evidence);
    },
  },
  {
    // is "ok" or "done"; != 0
    pattern: "(EQUALS | DIFFERS)? (EXACTLY | EITHER COLON?)? $values",
    heeds: ["NOT"],
    mean: (name, found, evidence) => {
      const how = { isExplicit: Boolean(found.EQUALS || found.DIFFERS), isNegated: found.negations > 0 };
      const isSeveralAtOnce =
        !how.isNegated && found.values?.items.length !== 1 && !isChoice(found.values, found);
      // In "状态：未完成" the value starts straight after the colon.
      const hasVerb = how.isExplicit || found.BE || found.IS || (found.COLON && !found.MODAL && !found.NOT);
      if (isSeveralAtOnce || !hasVerb) return undefined;
      return eachOf(found.values, found, (value) => equals(name, value, how, evidence));
    },
  },
  {
    // is under 200 ms; has 3 to 5 entries
    pattern: "(EQUALS | OF | CONTAIN | PROVIDE | HAVE (A? (COUNT | LENGTH) OF?)?)? amount (ITEMS limit?)?",
    heeds: ["NOT", "COUNT", "LENGTH"],
    mean: (name, found, evidence) => {
      const bounds = boundsOf(found);
      // Only a list or an object has a length here: counting the string "12" would give 12, not 2.
      if (!bounds || (found.LENGTH && typeof (findKey(name, evidence)?.value ?? []) !== "object"))
        return undefined;
      if (found.COUNT || found.LENGTH || found.CLASSIFIER || found.ITEMS)
        return countIs(name, bounds, evidence);
      if (isCoverage(name) && !found.BE && !found.IS)
        return amountIs(name, asTarget(bounds, found), evidence);
      const isEquality = bounds.some(({ op }) => op === "eq" || op === "ne");
      return isEquality ? undefined : amountIs(name, bounds, evidence);
    },
  },
  {
    // is less than baseline_ms
    pattern: "(comparator | EQUALS | MATCH) (ARTICLE? COUNT OF)? $name (POSSESSIVE? COUNT)?",
    heeds: ["NOT", "COUNT"],
    mean: (name, found, evidence) => {
      const op = opOf(found);
      return op && comparesWith(name, op, found.name as Name, evidence, found.COUNT && "count");
    },
  },
  {
    // has a total; reports no errors
    pattern: "(has NO? | RUNS? (NO | WITHOUT) | RUNS WITH NO | THERE helpers NO) ANY? $names SEEN?",
    heeds: ["NOT", "TASK"],
    mean: (owner, found, evidence) =>
      eachOf(found.names, found, (part) => {
        if (!isPartOf(part, found)) return undefined;
        return found.negations > 0
          ? lacks(owner, part, found, evidence)
          : holds(owner, part, present, evidence);
      }),
  },
  {
    // has no entries
    pattern: "has NO ITEMS",
    mean: (name, _, evidence) =>
      Array.isArray(findKey(name, evidence)?.value) ? none(name, evidence) : undefined,
  },
  {
    // has at least 3 sections; with 0 warnings
    pattern: "(RUNS? has)? amount $things limit?",
    heeds: ["NOT"],
    mean: (owner, found, evidence) => {
      const [bounds, part] = [boundsOf(found), found.things as Name];
      if (!bounds || !isPartOf(part, found)) return undefined;
      if (isCoverage(part) && isRun(owner)) return amountIs(part, asTarget(bounds, found), evidence);
      if (isZero(bounds)) return lacks(owner, part, found, evidence);
      return holds(owner, part, (name) => countIs(name, bounds, evidence), evidence);
    },
  },
]);

/**
 * Whether `part` belongs to the subject: "failed" does in "tests pass, 0 failed", but "errors" doesn't in
 * "tests pass and no errors".
 */
function isPartOf(part: Name, found: Found): boolean {
  if (found.HAVE || found.CONTAIN || found.REPORTS || found.WITH || found.WITHOUT) return true;
  if (found.isInherited) return /^(?:failed|skipped)$/.test(part.terms.join());
  return !found.THERE && (found.NO === true || found.COLON === true || found.number?.amount === 0);
}
