import type { Evidence } from "../../evidence/evidence.ts";
import type { Awaitable } from "../../kinds/kind.ts";
import { allOf, anyOf, type Draft, type Meaning, partsOf } from "../meaning/draft.ts";
import { settled } from "../meaning/keys.ts";
import { compile, type Found, foundOn, type Matcher, type Trail } from "../syntax/pattern.ts";
import { isName, type Subject } from "../syntax/slots.ts";
import type { Sentence } from "../words/sentence.ts";
import { PAGE_PREDICATES } from "./page-predicates.ts";
import { PREDICATES } from "./predicates.ts";
import { MODIFIERS, type Rule, SHARED } from "./rule.ts";
import { STATEMENTS } from "./statements.ts";

export interface Clause {
  draft: Draft;
  found: Found;
}

/** One way to read some words as a clause. Its meaning is worked out only if it is asked for. */
export interface Candidate {
  end: number;
  found: Found;
  rank: number;
  mean(): Awaitable<Meaning>;
}

const SUBJECT = `INTRO? (VISIT $subjects AFTERWARDS? COMMA? | (ALL | BOTH | EITHER | IN)? (ARTICLE? aspect OF)? $subjects)
  (POSSESSIVE? RENDERED)? (POSSESSIVE? aspect)? PLACE? COLON? aux`;
const SAME_SUBJECT = "(IT | ARTICLE)? aspect? PLACE? aux";

type Compiled<About> = Rule<About> & { match: Matcher };

let grammar: ReturnType<typeof compileGrammar> | undefined;

function compileGrammar(): {
  subject: Matcher;
  sameSubject: Matcher;
  predicates: Compiled<Subject>[];
  statements: Compiled<Found | undefined>[];
} {
  const compiled = <About>(rule: Rule<About>): Compiled<About> => ({
    ...rule,
    match: compile(rule.pattern, SHARED),
  });
  return {
    subject: compile(SUBJECT, SHARED),
    sameSubject: compile(SAME_SUBJECT, SHARED),
    predicates: [...PAGE_PREDICATES, ...PREDICATES].map(compiled),
    statements: STATEMENTS.map(compiled),
  };
}

export interface Place {
  sentence: Sentence;
  at: number;
  before?: Found;
  /** No "and" or comma came first, as in "passes without errors", so it can't have a subject of its own. */
  isAttached?: boolean;
  canEndAt(end: number): boolean;
}

/** Every way that a clause could start here: the longest first, and then in the order of the rules. */
export function candidatesAt(place: Place, evidence: Evidence): Candidate[] {
  grammar ??= compileGrammar();
  const { subject, sameSubject, predicates, statements } = grammar;
  const { sentence, at, before, isAttached } = place;
  const candidates: Candidate[] = [];

  function offer<About>(
    rule: Compiled<About>,
    rank: number,
    from: number,
    trail: Trail | undefined,
    mean: (found: Found) => Awaitable<Meaning>,
  ): void {
    rule.match(sentence, from, trail, (end, whole) => {
      if (end === from || !place.canEndAt(end)) return;
      const found = foundOn(whole);
      if (isHeeded(rule, found)) candidates.push({ end, found, rank, mean: () => mean(found) });
    });
  }
  const offerPredicates = (firstRank: number) => (from: number, trail: Trail | undefined) => {
    if (from === sentence.tokens.length) return;
    for (const [index, rule] of predicates.entries())
      offer(rule, firstRank + index, from, trail, (found) => ofEachSubject(rule, found, evidence));
  };

  if (before?.subjects) {
    const inherited = {
      name: "subjects",
      value: before.subjects,
      before: { name: "isInherited", value: true },
    };
    sameSubject(sentence, at, inherited, offerPredicates(0));
  }
  if (!isAttached) {
    for (const [index, rule] of statements.entries())
      offer(rule, predicates.length + index, at, undefined, (found) => rule.mean(before, found, evidence));
    subject(sentence, at, undefined, offerPredicates(predicates.length + statements.length));
  }
  return candidates.sort((a, b) => b.end - a.end || a.rank - b.rank);
}

function isHeeded({ heeds = [] }: Pick<Rule<unknown>, "heeds">, found: Found): boolean {
  // "A and B all exist" says no more than "A and B exist".
  const isIdle = (word: string): boolean => word === "ALL" && (found.subjects?.items.length ?? 0) > 1;
  if (found.negations > 1 || (found.negations > 0 && found.ALL)) return false;
  return MODIFIERS.every((word) => !found[word] || heeds.includes(word) || isIdle(word));
}

async function ofEachSubject(rule: Rule<Subject>, found: Found, evidence: Evidence): Promise<Meaning> {
  const { items = [], isChoice = false } = found.subjects ?? {};
  // "A or B is not empty" may want either or both, and so may "A or B exists and is not empty".
  if (isChoice && (found.negations > 0 || found.isInherited)) return undefined;
  const meanings: Meaning[] = [];
  for (const subject of items) {
    if (isName(subject) && subject.isClause && items.length > 1) return undefined;
    const meaning = await rule.mean(isName(subject) ? settled(subject, evidence) : subject, found, evidence);
    if (!meaning) return undefined;
    meanings.push(meaning);
  }
  return isChoice ? anyOf(meanings) : allOf(meanings);
}

/** Of several readings of the same words, the one that leaves the fewest keys unfound. */
export async function bestOf(candidates: readonly Candidate[]): Promise<Clause | undefined> {
  let best: (Clause & { guesses: number }) | undefined;
  for (const { found, mean } of candidates) {
    const draft = await mean();
    if (!draft) continue;
    const guesses = partsOf(draft).filter((part) => part.isGuess).length;
    if (!best || guesses < best.guesses) best = { draft, found, guesses };
    if (guesses === 0) break;
  }
  return best;
}
