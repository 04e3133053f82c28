import type { Evidence } from "../../evidence/evidence.ts";
import { allOf, anyOf, type Draft } from "../meaning/draft.ts";
import { type Join, joinAt } from "../syntax/lists.ts";
import type { Found } from "../syntax/pattern.ts";
import type { Sentence, Span } from "../words/sentence.ts";
import { bestOf, candidatesAt } from "./clause.ts";

/** "Stop" is a full stop, a semicolon or "but". "Attached" is no word at all, before "with" or "without". */
type Link = Join | "stop" | "attached";

export type Parse = { draft: Draft } | { unread: { start: number; end: number } };

const MOST_CLAUSES = 24;
const CLAUSE_COST = 5_000;

/** Reads clause after clause. A shorter reading of one is tried only if nothing can follow the longer. */
export async function parse(sentence: Sentence, evidence: Evidence): Promise<Parse> {
  const { length } = sentence.tokens;
  const deadEnds = new Set<number>();
  const canEndAt = (end: number): boolean => end === length || linkAt(sentence, end) !== undefined;

  async function from(at: number, links: readonly Link[], before?: Found): Promise<Draft[] | undefined> {
    if (deadEnds.has(at) || links.length >= MOST_CLAUSES) return undefined;
    evidence.budget.spend(CLAUSE_COST);
    const link = links.at(-1);
    const candidates = candidatesAt(
      { sentence, at, before, canEndAt, isAttached: link === "attached" },
      evidence,
    ).filter(
      ({ found }) => !before || isInScope(before, link as Link, found, sentence.tokens[at]?.form ?? ""),
    );
    for (const end of new Set(candidates.map((candidate) => candidate.end))) {
      const clause = await bestOf(candidates.filter((candidate) => candidate.end === end));
      if (!clause) continue;
      const next = linkAt(sentence, end);
      if (!next) chosen = links;
      const rest = next ? await from(next.end, [...links, next.value], clause.found) : [];
      if (rest) return [clause.draft, ...rest];
    }
    deadEnds.add(at);
    return undefined;
  }

  let chosen: readonly Link[] = [];
  const drafts = await from(0, []);
  const draft = drafts && joined(drafts, chosen);
  if (draft) return { draft };
  return { unread: drafts ? { start: 0, end: length } : clauseAt(sentence, Math.max(...deadEnds)) };
}

function linkAt(sentence: Sentence, at: number): Span<Link> | undefined {
  const stop = sentence.after("STOP", at);
  const join = joinAt(sentence, stop ?? at);
  const but = sentence.after("BUT", join?.end ?? stop ?? at);
  if (join?.value === "or") return join;
  if (stop || but) return { value: "stop", end: but ?? join?.end ?? (stop as number) };
  const isAttached = sentence.after("WITH", at) ?? sentence.after("WITHOUT", at);
  return join ?? (isAttached ? { value: "attached", end: at } : undefined);
}

/** Refuses a clause that the negation before it may or may not cover: "must not be empty or exceed 5". */
function isInScope(before: Found, link: Link, found: Found, firstWord: string): boolean {
  if (before.negations === 0 || link === "stop") return true;
  if (link === "or" || link === "attached") return false;
  if (found.negations > 0 || found.MODAL || found.IT) return true;
  if (found.isInherited) return /^[a-z]+s$/.test(firstWord);
  // "No errors and warnings are present" is not a demand for warnings.
  const [subject] = found.subjects?.items ?? [];
  return !(before.names && link === "and" && found.PRESENT && subject && /[^s]s$/.test(firstWord));
}

/** "A and B or C" could be grouped either way, so it is not read. */
function joined(drafts: readonly Draft[], links: readonly Link[]): Draft | undefined {
  if (!links.includes("or")) return allOf(drafts);
  return links.every((link) => link === "or") ? anyOf(drafts) : undefined;
}

function clauseAt(sentence: Sentence, start: number): { start: number; end: number } {
  const { length } = sentence.tokens;
  if (start <= 0 || start >= length) return { start: 0, end: length };
  let end = start + 1;
  while (end < length && !joinAt(sentence, end) && !sentence.after("STOP", end)) end++;
  return { start, end };
}
