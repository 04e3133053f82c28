import { isJsonObject } from "../../../lib/json.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Awaitable } from "../../kinds/kind.ts";
import { amountIs, countIs } from "../meaning/amounts.ts";
import { boundsOf, isZero, opOf } from "../meaning/bounds.ts";
import { resultsOf } from "../meaning/commands.ts";
import { bordersOn, contains, hashes, matches } from "../meaning/content.ts";
import { allOf, type Meaning, partsOf } from "../meaning/draft.ts";
import { comparesWith, equals } from "../meaning/equality.ts";
import { findKey, settled } from "../meaning/keys.ts";
import { empty, isDocument, none, present } from "../meaning/presence.ts";
import { exits, passes } from "../meaning/runs.ts";
import { scopeOf, testsPass } from "../meaning/tests.ts";
import type { Name } from "../syntax/names.ts";
import { isName, type Subject } from "../syntax/slots.ts";
import type { Value } from "../syntax/values.ts";
import { eachOf, type Rule } from "./rule.ts";

/** What can be said of a key, a command or tests. Where two rules read the same words, the first wins. */
const OF_NAMES: Rule<Name>[] = [
  {
    pattern: "(PRESENT | MADE) IN_EVIDENCE?",
    heeds: ["NOT"],
    mean: (name, { NOT, MADE }, evidence) => {
      if (MADE && !isDocument(name)) return undefined;
      return NOT ? none(name, evidence) : present(name, evidence);
    },
  },
  { pattern: "REQUIRED | FILLED", mean: (name, _, evidence) => present(name, evidence) },
  {
    pattern: "EMPTY | ABSENT",
    heeds: ["NOT"],
    mean: (name, { NOT, EMPTY }, evidence) => {
      if (NOT) return present(name, evidence);
      return EMPTY ? empty(name, evidence) : none(name, evidence);
    },
  },
  {
    pattern: "RUNS? (ALL | BOTH)? RUNS? PASS",
    heeds: ["ALL"],
    mean: (name, found, evidence) =>
      passes(
        name,
        found.ALL === true || (found.BOTH === true && found.subjects?.items.length === 1),
        evidence,
      ),
  },
  {
    pattern: "RUNS? FAIL",
    heeds: ["NOT"],
    mean: (name, { NOT }, evidence) => {
      if (NOT) return passes(name, false, evidence);
      return name.isQuoted ? exits(name, 0, true, evidence) : undefined;
    },
  },
  {
    pattern: "SKIPPED",
    heeds: ["NOT"],
    mean: (name, { NOT }, evidence) => {
      const scope = scopeOf(name);
      return NOT && scope ? testsPass({ scope, noSkips: true }, evidence) : undefined;
    },
  },
  {
    pattern: `(EXITS | RETURN | HAVE | WITH | RUNS WITH | FROM)? WITH? ARTICLE? (EXIT_CODE | STATUS)? is?
      ($number | NONZERO) (EXIT_CODE | STATUS)? EXITS?`,
    heeds: ["NOT", "EXIT_CODE", "STATUS"],
    mean: (name, { number, NONZERO, NOT, EXITS, EXIT_CODE, RETURN }, evidence) => {
      const isExit = EXITS || EXIT_CODE || (RETURN && name.isQuoted && number?.amount === 0);
      if (!isExit || number?.unit) return undefined;
      return exits(name, Number(number?.amount ?? 0), NOT !== NONZERO, evidence);
    },
  },
  {
    pattern: "(EQUALS | DIFFERS)? (EXACTLY | EITHER)? $values",
    heeds: ["NOT"],
    mean: (name, found, evidence) => {
      const isExplicit = found.EQUALS === true || found.DIFFERS === true;
      const isNegated = found.negations > 0;
      if (!isExplicit && !found.BE && !found.COLON) return undefined;
      if (!isNegated && !found.values?.isChoice && found.values?.items.length !== 1) return undefined;
      return eachOf(found.values, found, (value) => equals(name, value, { isNegated, isExplicit }, evidence));
    },
  },
  {
    pattern: "(MOVE | EQUALS | HAVE | CONTAIN)? amount (ITEMS limit?)?",
    heeds: ["NOT", "COUNT"],
    mean: (name, found, evidence) => {
      const bounds = boundsOf(found);
      if (!bounds) return undefined;
      if (found.COUNT || found.CLASSIFIER || found.ITEMS) return countIs(name, bounds, evidence);
      const isBare = bounds.length === 1 && /eq|ne/.test(bounds[0]?.op ?? "");
      return isBare ? undefined : amountIs(name, bounds, evidence);
    },
  },
  {
    pattern: "(comparator | EQUALS | MATCH) (ARTICLE? COUNT OF)? $name (POSSESSIVE? COUNT)?",
    heeds: ["NOT", "COUNT"],
    mean: (name, found, evidence) => {
      const op = opOf(found);
      return op && comparesWith(name, op, found.name as Name, evidence, found.COUNT && "count");
    },
  },
  {
    pattern: "MATCH (ARTICLE? PATTERN)? $value ANY_CASE?",
    heeds: ["NOT", "BODY"],
    mean: (name, found, evidence) => matches(name, found.value as Value, found, evidence),
  },
  {
    pattern: "(STARTS | ENDS) $value | FROM $value (STARTING | ENDING)",
    heeds: ["NOT", "BODY"],
    mean: (name, found, evidence) => bordersOn(name, found.value as Value, found, evidence),
  },
  {
    pattern: "((HAVE | CONTAIN | REPORTS | WITH)? NO? | RUNS? WITHOUT | RUNS WITH NO) ANY? $names SEEN?",
    heeds: ["NOT"],
    mean: (owner, found, evidence) => {
      const hasVerb = found.HAVE || found.CONTAIN || found.REPORTS || found.WITH;
      // "Tests pass and no errors" is not about the errors of the tests.
      if (!hasVerb && !found.WITHOUT && !(found.NO && !found.isInherited)) return undefined;
      return eachOf(found.names, found, (part) =>
        found.negations > 0 ? lacks(owner, part, evidence) : holds(owner, part, present, evidence),
      );
    },
  },
  {
    pattern: "(HAVE | CONTAIN | REPORTS | WITH)? amount $things limit?",
    heeds: ["NOT"],
    mean: (owner, found, evidence) => {
      const [bounds, part] = [boundsOf(found), found.things as Name];
      if (!bounds || !(found.HAVE || found.CONTAIN || found.REPORTS || found.WITH)) return undefined;
      if (isZero(bounds)) return lacks(owner, part, evidence);
      return holds(owner, part, (name) => countIs(name, bounds, evidence), evidence);
    },
  },
];

/** What can be said of a key's text or a page's. */
const OF_CONTENT: Rule<Subject>[] = [
  {
    pattern: "(HAVE | MATCH | HASHES_TO | EQUALS)? (ARTICLE? DIGEST)? is? $sha256",
    heeds: ["NOT", "DIGEST"],
    mean: (subject, { DIGEST, HASHES_TO, NOT, sha256 = "" }, evidence) =>
      DIGEST || HASHES_TO || sha256.includes(":")
        ? hashes(subject, sha256, NOT === true, evidence)
        : undefined,
  },
  {
    pattern: `RENDERED? ((CONTAIN | MENTION | HAVE) NO? | NO) (BOTH | EITHER | ANY)? WORDING? COLON? $values WORDING?
      (COMMA? ANY_CASE | OPEN ANY_CASE CLOSE)? RENDERED?`,
    heeds: ["NOT", "BODY", "RENDERED"],
    mean: (subject, found, evidence) => {
      const hasVerb = found.CONTAIN || found.MENTION || found.HAVE;
      // "Any of" and "either" ask for less than a list joined by commas or "and" would.
      if (found.EITHER && found.negations === 0 && !found.values?.isChoice) return undefined;
      return eachOf(found.values, found, (value) =>
        contains(subject, value, hasVerb ? found : { ...found, HAVE: true }, evidence),
      );
    },
  },
];

export const PREDICATES: Rule<Subject>[] = [
  ...OF_CONTENT.slice(0, 1),
  ...OF_NAMES.map(
    (rule): Rule<Subject> => ({
      ...rule,
      mean: (subject, found, evidence) => (isName(subject) ? rule.mean(subject, found, evidence) : undefined),
    }),
  ),
  ...OF_CONTENT.slice(1),
];

/** "The summary has a total". Only an object has parts: "the page has a login button" is prose. */
function holds(
  owner: Name,
  part: Name,
  mean: (name: Name, evidence: Evidence) => Awaitable<Meaning>,
  evidence: Evidence,
): Awaitable<Meaning> {
  const name = settled(part.of(owner), evidence);
  const isObject = isJsonObject(evidence.open(findKey(owner, evidence)?.value ?? null));
  return findKey(name, evidence) || (isObject && !part.isQuoted) ? mean(name, evidence) : undefined;
}

/** "Lint reports no errors", "the build succeeds without warnings". */
async function lacks(owner: Name, part: Name, evidence: Evidence): Promise<Meaning> {
  if (part.isQuoted) return holds(owner, part, none, evidence);
  const isRun = scopeOf(owner) !== undefined || (await resultsOf(owner, evidence))?.length;
  const inside = await none(part.of(owner), evidence);
  const isShown = inside !== undefined && !partsOf(inside).some((each) => each.isGuess);
  const value = findKey(owner, evidence)?.value;
  if (typeof value === "string" && !scopeOf(owner)) return isShown ? inside : undefined;
  const beside = isRun && findKey(part, evidence) ? await none(part, evidence) : undefined;
  const exit =
    isRun && !isShown && owner.isQuoted && part.terms.join() === "error"
      ? await exits(owner, 0, false, evidence)
      : undefined;
  const known = [isShown ? inside : exit, beside].filter((meaning) => meaning !== undefined);
  return known.length > 0 ? allOf(known) : inside;
}
