import type { Evidence } from "../../evidence/evidence.ts";
import { changeClausesAt } from "../change/clause.ts";
import { allOf, anyOf, type Draft, partsOf } from "../meaning/draft.ts";
import { joinAt } from "../syntax/lists.ts";
import type { Found } from "../syntax/match.ts";
import { isName } from "../syntax/slots.ts";
import type { Sentence } from "../words/sentence.ts";
import { type Candidate, candidatesAt, meaningOf } from "./candidates.ts";
import { canFollow, isEnd, type Link, linkAt, topicAfter } from "./links.ts";

interface Clause {
  draft: Draft;
  found: Found;
  /** What joins it to the next, unless it is the last. */
  link?: Link;
}

/** A range of token indexes. `end` is exclusive. */
interface Stretch {
  start: number;
  end: number;
}

export type Parse = { draft: Draft } | { unread: Stretch };

const CANDIDATE_COST = 5_000;

/** Caches the candidates for a sentence's first clause, which don't depend on the evidence. */
const firstClauseCache = new WeakMap<Sentence, readonly Candidate[]>();

/**
 * Parses clause by clause, longest match first, and backtracks if the rest of the sentence can't be parsed.
 */
export function parse(sentence: Sentence, evidence: Evidence, readsChange: boolean): Parse {
  const deadEnds = new Set<number>();
  const links = sentence.tokens.map((_, at) => linkAt(sentence, at));
  const canEndAt = (end: number): boolean => links[end] !== undefined || isEnd(sentence, end);

  function clausesFrom(at: number, last?: Clause): Clause[] | undefined {
    if (deadEnds.has(at)) return undefined;
    const andTheRest = (read: Clause, end: number): Clause[] | undefined => {
      const link = links[end];
      const clause = { ...read, link: link?.value };
      const rest = link ? clausesFrom(link.end, clause) : [];
      return rest && [clause, ...rest];
    };
    const firstWord = sentence.tokens[at]?.form ?? "";
    const fits = (found: Found): boolean => !last?.link || canFollow(last.found, last.link, found, firstWord);
    for (const { end, ...clause } of readsChange
      ? changeClausesAt(sentence, at, canEndAt, evidence.budget)
      : []) {
      const clauses = fits(clause.found) && andTheRest(clause, end);
      if (clauses) return clauses;
    }
    const place = { sentence, at, topic: topicAfter(last?.found), canEndAt };
    const candidates = (at === 0 && firstClauseCache.get(sentence)) || candidatesAt(place);
    if (at === 0) firstClauseCache.set(sentence, candidates);
    evidence.budget.spend(CANDIDATE_COST * candidates.length);
    const fitting = candidates.filter(({ found }) => fits(found));
    for (const [index, { end }] of fitting.entries()) {
      if (end === fitting[index - 1]?.end) continue;
      const alike = fitting.filter((candidate) => candidate.end === end);
      const best = bestOf(alike, last?.found, evidence);
      const clauses = best && andTheRest(best, end);
      if (clauses) return clauses;
    }
    deadEnds.add(at);
    return undefined;
  }

  /**
   * Guesses the extent of an unreadable first clause: it ends where the rest of the sentence becomes
   * readable.
   */
  function firstClause(): Stretch {
    for (const [end, link] of links.entries()) {
      if (end > 0 && link && link.value !== "attached" && clausesFrom(link.end)) return { start: 0, end };
    }
    return whole;
  }

  const whole = { start: 0, end: sentence.tokens.length };
  const clauses = clausesFrom(0);
  const draft = clauses && joined(clauses);
  if (draft) return { draft };
  const stuckAt = Math.max(...deadEnds);
  if (clauses || stuckAt >= whole.end) return { unread: whole };
  return { unread: stuckAt === 0 ? firstClause() : clauseAt(sentence, stuckAt) };
}

/**
 * Picks among readings of the same words: the one with the longest name whose keys are all found, so "error
 * count" is `error_count` before it is the count of `errors`. Otherwise, the one with the fewest missing
 * keys.
 */
function bestOf(
  candidates: readonly Candidate[],
  before: Found | undefined,
  evidence: Evidence,
): Clause | undefined {
  const guessed: { clause: Clause; guesses: number; order: number }[] = [];
  for (const candidate of candidates.toSorted((a, b) => namedLength(b.found) - namedLength(a.found))) {
    const draft = meaningOf(candidate, before, evidence);
    if (!draft) continue;
    const clause = { draft, found: candidate.found };
    const guesses = partsOf(draft).filter((part) => part.isGuess).length;
    if (guesses === 0) return clause;
    guessed.push({ clause, guesses, order: candidates.indexOf(candidate) });
  }
  return guessed.sort((a, b) => a.guesses - b.guesses || a.order - b.order)[0]?.clause;
}

function namedLength({ subjects, names, things, isInherited }: Found): number {
  if (isInherited) return Number.MAX_SAFE_INTEGER;
  const [first = things] = (subjects ?? names)?.items ?? [];
  return isName(first) ? first.length : 0;
}

/** "A and B or C" could be grouped either way, so it is not read. */
function joined(clauses: readonly Clause[]): Draft | undefined {
  const drafts = clauses.map((clause) => clause.draft);
  const choices = clauses.filter((clause) => clause.link === "or").length;
  if (choices === 0) return allOf(drafts);
  return choices === clauses.length - 1 ? anyOf(drafts) : undefined;
}

function clauseAt(sentence: Sentence, start: number): Stretch {
  const { length } = sentence.tokens;
  let end = start + 1;
  while (end < length && !joinAt(sentence, end) && !sentence.after("STOP", end)) end++;
  return { start, end };
}
