import type { Sentence, Span, WordRole } from "../words/sentence.ts";
import { Name } from "./names.ts";

const MOST_TOKENS = 16;
const MOST_WORDS = 8;
const NEGATIONS: readonly WordRole[] = ["NOT", "NO", "WITHOUT"];

/** Each name that could start here, with or without an article. */
export function names(sentence: Sentence, at: number): Span<Name>[] {
  const afterArticle = sentence.after("ARTICLE", at);
  const whole = sentence.once(bareNames, at);
  return afterArticle ? [...sentence.once(bareNames, afterArticle), ...whole] : whole;
}

export function bareNames(sentence: Sentence, start: number): Span<Name>[] {
  const spans: Span<Name>[] = [];
  let words = 0;
  for (let at = start; at < start + MOST_TOKENS && canBeInName(sentence, at); at++) {
    if (sentence.tokens[at]?.kind !== "han" && ++words > MOST_WORDS) break;
    spans.push({ value: new Name(sentence, start, at + 1), end: at + 1 });
  }
  return spans;
}

/** An English negation is never part of a name, or "no errors" could be read as the key `no_errors`. */
function canBeInName(sentence: Sentence, at: number): boolean {
  const token = sentence.tokens[at];
  if (token?.kind === "word") return !NEGATIONS.some((role) => sentence.after(role, at));
  if (token?.kind === "symbol") return token.form === "'s" || isDotInPath(sentence, at);
  return token !== undefined && token.kind !== "url" && token.kind !== "regex" && token.text.trim() !== "";
}

/** As in 结果.总数. Between English words, such a dot is already part of one token. */
function isDotInPath(sentence: Sentence, at: number): boolean {
  const isInside = at > 0 && sentence.tokens[at + 1]?.kind === "han";
  return isInside && /^\S+\.\S$/.test(sentence.text(at - 1, at + 2));
}
