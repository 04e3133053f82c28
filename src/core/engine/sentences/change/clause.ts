import type { Budget } from "../../budget.ts";
import type { Draft } from "../meaning/draft.ts";
import type { Found } from "../syntax/match.ts";
import type { Sentence } from "../words/sentence.ts";
import { simplified } from "../words/traditional.ts";
import * as registry from "./registry.ts";
import type { ChangeRule } from "./rule.ts";

const LONGEST_CLAUSE = 400;
const COST_OF_A_CHARACTER = 100;

/** The grammar must know if a clause is negated, since the negation may extend to the next clause. */
const NEGATION = /\b(?:no|not|never|nothing|without)\b|n['’]t\b|[不没沒未无無禁]/i;

interface ChangeClause {
  draft: Draft;
  found: Found;
  end: number;
}

const RULES: readonly ChangeRule[] = Object.values(registry).flat();
const compiled = new Map<string, RegExp>();

/** Every way to read a clause about the change from token `at`, the longest first. */
export function changeClausesAt(
  sentence: Sentence,
  at: number,
  canEndAt: (end: number) => boolean,
  budget: Budget,
): ChangeClause[] {
  const { tokens, source } = sentence;
  const start = sentence.after("INTRO", at) ?? at;
  const clauses: ChangeClause[] = [];
  for (let end = start + 1; end <= tokens.length; end++) {
    if (!canEndAt(end)) continue;
    // Slice the source, since the tokenizer can drop a glob's `**` as Markdown emphasis.
    const words = source.slice(tokens[start - 1]?.end ?? 0, tokens[end]?.start);
    if (words.length > LONGEST_CLAUSE) break;
    budget.spend(COST_OF_A_CHARACTER * words.length);
    const draft = meaningOf(words.replace(/\s+/g, " ").replaceAll("’", "'").trim());
    if (draft) clauses.unshift({ draft, found: { negations: Number(NEGATION.test(words)) }, end });
  }
  return clauses;
}

function meaningOf(words: string): Draft | undefined {
  const spelt = words.replace(/[^ -~]/g, simplified);
  for (const rule of RULES.filter(({ cue }) => cue.test(spelt))) {
    for (const source of rule.patterns) {
      const pattern = compiled.get(source) ?? new RegExp(`^(?:${source})$`, "di");
      compiled.set(source, pattern);
      const match = pattern.exec(spelt);
      if (!match) continue;
      const groups = Object.entries(match.indices?.groups ?? {}).filter(([, range]) => range);
      const draft = rule.mean(
        Object.fromEntries(groups.map(([name, range]) => [name, words.slice(...range)])),
      );
      if (draft) return draft;
    }
  }
  return undefined;
}
