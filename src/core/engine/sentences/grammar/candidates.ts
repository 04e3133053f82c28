import type { Evidence } from "../../evidence/evidence.ts";
import type { Meaning } from "../meaning/draft.ts";
import { settledSubject } from "../meaning/pages.ts";
import { isRun } from "../meaning/runs.ts";
import type { List } from "../syntax/lists.ts";
import { type Found, type Match, Matcher } from "../syntax/match.ts";
import { compiler, ending, union } from "../syntax/pattern.ts";
import { type ClauseSubject, isName } from "../syntax/slots.ts";
import type { Sentence } from "../words/sentence.ts";
import { eachOf, isModifier, type Rule, SHARED } from "./rule.ts";
import { CONTENT_RULES, DIGEST_RULE } from "./rules/content.ts";
import { GITHUB_STATEMENTS } from "./rules/github.ts";
import { KEY_RULES } from "./rules/keys.ts";
import { PAGE_RULES } from "./rules/pages.ts";
import { RUN_RULES } from "./rules/runs.ts";
import { STATEMENTS as GENERAL_STATEMENTS } from "./rules/statements.ts";

/** A clause is a statement, or a subject and then a predicate. Of equally good readings, the first wins. */
const PREDICATES = [...PAGE_RULES, DIGEST_RULE, ...RUN_RULES, ...KEY_RULES, ...CONTENT_RULES];
const STATEMENTS = [...GITHUB_STATEMENTS, ...GENERAL_STATEMENTS];
const SUBJECT = `(VISIT? (ARTICLE? TASK $subjects | $subjects TASK)
  | VISIT $subjects AFTERWARDS? (COMMA? | (COMMA | AND) IT)
  | IN $subjects PLACE | MODAL IN $subjects PLACE?
  | (ALL | BOTH | EITHER)? (ARTICLE? (aspect OF | VALUE_OF))? $subjects | (COUNT | LENGTH | DIGEST) OPEN $subjects CLOSE)
  (POSSESSIVE? RENDERED)? (POSSESSIVE? aspect)? PLACE? COLON? aux`;
const SAME_SUBJECT = "(IT | THAT | ARTICLE)? aspect? PLACE? aux";

type Goal = { rank: number } & ({ predicate: Rule<ClauseSubject> } | { statement: Rule<Found | undefined> });

/** One way to read some words as a clause. */
export type Candidate = Match<Goal>;

interface ClauseStart {
  sentence: Sentence;
  at: number;
  /** What the clause is about if it has no subject of its own. */
  topic?: List<ClauseSubject>;
  canEndAt(end: number): boolean;
}

interface Grammar {
  clause: Matcher<Goal>;
  clauseWithoutSubject: Matcher<Goal>;
}

let grammar: Grammar | undefined;

function compileGrammar(): Grammar {
  const compile = compiler(SHARED);
  const predicates = union<Goal>(
    PREDICATES.map((predicate, index) =>
      compile(predicate.pattern)(ending({ predicate, rank: STATEMENTS.length + index })),
    ),
  );
  const statements = STATEMENTS.map((statement, rank) =>
    compile(statement.pattern)<Goal>(ending({ statement, rank })),
  );
  return {
    clause: new Matcher(compile("INTRO?")(union([...statements, compile(SUBJECT)(predicates)]))),
    clauseWithoutSubject: new Matcher(compile(SAME_SUBJECT)(predicates)),
  };
}

/**
 * Every clause that could start here, ordered longest first, then those that inherit `topic`, then by rule.
 */
export function candidatesAt({ sentence, at, topic, canEndAt }: ClauseStart): Candidate[] {
  grammar ??= compileGrammar();
  const inherited = topic ? grammar.clauseWithoutSubject.matchAll(sentence, at, canEndAt) : [];
  for (const { found } of inherited) Object.assign(found, { subjects: topic, isInherited: true });
  const hasOwnSubject = ({ found }: Candidate): number => Number(!found.isInherited);
  return [...inherited, ...grammar.clause.matchAll(sentence, at, canEndAt)]
    .filter(({ goal, found }) =>
      handlesModifiers("predicate" in goal ? goal.predicate : goal.statement, found),
    )
    .sort((a, b) => b.end - a.end || hasOwnSubject(a) - hasOwnSubject(b) || a.goal.rank - b.goal.rank);
}

export function meaningOf(
  { goal, found }: Candidate,
  before: Found | undefined,
  evidence: Evidence,
): Meaning {
  return "predicate" in goal
    ? ofEachSubject(goal.predicate, found, evidence)
    : goal.statement.mean(before, found, evidence);
}

function handlesModifiers({ heeds = [] }: Rule<never>, found: Found): boolean {
  // Two negations may cancel or may stress each other, and "all are not" has two readings.
  if (found.negations > 1 || (found.negations > 0 && found.ALL)) return false;
  // "A and B all exist" says no more than "A and B exist".
  const isAllRedundant = (found.subjects?.items.length ?? 0) > 1;
  for (const word in found)
    if (isModifier(word) && !heeds.includes(word) && !(word === "ALL" && isAllRedundant)) return false;
  return true;
}

function ofEachSubject(rule: Rule<ClauseSubject>, found: Found, evidence: Evidence): Meaning {
  const subjects = found.subjects as List<ClauseSubject>;
  if (subjects.items.length > 1 && isAmbiguous(subjects, found)) return undefined;
  // The "open" of "open issues is 0" is part of a name.
  if (
    found.VISIT &&
    subjects.items.some((subject) => isName(subject) && !subject.isIdentifier && !isRun(subject))
  )
    return undefined;
  return eachOf(subjects, found, (subject) => rule.mean(settledSubject(subject, evidence), found, evidence));
}

/**
 * Whether a list of subjects is ambiguous. "A or B is not empty" may mean either or both, and in "A, B are
 * one of C, D" the "one of" applies to the values.
 */
function isAmbiguous({ isChoice }: List<ClauseSubject>, found: Found): boolean {
  if (found.EITHER && (found.values || found.statuses)) return true;
  return Boolean(isChoice || found.EITHER) && (found.negations > 0 || found.isInherited === true);
}
