import { startsAsCommand } from "../words/command-lines.ts";
import type { Sentence, WordRole } from "../words/sentence.ts";
import { termsOf } from "../words/terms.ts";
import type { Token } from "../words/tokens.ts";
import { quantities, UNITS } from "./numbers.ts";

/** The longest phrase that may be taken for the name of a missing key. */
const MOST_GUESSED = { words: 4, characters: 10 };

/** Roles that make a phrase more than a noun phrase. */
const GRAMMAR: ReadonlySet<WordRole> = new Set<WordRole>([
  ...(["AND", "OR", "BUT", "MODAL", "BE", "DO", "ARTICLE", "ANY", "IT", "BOTH", "NOT", "NO", "ALL"] as const),
  ...(["GT", "LT", "EXACTLY", "EQUALS", "THERE", "THERE_IS", "HAVE", "WITH", "PRESENT", "PROSE"] as const),
  ...(["OF", "POSSESSIVE", "ABSENT", "MENTION"] as const),
]);
const VERBS: ReadonlySet<WordRole> = new Set<WordRole>(["BE", "DO", "MODAL", "EQUALS", "MENTION"]);
const VERDICTS: ReadonlySet<WordRole> = new Set<WordRole>(["PASS", "FAIL", "PRESENT", "EMPTY", "REACHABLE"]);

/** A run of tokens that may name a key, a command or a kind of report. The meaning/ layer resolves it. */
export class Name {
  readonly #sentence: Sentence;
  readonly #start: number;
  readonly #end: number;
  readonly #owner?: Name;
  #pieces?: string[];
  #terms?: string[];
  #core?: Name;
  #isNoun?: boolean;

  constructor(sentence: Sentence, start: number, end: number, owner?: Name) {
    this.#sentence = sentence;
    this.#start = start;
    this.#end = end;
    this.#owner = owner;
  }

  /** This name as a part of another: "errors" of "lint". */
  of(owner: Name): Name {
    return new Name(this.#sentence, this.#start, this.#end, owner);
  }

  /** The name without a generic word such as "file" or "field": "LICENSE file" gives "LICENSE". */
  get core(): Name {
    this.#core ??= this.#withoutThing();
    return this.#core;
  }

  #withoutThing(): Name {
    for (let at = this.#start + 1; at < this.#end; at++) {
      if (this.#sentence.after("THING", at) === this.#end)
        return new Name(this.#sentence, this.#start, at, this.#owner);
    }
    const start = this.#sentence.after("THING", this.#start) ?? this.#end;
    const rest = start < this.#end ? new Name(this.#sentence, start, this.#end, this.#owner) : this;
    // The "file" of "file size" is part of the name.
    return rest.isIdentifier || /^[A-Z]/.test(rest.text) || !/^\w/.test(this.text) ? rest : this;
  }

  /** Splits off the last word: "lint errors" gives the modifier "lint" and the head "errors". */
  get halves(): { modifier: Name; head: Name } | undefined {
    const last = this.#end - 1;
    if (last === this.#start || this.#sentence.tokens[last]?.kind !== "word") return undefined;
    return {
      modifier: new Name(this.#sentence, this.#start, last),
      head: new Name(this.#sentence, last, this.#end),
    };
  }

  /** In tokens. */
  get length(): number {
    return this.#end - this.#start;
  }

  get text(): string {
    const own = this.#sentence.text(this.#start, this.#end);
    return this.#owner ? `${this.#owner.text}.${own}` : own;
  }

  /**
   * The name as path segments: "total of the summary" and "summary 的 total" both give ["summary", "total"].
   */
  get pieces(): string[] {
    this.#pieces ??= this.#owner?.pieces.concat(this.#ownPieces()) ?? this.#ownPieces();
    return this.#pieces;
  }

  get terms(): string[] {
    this.#terms ??= termsOf(this.pieces.join(" "));
    return this.#terms;
  }

  get isQuoted(): boolean {
    return !this.#owner && this.#end === this.#start + 1 && this.#sentence.tokens[this.#start]?.form === "";
  }

  /** Written as code is, and not as prose: in quotes, or like `test_log`, `a.b` or `camelCase`. */
  get isIdentifier(): boolean {
    const { form, text } = this.#sentence.tokens[this.#start] as Token;
    return this.#end === this.#start + 1 && (form === "" || /[_./$[]|^[a-z]+[A-Z]/.test(text));
  }

  /** A command line, as opposed to the plain name of a job such as "lint". */
  get isCommandLine(): boolean {
    if (this.isQuoted) return this.text.includes(" ");
    return !this.#owner && startsAsCommand(this.text) && this.isNoun;
  }

  /**
   * Whether the name is clearly a noun phrase, so that "key missing" is a better answer than "unreadable".
   */
  get isNoun(): boolean {
    this.#isNoun ??= this.#readsAsNoun();
    return this.#isNoun;
  }

  #readsAsNoun(): boolean {
    if (this.#owner && !this.#owner.isNoun) return false;
    if (this.isIdentifier) return true;
    if (this.#isUnit) return false;
    if (/^[a-z]$/i.test(this.text)) return true;
    const tokens = this.#tokens;
    if (tokens.some((token) => token.form === "")) return false;
    const words = tokens.filter((token) => token.kind !== "han").map((token) => token.form);
    if (words.length > MOST_GUESSED.words || tokens.length > MOST_GUESSED.characters) return false;
    if (this.isClause || words.some(isOutOfPlace)) return false;
    for (let at = this.#start; at < this.#end; ) {
      const afterNoun = this.#sentence.after("NOUN", at);
      if (!afterNoun && this.#plays(GRAMMAR, at)) return false;
      at = afterNoun ?? at + 1;
    }
    return true;
  }

  /**
   * Whether the name reads as a statement, like "tests passed", which the mere presence of a key can't prove.
   */
  get isClause(): boolean {
    for (let at = this.#start + 1; at < this.#end; at++) {
      const isWord = this.#sentence.tokens[at]?.kind === "word";
      if (this.#plays(VERDICTS, at, true) || (isWord && this.#plays(VERBS, at))) return true;
    }
    return false;
  }

  /** Whether the name is a unit after a number: "points" in "3 points", but not in "points exists". */
  get #isUnit(): boolean {
    const followsNumber = this.#start > 0 && this.#sentence.once(quantities, this.#start - 1).length > 0;
    return followsNumber && UNITS.has(this.terms.join(" "));
  }

  get #tokens(): readonly Token[] {
    return this.#sentence.tokens.slice(this.#start, this.#end);
  }

  #plays(roles: ReadonlySet<WordRole>, at: number, mustEndName = false): boolean {
    return this.#sentence
      .phrasesAt(at)
      .some(({ label, end }) => roles.has(label) && (mustEndName ? end === this.#end : end <= this.#end));
  }

  #ownPieces(): string[] {
    let inner: string[] = [];
    let outer: string[] = [];
    for (let at = this.#start; at < this.#end; ) {
      const of = this.#afterInfix("OF", at);
      const possessive = this.#afterInfix("POSSESSIVE", at);
      if (of) [inner, outer] = [outer.concat(inner), []];
      else if (!possessive) outer.push((this.#sentence.tokens[at] as Token).text);
      at = of ? (this.#sentence.after("ARTICLE", of) ?? of) : (possessive ?? at + 1);
    }
    return inner.length > 0 ? outer.concat(inner) : outer;
  }

  /** Where a phrase of this role ends, if it is in the middle of the name. */
  #afterInfix(role: WordRole, at: number): number | undefined {
    const end = at > this.#start ? this.#sentence.after(role, at) : undefined;
    return end !== undefined && end < this.#end ? end : undefined;
  }
}

/** A number first, an adverb, or what looks like a verb before the last word, as in "user sees page". */
function isOutOfPlace(word: string, at: number, words: readonly string[]): boolean {
  if (at === 0 && /^[\d.,-]+$/.test(word)) return true;
  return /^[a-z]{4,}ly$/.test(word) || (at > 0 && at < words.length - 1 && /^[a-z]+[^sui]s$/.test(word));
}
