import { countIs } from "../meaning/amounts.ts";
import { type Bound, boundsOf } from "../meaning/bounds.ts";
import { contains } from "../meaning/content.ts";
import { findWords, on, settled } from "../meaning/keys.ts";
import { none, present } from "../meaning/presence.ts";
import { jobSucceeds } from "../meaning/runs.ts";
import { scopeOf, testsPass } from "../meaning/tests.ts";
import type { Name } from "../syntax/names.ts";
import type { Found } from "../syntax/pattern.ts";
import { isName } from "../syntax/slots.ts";
import { termsOf } from "../words/terms.ts";
import { eachOf, type Rule } from "./rule.ts";

/** Clauses that don't start with their subject. Each is given what the clause before it found, if anything. */
export const STATEMENTS: Rule<Found | undefined>[] = [
  {
    pattern: "offer (BOTH | EITHER)? COLON? $names (PRESENT? IN_EVIDENCE?)",
    mean: (before, found, evidence) =>
      // After a subject, "and contains Install" is said of that subject.
      before?.subjects && !(found.THERE || found.THERE_IS || found.PROVIDE || found.HOLDER)
        ? undefined
        : eachOf(found.names, found, (name) => present(settled(name, evidence), evidence)),
  },
  {
    // "…, at least 2 examples and a license"
    pattern: "A $things",
    mean: (before, { things }, evidence) =>
      before?.subjects || before?.negations
        ? undefined
        : present(settled(things as Name, evidence), evidence),
  },
  {
    pattern: `INTRO? ((offer | MODAL*) NO | WITHOUT | (THERE MODAL? BE? NOT BE? | (ARTICLE? HOLDER PLACE?)? (MODAL | DO)* NOT (THERE_IS | HAVE)))
      (ANY | A)? $names ((MODAL | BE | DO)* (PRESENT | SEEN))? IN_EVIDENCE?`,
    heeds: ["NOT"],
    mean: (_, found, evidence) => {
      const { items = [], isChoice } = found.names ?? {};
      // "No errors and screenshots are attached" may be two clauses, as may "no errors, tests passed".
      if (items.length > 1 && ((found.PRESENT && !isChoice) || items.some((name) => name.isClause)))
        return undefined;
      return eachOf(found.names, found, (name) => none(settled(name, evidence), evidence));
    },
  },
  {
    pattern: "(offer | INTRO? MODAL*) amount POSSESSIVE? $things limit? (given | (MODAL | BE)* SEEN)?",
    mean: (before, found, evidence) => {
      const bounds = boundsOf(withBoundOf(before, found));
      if (found.CONTAIN && before?.subjects) return undefined;
      return bounds && countIs(found.things as Name, bounds, evidence);
    },
  },
  {
    pattern: "INTRO? ALL? amount ALL? $things (MODAL | BE | DO | ALL | BOTH)* RUNS? PASS",
    heeds: ["ALL"],
    mean: (_, found, evidence) => {
      const [scope, min] = [scopeOf(found.things as Name), leastOf(boundsOf(found) ?? [])];
      if (!scope || !min || found.EXACTLY) return undefined;
      return testsPass({ scope, min, noSkips: found.ALL || found.BOTH }, evidence);
    },
  },
  {
    pattern: `INTRO? ALL? ARTICLE? (TEST (NAMED | COLON)? $values | NAMED? $values POSSESSIVE? TEST)
      (MODAL | BE | DO | BOTH)* RUNS? PASS`,
    heeds: ["ALL"],
    mean: (_, found, evidence) =>
      eachOf(found.values, found, ({ form, text, name }) =>
        form === "quote" || form === "code" || (name.isIdentifier && form === "bare")
          ? testsPass({ scope: [], name: text, noSkips: true }, evidence)
          : undefined,
      ),
  },
  {
    pattern: "INTRO? NO ARTICLE? $things (MODAL | BE | DO)* (FAIL | SKIPPED)",
    mean: (_, { things, SKIPPED }, evidence) => {
      const scope = scopeOf(things as Name);
      return scope && testsPass({ scope, noSkips: SKIPPED }, evidence);
    },
  },
  {
    pattern: "INTRO? (ARTICLE? PROGRAM)? MODAL* PASS? $job PASS? ((WITHOUT | WITH NO) ANY? $things)?",
    mean: (_, { job = "", things, PROGRAM, PASS }, evidence) => {
      const isStatement = PROGRAM || PASS || things;
      if (!isStatement || (things && things.terms.join() !== "error")) return undefined;
      return jobSucceeds(termsOf(job).join(), evidence);
    },
  },
  {
    pattern: "INTRO? ARTICLE? EXIT_CODE (MODAL | is)* $number",
    heeds: ["EXIT_CODE"],
    mean: (before, { number }, evidence) => {
      if (before?.subjects || number?.unit) return undefined;
      const key = findWords(["exit_code"], evidence) ??
        findWords(["退出码"], evidence) ?? { path: "exit_code" };
      return on(key, { type: "exit_code", expect: number?.amount });
    },
  },
  {
    pattern: `INTRO? (THERE (MODAL | BE)*)? NO? WORDING? $values ((MODAL | BE | DO)* (NOT BE?)? APPEARS)? IN $subjects PLACE?`,
    heeds: ["NOT"],
    mean: (_, found, evidence) => {
      const [subject, ...others] = found.subjects?.items ?? [];
      if (!subject || others.length > 0 || !(found.APPEARS || found.NO)) return undefined;
      const place = isName(subject) ? settled(subject, evidence) : subject;
      return eachOf(found.values, found, (value) =>
        contains(place, value, { ...found, HAVE: found.NO }, evidence),
      );
    },
  },
];

/** In "at least 3 examples and 2 screenshots", the second number shares the first one's bound. */
function withBoundOf(before: Found | undefined, found: Found): Found {
  const isBare = boundsOf(found)?.[0]?.op === "eq" && !found.EXACTLY && found.number?.amount !== 0;
  if (!isBare || !before?.things || before.negations > 0 || found.THERE || found.THERE_IS) return found;
  const { GTE, GT, LTE, LT } = before;
  return Object.assign(found, { GTE, GT, LTE, LT });
}

/** "9 tests pass" asks for at least nine. */
function leastOf([bound, ...others]: readonly Bound[]): number | undefined {
  if (!bound || others.length > 0 || bound.unit) return undefined;
  const amount = Number(bound.amount);
  return bound.op === "gt" ? amount + 1 : bound.op === "gte" || bound.op === "eq" ? amount : undefined;
}
