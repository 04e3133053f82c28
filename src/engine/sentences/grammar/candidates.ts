import type { Evidence } from "../../evidence/evidence.ts";
import type { Awaitable } from "../../kinds/kind.ts";
import type { Meaning } from "../meaning/draft.ts";
import { settled } from "../meaning/keys.ts";
import type { List } from "../syntax/lists.ts";
import { compile, type Found, foundOn, type Matcher, type Next } from "../syntax/pattern.ts";
import { isName, type Subject } from "../syntax/slots.ts";
import type { Sentence } from "../words/sentence.ts";
import { eachOf, MODIFIERS, type Rule, SHARED } from "./rule.ts";
import { CONTENT_RULES, DIGEST_RULE } from "./rules/content.ts";
import { KEY_RULES } from "./rules/keys.ts";
import { PAGE_RULES } from "./rules/pages.ts";
import { RUN_RULES } from "./rules/runs.ts";
import { STATEMENTS } from "./rules/statements.ts";

/** A clause is a statement, or a subject and then a predicate. Of equally good readings, the first wins. */
const PREDICATES = [...PAGE_RULES, DIGEST_RULE, ...RUN_RULES, ...KEY_RULES, ...CONTENT_RULES];
const SUBJECT = `(VISIT $subjects AFTERWARDS? COMMA? | (ALL | BOTH | EITHER | IN)? (ARTICLE? (aspect OF | VALUE_OF))? $subjects
  | (COUNT | LENGTH) OPEN $subjects CLOSE)
  (POSSESSIVE? RENDERED)? (POSSESSIVE? aspect)? PLACE? COLON? aux`;
const SAME_SUBJECT = "(IT | THAT | ARTICLE)? aspect? PLACE? aux";

/** One way to read some words as a clause. Its meaning is worked out only if it is asked for. */
export interface Candidate {
  end: number;
  found: Found;
  rank: number;
  mean(): Awaitable<Meaning>;
}

export interface Place {
  sentence: Sentence;
  at: number;
  before?: Found;
  /** What the clause is about if it has no subject of its own. */
  topic?: List<Subject>;
  canEndAt(end: number): boolean;
}

const matchers = new Map<string, Matcher>();

function matcherOf(pattern: string): Matcher {
  const matcher = matchers.get(pattern) ?? compile(pattern, SHARED);
  matchers.set(pattern, matcher);
  return matcher;
}

/** Every way that a clause could start here: the longest first, and then in the order of the rules. */
export function candidatesAt(place: Place, evidence: Evidence): Candidate[] {
  const { sentence, at, before, topic } = place;
  const candidates: Candidate[] = [];

  function tryRules<About>(
    rules: readonly Rule<About>[],
    firstRank: number,
    mean: (rule: Rule<About>, found: Found) => Awaitable<Meaning>,
  ): Next {
    return (from, trail) => {
      if (from === sentence.tokens.length) return;
      for (const [index, rule] of rules.entries()) {
        matcherOf(rule.pattern)(sentence, from, trail, (end, whole) => {
          const found = end > from && place.canEndAt(end) && foundOn(whole);
          if (found && isHeeded(rule, found))
            candidates.push({ end, found, rank: firstRank + index, mean: () => mean(rule, found) });
        });
      }
    };
  }
  const tryPredicates = (firstRank: number): Next =>
    tryRules(PREDICATES, firstRank, (rule, found) => ofEachSubject(rule, found, evidence));
  const tryStatements = tryRules(STATEMENTS, PREDICATES.length, (rule, found) =>
    rule.mean(before, found, evidence),
  );

  if (topic) {
    const trail = { name: "subjects", value: topic, before: { name: "isInherited", value: true } };
    matcherOf(SAME_SUBJECT)(sentence, at, trail, tryPredicates(0));
  }
  matcherOf("INTRO?")(sentence, at, undefined, (from) => {
    tryStatements(from, undefined);
    matcherOf(SUBJECT)(sentence, from, undefined, tryPredicates(PREDICATES.length + STATEMENTS.length));
  });
  return candidates.sort((a, b) => b.end - a.end || a.rank - b.rank);
}

function isHeeded({ heeds = [] }: Rule<never>, found: Found): boolean {
  // Two negations may cancel or may stress each other, and "all are not" has two readings.
  if (found.negations > 1 || (found.negations > 0 && found.ALL)) return false;
  // "A and B all exist" says no more than "A and B exist".
  const isIdle = (word: string): boolean => word === "ALL" && (found.subjects?.items.length ?? 0) > 1;
  return MODIFIERS.every((word) => !found[word] || heeds.includes(word) || isIdle(word));
}

function ofEachSubject(rule: Rule<Subject>, found: Found, evidence: Evidence): Awaitable<Meaning> {
  const subjects = found.subjects as List<Subject>;
  if (subjects.items.length > 1 && isUnclear(subjects, found)) return undefined;
  return eachOf(subjects, found, (subject) =>
    rule.mean(isName(subject) ? settled(subject, evidence) : subject, found, evidence),
  );
}

/** "A or B is not empty" may want either or both, and in "A and B is one of C, D" the choice is not of A or B. */
function isUnclear({ items, isChoice }: List<Subject>, found: Found): boolean {
  if (items.some((subject) => isName(subject) && subject.isClause)) return true;
  if (found.EITHER && (found.values || found.statuses)) return true;
  return Boolean(isChoice || found.EITHER) && (found.negations > 0 || found.isInherited === true);
}
