import { amountIs, countIs } from "../../meaning/amounts.ts";
import { asTarget, type Bound, boundsOf } from "../../meaning/bounds.ts";
import { contains } from "../../meaning/content.ts";
import { isCoverage } from "../../meaning/coverage.ts";
import { comparesWith } from "../../meaning/equality.ts";
import { checkOnKey, findWords, resolveName } from "../../meaning/keys.ts";
import { namedTestPasses } from "../../meaning/named-test.ts";
import { onPage, settledSubject } from "../../meaning/pages.ts";
import { withSharedWords } from "../../meaning/parts.ts";
import { isDocument, isUnwanted, none, present } from "../../meaning/presence.ts";
import { isRun, jobSucceeds, passes, reportPasses } from "../../meaning/runs.ts";
import { scopeOf, testsPass } from "../../meaning/tests.ts";
import type { Found } from "../../syntax/match.ts";
import type { Name } from "../../syntax/names.ts";
import { termsOf } from "../../words/terms.ts";
import { eachOf, type Rule } from "../rule.ts";
import { hasHeader } from "./pages.ts";

/** Clauses that don't start with their subject. `mean` gets the previous clause's match, if any. */
export const STATEMENTS: Rule<Found | undefined>[] = [
  {
    // must include a changelog and a license
    pattern: `offer (BOTH | EITHER)? COLON? (A? FILLED)? $names PRESENT? IN_EVIDENCE?
      | A FILLED $names helpers (PRESENT | REQUIRED)`,
    mean: (before, found, evidence) =>
      continuesSubject(before, found)
        ? undefined
        : eachOf(found.names, found, (name) => present(resolveName(name, evidence), evidence)),
  },
  {
    // …, at least 2 examples and a license
    pattern: "A $things",
    mean: (before, { things }, evidence) =>
      before?.subjects || before?.negations
        ? undefined
        : present(resolveName(things as Name, evidence), evidence),
  },
  {
    // no errors or warnings are reported
    pattern: `((offer | MODAL*) NO THERE_IS? | helpers WITHOUT | denial | NOT ANY) (ANY | A)? $names
      (helpers (PRESENT | SEEN))? IN_EVIDENCE?`,
    heeds: ["NOT"],
    mean: (before, found, evidence) => {
      const { items = [], isChoice } = found.names ?? {};
      // "No errors and a changelog is present" is two clauses.
      const mayBeClauses = items.length > 1 && found.PRESENT && !isChoice;
      if (mayBeClauses || continuesSubject(before, found)) return undefined;
      const names = { items: withSharedWords(items, evidence), isChoice: false };
      return eachOf(names, found, (name) => none(resolveName(name, evidence), evidence));
    },
  },
  {
    // there are at least 3 examples
    pattern: `(offer | denial | holder? MODAL* ACHIEVE | MODAL* NOT?) amount (POSSESSIVE | ITEMS OF ARTICLE?)? $things limit?
      (helpers (PRESENT | REQUIRED | SEEN | MADE))? IN_EVIDENCE?`,
    heeds: ["NOT"],
    mean: (before, found, evidence) => {
      const [bounded, things] = [withBoundOf(before, found), found.things as Name];
      const bounds = bounded && boundsOf(bounded);
      if (continuesSubject(before, found) || (found.MADE && !isDocument(things))) return undefined;
      return bounds && countIs(things, isCoverage(things) ? asTarget(bounds, found) : bounds, evidence);
    },
  },
  {
    // minimum coverage is 80%
    pattern: "GTE $things (MODAL | is)* $number",
    mean: (_, found, evidence) => {
      const [bounds, things] = [boundsOf(found), found.things as Name];
      return bounds && isCoverage(things) ? amountIs(things, bounds, evidence) : undefined;
    },
  },
  {
    // all 9 tests pass; at least 5 passing tests
    pattern: `ALL? (amount | $everyOne) ALL? $things (MODAL | BE | DO | ALL | BOTH)* succeeds
      | offer? (amount PASS POSSESSIVE? | comparator? PASS amount) $things`,
    heeds: ["ALL"],
    mean: (_, found, evidence) => {
      const [scope, min] = [scopeOf(found.things as Name), found.everyOne ?? leastOf(boundsOf(found))];
      if (!scope || !min || found.EXACTLY) return undefined;
      return testsPass({ scope, min, noSkips: Boolean(found.ALL || found.BOTH || found.everyOne) }, evidence);
    },
  },
  {
    // all tests in test_log pass; test_log shows that tests pass
    pattern: `(ALL? ARTICLE? TEST OF $name | $name (PLACE? (CONTAIN | REPORTS) THAT? | PLACE | POSSESSIVE) ALL? ARTICLE? TEST)
      helpers succeeds`,
    heeds: ["ALL"],
    mean: (_, { name, ALL, BOTH }, evidence) => reportPasses(name as Name, Boolean(ALL || BOTH), evidence),
  },
  {
    // the test "logs in" passes
    pattern:
      "ALL? ARTICLE? (TEST (NAMED | COLON)? $values | NAMED? $values POSSESSIVE? TEST) helpers succeeds",
    heeds: ["ALL"],
    mean: (_, found, evidence) =>
      eachOf(found.values, found, ({ text, name }) =>
        name.isIdentifier ? namedTestPasses(text, evidence) : undefined,
      ),
  },
  {
    pattern: "NO ARTICLE? $things helpers (FAIL | SKIPPED)",
    mean: (_, { things, SKIPPED }, evidence) => {
      const scope = scopeOf(things as Name);
      return scope && testsPass({ scope, noSkips: SKIPPED }, evidence);
    },
  },
  {
    // the code passes lint and all tests
    pattern: "(ARTICLE? (PROGRAM | HOLDER))? MODAL* PASS ALL? $names",
    heeds: ["ALL"],
    mean: (_, found, evidence) =>
      eachOf(found.names, found, (name) =>
        isRun(name) ? passes(name, found.ALL === true, evidence) : undefined,
      ),
  },
  {
    // the project builds without errors
    pattern: "(ARTICLE? PROGRAM)? MODAL* (RUNS | PASS)? $job PASS? ((WITHOUT | WITH NO) ANY? $things)?",
    mean: (_, { job = "", things, PROGRAM, MODAL, PASS }, evidence) => {
      // In "build passes" the word is a noun, and "builds" alone is a title.
      const isVerb = PROGRAM || MODAL || job.includes(" ") || (job.endsWith("s") && (PASS || things));
      if (!isVerb || (things && things.terms.join() !== "error")) return undefined;
      return jobSucceeds(termsOf(job.toLowerCase()).join(), evidence);
    },
  },
  {
    pattern: "ARTICLE? EXIT_CODE (MODAL | is)* $number",
    heeds: ["EXIT_CODE"],
    mean: (before, { number }, evidence) => {
      if (before?.subjects || number?.unit) return undefined;
      const key = findWords(["exit_code"], evidence) ?? findWords(["退出码"], evidence);
      return checkOnKey(key ?? { path: "exit_code" }, { type: "exit_code", expect: number?.amount });
    },
  },
  {
    // exported and source.rows are equal
    pattern: "$names helpers SAME",
    mean: (_, { names }, evidence) => {
      const [first, second, ...others] = names?.items ?? [];
      const isPair = first && second && others.length === 0 && !names?.isChoice;
      return isPair ? comparesWith(first, "eq", second, evidence) : undefined;
    },
  },
  {
    // the site is live at https://example.com
    pattern: "ARTICLE? (PAGE | PROGRAM) helpers REACHABLE IN $subjects",
    mean: (_, found, evidence) =>
      eachOf(found.subjects, found, (page) => onPage(page, { type: "url_status", expect: "2xx" }, evidence)),
  },
  {
    // the Cache-Control header of /docs contains "no-store"
    pattern: "ARTICLE? $header HEADER OF $subjects helpers (PRESENT | (CONTAIN | EQUALS)? $value)",
    mean: (_, found, evidence) => eachOf(found.subjects, found, (page) => hasHeader(page, found, evidence)),
  },
  {
    // "TODO" does not appear in the README
    pattern:
      "(THERE helpers)? NO? WORDING? $values WORDING? (helpers (NOT BE?)? APPEARS?)? IN $subjects PLACE?",
    heeds: ["NOT"],
    mean: (_, found, evidence) => {
      const [subject, ...others] = found.subjects?.items ?? [];
      const isQuotedIn = found.BE && found.values?.items.every(({ form }) => form === "quote");
      if (!subject || others.length > 0 || !(found.APPEARS || found.NO || isQuotedIn)) return undefined;
      const place = settledSubject(subject, evidence);
      return eachOf(found.values, found, (value) => contains(place, value, found, evidence));
    },
  },
  {
    // no file in src/** contains "console.log"; src/ 中没有文件包含“TODO”
    pattern: `((NO | ALL) ARTICLE? FILES OF $name | IN? $name (PLACE | POSSESSIVE) (NO | ALL) FILES)
      (helpers | ALL | BOTH) (CONTAIN | MENTION | HAVE) WORDING? $values (COMMA? ANY_CASE)?`,
    heeds: ["ALL"],
    mean: (_, found, evidence) =>
      eachOf(found.values, found, (value) => contains(found.name as Name, value, found, evidence)),
  },
  {
    // …contains "saved" but not "FATAL"
    pattern: "NOT $values",
    heeds: ["NOT"],
    mean: (before, found, evidence) => {
      const { subjects, values, CONTAIN, MENTION, negations } = before ?? found;
      if (!values || !(CONTAIN || MENTION) || negations > 0 || subjects?.isChoice) return undefined;
      const denied = { ...before, ...found };
      return eachOf(subjects, denied, (subject) =>
        eachOf(found.values, denied, (value) => contains(subject, value, denied, evidence)),
      );
    },
  },
];

/** After a subject, "and contains Install" or "and has no errors" is said of that subject. */
function continuesSubject(before: Found | undefined, found: Found): boolean {
  if (found.IT) return before !== undefined;
  return (
    before?.subjects !== undefined && !found.HOLDER && !found.THERE_IS && Boolean(found.HAVE || found.CONTAIN)
  );
}

/**
 * Lets a bare number inherit the previous bound: "at least 3 examples and 2 screenshots". An upper bound is
 * inherited only by unwanted things, since "under 3 warnings, 2 approvals" is ambiguous.
 */
function withBoundOf(before: Found | undefined, found: Found): Found | undefined {
  const isBare = boundsOf(found)?.[0]?.op === "eq" && !found.EXACTLY && found.number?.amount !== 0;
  if (!isBare || !before?.things || before.negations > 0 || found.THERE || found.THERE_IS) return found;
  const { GTE, GT, LTE, LT } = before;
  if ((LTE || LT) && !isUnwanted(found.things as Name)) return undefined;
  return { ...found, GTE, GT, LTE, LT };
}

/** "9 tests pass" asks for at least nine. */
function leastOf([bound, ...others]: readonly Bound[] = []): number | undefined {
  if (!bound || others.length > 0 || bound.unit) return undefined;
  const amount = Number(bound.amount);
  if (bound.op === "gt") return amount + 1;
  return bound.op === "gte" || bound.op === "eq" ? amount : undefined;
}
