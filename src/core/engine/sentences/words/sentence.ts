import { EN_PHRASES } from "./en.ts";
import { type Phrase, PhraseTable } from "./phrase-table.ts";
import type { Token } from "./tokens.ts";
import { ZH_PHRASES } from "./zh.ts";

const PUNCTUATION = { COMMA: ",, ，, 、", OPEN: "(", CLOSE: ")" } as const;

export type WordRole = keyof typeof EN_PHRASES | keyof typeof ZH_PHRASES | keyof typeof PUNCTUATION;

const ENGLISH = new PhraseTable<WordRole>(EN_PHRASES, PUNCTUATION);
/** For any sentence that isn't plain ASCII, since people mix the two languages. */
const MIXED = new PhraseTable<WordRole>(EN_PHRASES, ZH_PHRASES, PUNCTUATION);

export function isRole(name: string): name is WordRole {
  return name in EN_PHRASES || name in ZH_PHRASES || name in PUNCTUATION;
}

/** One way to read the tokens from some place up to `end`. */
export interface Span<Value> {
  value: Value;
  end: number;
}

export type SpanReader<Value> = (sentence: Sentence, at: number) => Span<Value>[];

/** Tokens, with every role that they could play. The grammar decides which they do. */
export class Sentence {
  readonly source: string;
  readonly tokens: readonly Token[];
  readonly #phrases: Phrase<WordRole>[][];
  readonly #spans = new Map<SpanReader<unknown>, Span<unknown>[][]>();

  constructor(source: string, tokens: readonly Token[]) {
    const forms = tokens.map((token) => token.form);
    const table = /[^ -~]/.test(forms.join("")) ? MIXED : ENGLISH;
    this.source = source;
    this.tokens = tokens;
    this.#phrases = forms.map((_, at) => outsideNouns(table.phrasesAt(forms, at)));
  }

  phrasesAt(at: number): readonly Phrase<WordRole>[] {
    return this.#phrases[at] ?? [];
  }

  /** Where the longest phrase of a role ends, if one starts here. */
  after(role: WordRole, at: number): number | undefined {
    for (const { label, end } of this.phrasesAt(at)) if (label === role) return end;
    return undefined;
  }

  /** Memoizes a reader's result at a token position, since many rules ask for the same one. */
  once<Value>(read: SpanReader<Value>, at: number): Span<Value>[] {
    let spans = this.#spans.get(read);
    if (!spans) {
      spans = [];
      this.#spans.set(read, spans);
    }
    spans[at] ??= read(this, at);
    return spans[at] as Span<Value>[];
  }

  /** The tokens as typed, with one space wherever there was any. */
  text(start: number, end: number): string {
    let text = "";
    for (let at = start; at < end; at++) {
      const token = this.tokens[at] as Token;
      text += at > start && token.start > (this.tokens[at - 1] as Token).end ? ` ${token.text}` : token.text;
    }
    return text;
  }
}

/** Drops phrases that are only the start of a known noun: the 无 of 无障碍 is not a negation. */
function outsideNouns(phrases: Phrase<WordRole>[]): Phrase<WordRole>[] {
  const noun = phrases.find(({ label }) => label === "NOUN");
  return noun ? phrases.filter(({ end }) => end >= noun.end) : phrases;
}
