/** A word or number of a name, in lower case. */
export interface NameToken {
  word: string;
  /** What stands between it and the token before. */
  gap: string;
}

/**
 * A number with the small letters right after it ("001a"), a Chinese or Japanese character, a run of capitals,
 * or a word. So `TestFR001`, `test_fr_001` and "FR-001" all end in the same two tokens.
 */
const TOKEN =
  /\d+[a-z]*|[\u3040-\u9FFF]|[A-Z]+(?![a-z])|(?:(?![\u3040-\u9FFF])[\p{L}\p{M}])(?:(?![A-Z\u3040-\u9FFF])[\p{L}\p{M}])*/gu;

export function tokensOf(name: string): NameToken[] {
  const source = name.normalize("NFKC");
  let end = 0;
  return [...source.matchAll(TOKEN)].map(({ 0: word, index }) => {
    const gap = source.slice(end, index);
    end = index + word.length;
    return { word: word.toLowerCase(), gap };
  });
}

export interface TokenMatch<Value> {
  value: Value;
  /** The index of the first matched token, and of the token after the last. */
  start: number;
  end: number;
}

interface Node<Value> {
  next: Map<string, Node<Value>>;
  value?: Value;
}

/**
 * Finds any of many phrases in a name, at a cost that doesn't depend on how many there are. It is a trie of
 * characters, so that "OAuth", "oauth" and "o_auth" are the same phrase, but a match takes whole tokens.
 */
export class Phrases<Value> {
  readonly #root: Node<Value> = { next: new Map() };

  /** The value stored for `phrase`, created with `make` if there is none yet. */
  at(phrase: string, make: () => Value): Value {
    let node = this.#root;
    const tokens = tokensOf(phrase);
    for (const character of tokens.map((_, at) => spelling(tokens, at, 0)).join("")) {
      if (!node.next.has(character)) node.next.set(character, { next: new Map() });
      node = node.next.get(character) as Node<Value>;
    }
    node.value ??= make();
    return node.value;
  }

  /** The longest match at each place, from the left. Matches don't overlap. */
  findIn(tokens: readonly NameToken[]): TokenMatch<Value>[] {
    const matches: TokenMatch<Value>[] = [];
    for (let start = 0; start < tokens.length; ) {
      const match = this.#longestAt(tokens, start);
      if (match) matches.push(match);
      start = match?.end ?? start + 1;
    }
    return matches;
  }

  #longestAt(tokens: readonly NameToken[], start: number): TokenMatch<Value> | undefined {
    let node: Node<Value> | undefined = this.#root;
    let longest: TokenMatch<Value> | undefined;
    for (let at = start; node && at < tokens.length; at++) {
      for (const character of spelling(tokens, at, start)) node = node?.next.get(character);
      if (node?.value !== undefined) longest = { value: node.value, start, end: at + 1 };
    }
    return longest;
  }
}

export function isNumber(token: NameToken | undefined): boolean {
  return /^\d/.test(token?.word ?? "");
}

/**
 * A token's characters in the trie. Adjacent numbers get a separator, so that 1.12 differs from 11.2, and a
 * phrase that starts "2 3" differs from 2.3.
 */
function spelling(tokens: readonly NameToken[], at: number, start: number): string {
  const { word, gap } = tokens[at] as NameToken;
  if (at === start || !isNumber(tokens[at]) || !isNumber(tokens[at - 1])) return word;
  return `${at === start + 1 && !/^[._-]$/.test(gap) ? " " : "."}${word}`;
}
