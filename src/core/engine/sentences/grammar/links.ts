import { hasHan } from "../../../lib/text.ts";
import { type Join, joinAt, type List } from "../syntax/lists.ts";
import type { Found } from "../syntax/match.ts";
import { type ClauseSubject, isName } from "../syntax/slots.ts";
import type { Sentence, Span } from "../words/sentence.ts";

/**
 * What joins two clauses. `stop` is a full stop, a semicolon, "but" or a bracket. `attached` is no separator,
 * as before "without" or "that".
 */
export type Link = Join | "stop" | "attached";

export function linkAt(sentence: Sentence, at: number): Span<Link> | undefined {
  const stop = sentence.after("STOP", at) ?? sentence.after("OPEN", at);
  const join = joinAt(sentence, stop ?? at);
  const but = sentence.after("BUT", join?.end ?? stop ?? at);
  if (join?.value === "or") return join;
  if (stop || but) return { value: "stop", end: but ?? join?.end ?? (stop as number) };
  return join ?? (sentence.after("ATTACHES", at) ? { value: "attached", end: at } : undefined);
}

export function isEnd(sentence: Sentence, at: number): boolean {
  return (sentence.after("CLOSE", at) ?? at) === sentence.tokens.length;
}

/**
 * The subject that the next clause inherits if it has none: the last subject, or the one thing just required.
 */
export function topicAfter(before: Found | undefined): List<ClauseSubject> | undefined {
  if (!before || before.subjects) return before?.subjects;
  return before.negations === 0 && before.names?.items.length === 1 && !before.PASS
    ? before.names
    : undefined;
}

/** Whether a clause is unambiguous when it follows the one `before`. */
export function canFollow(before: Found, link: Link, found: Found, firstWord: string): boolean {
  if (link === "attached" && !found.isInherited) return false;
  if (link === "or" && [before, found].some(hasListOfAll)) return false;
  if (found.isInherited && !hasClearTopic(before, link, found)) return false;
  return before.negations === 0 || link === "stop" || isOutsideNegation(before, link, found, firstWord);
}

/** "A and B or C" could be grouped either way. */
function hasListOfAll({ subjects, names, values }: Found): boolean {
  return [subjects, names, values].some((list) => list && list.items.length > 1 && !list.isChoice);
}

/** In "the summary has a total that is not 0", "that" is not the summary. */
function hasClearTopic(before: Found, link: Link, found: Found): boolean {
  const pointsBack = link === "attached" || found.IT || found.THAT;
  if (!before.subjects) return Boolean(pointsBack);
  return !pointsBack || !(before.names || before.things || before.header || (before.values && !found.IT));
}

/**
 * Whether a clause is clearly outside the previous clause's negation. In "must not be empty or exceed 5" it
 * is not.
 */
function isOutsideNegation(before: Found, link: Link, found: Found, firstWord: string): boolean {
  if (link === "or" || link === "attached") return false;
  if (found.negations > 0 || found.MODAL || found.IT) return true;
  if (found.isInherited) return /^[a-z]+s$/.test(firstWord);
  // "No errors and warnings are present" is not a demand for warnings.
  const [subject] = found.subjects?.items ?? [];
  const mayBePlural = isName(subject) && (/[^s]s$/.test(subject.text) || hasHan(subject.text));
  return !(before.names && found.PRESENT && mayBePlural);
}
