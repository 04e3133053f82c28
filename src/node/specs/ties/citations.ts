import { setOf } from "../../../core/lib/text.ts";
import type { Spec } from "../spec.ts";
import { isNumber, type NameToken, Phrases, type TokenMatch, tokensOf } from "./tokens.ts";

/** A test, as far as citing goes. */
export interface Named {
  /** With its suites. */
  name: string;
  file?: string;
}

interface Holder {
  spec: Spec;
  id: string;
}

/** A criterion that a test's name holds. */
export interface Citation extends Holder {
  /** Nothing but the id says which spec it means, so it counts only in a test that the change added or edited. */
  isBare: boolean;
}

/** The specs that have some id, by their name. */
type Holders = Map<string, Holder[]>;

/** An id in a name. */
interface Mention extends TokenMatch<Holders> {
  /** The spec whose name stands right before it. */
  qualifier?: string;
  /** That one or, with none, each spec that the rest of the name or the file names. */
  named: string[];
}

/** Words after which a plain number is an id, as in "Requirement 2.3". */
const NUMBERED = setOf("ac req requirement requirements criterion criteria task feature story");
/** What runners put before a scenario's title. */
const BEFORE_TITLE = setOf("test scenario outline");
/** What runners put between a suite's name and a test's. */
const SUITE_END = /[>›/]|::/;

/** Finds the criteria that a test's name cites, at a cost that depends only on that name. */
export class Citations {
  readonly #ids = new Phrases<Holders>();
  readonly #names = new Phrases<string>();
  readonly #namesInFile = new Map<string, string[]>();

  /** `otherNames` are those of the specs that aren't being checked, whose ids are not these specs'. */
  constructor(specs: readonly Spec[], otherNames: readonly string[] = []) {
    for (const spec of specs) {
      const key = this.#names.at(spec.name, () => spec.name);
      for (const id of new Set(spec.ids)) {
        const holders = this.#ids.at(id, () => new Map());
        holders.set(key, [...(holders.get(key) ?? []), { spec, id }]);
      }
    }
    for (const name of otherNames) this.#names.at(name, () => name);
  }

  in({ name, file }: Named): Citation[] {
    const tokens = tokensOf(name);
    return this.#mentionsIn(tokens, file).flatMap((mention) =>
      standsAsId(tokens, mention)
        ? holdersMeant(mention.value, mention.named, isWholeName(tokens, mention))
        : [],
    );
  }

  /** The criteria that a comment may mean. It is less strict, since it leads only to a suggestion. */
  inComment(comment: string, file: string): Holder[] {
    const tokens = tokensOf(comment);
    return this.#mentionsIn(tokens, file)
      .filter((mention) => mention.end - mention.start > 1 || standsAsId(tokens, mention))
      .flatMap(({ value, qualifier }) =>
        qualifier ? (value.get(qualifier) ?? []) : [...value.values()].flat(),
      );
  }

  #mentionsIn(tokens: readonly NameToken[], file: string | undefined): Mention[] {
    const names = this.#names.findIn(tokens);
    return this.#ids.findIn(tokens).flatMap((id) => {
      // The 11 in "task-11 #2" is part of the spec's name, and a word in a scenario's title names no spec.
      if (names.some((name) => isWithin(id, name) && !isWithin(name, id))) return [];
      const apart = names.filter(({ start, end }) => end <= id.start || start >= id.end);
      const qualifier = apart.find(({ end }) => end === id.start)?.value;
      const named = qualifier
        ? [qualifier]
        : [...new Set([...apart.map(({ value }) => value), ...this.#namesIn(file)])];
      const mention = { ...id, qualifier, named };
      return isPartOfLongerNumber(tokens, mention) ? [] : mention;
    });
  }

  #namesIn(file = ""): string[] {
    const known = this.#namesInFile.get(file) ?? this.#names.findIn(tokensOf(file)).map(({ value }) => value);
    this.#namesInFile.set(file, known);
    return known;
  }
}

function holdersMeant(holders: Holders, named: readonly string[], isWhole: boolean): Citation[] {
  const own = named.flatMap((name) => holders.get(name) ?? []);
  if (own.length > 0) return own.map((holder) => ({ ...holder, isBare: false }));
  if (holders.size > 1) return [];
  const [only = []] = holders.values();
  // A runner of scenarios gives the title alone, and nobody can rename that test.
  const titled = only.filter(({ spec }) => isWhole && spec.format?.namesTestsByTitle);
  if (titled.length > 0) return titled.map((holder) => ({ ...holder, isBare: false }));
  return named.length > 0 ? [] : only.map((holder) => ({ ...holder, isBare: true }));
}

function isWithin(inner: TokenMatch<unknown>, outer: TokenMatch<unknown>): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Neither "FR-1.2" nor `task_4_1` cites its first number alone, and "1.2.3" doesn't cite 2.3. */
function isPartOfLongerNumber(tokens: readonly NameToken[], { start, end, qualifier }: Mention): boolean {
  const joiner = isNumber(tokens[start]) ? /^[._]$/ : /^\.$/;
  const joins = (at: number): boolean =>
    isNumber(tokens[at - 1]) && isNumber(tokens[at]) && joiner.test(`${tokens[at]?.gap}`);
  return joins(end) || (!qualifier && joins(start));
}

/** Tests are full of numbers, so an id that is only digits must be set off as one. */
function standsAsId(tokens: readonly NameToken[], { start, end, qualifier }: Mention): boolean {
  if (qualifier || !tokens.slice(start, end).every(isNumber)) return true;
  const { gap } = tokens[start] as NameToken;
  if (gap.endsWith("#") || NUMBERED.has(`${tokens[start - 1]?.word}`)) return true;
  return end - start > 1 && (startsName(tokens, start) || gap.endsWith("("));
}

function startsName(tokens: readonly NameToken[], at: number): boolean {
  return at === 0 || SUITE_END.test(`${tokens[at]?.gap}`) || BEFORE_TITLE.has(`${tokens[at - 1]?.word}`);
}

/** But for its suites, and an outline's example after it. */
function isWholeName(tokens: readonly NameToken[], { start, end }: Mention): boolean {
  const next = tokens[end];
  return startsName(tokens, start) && (!next || /[[(#]|--/.test(next.gap) || SUITE_END.test(next.gap));
}
