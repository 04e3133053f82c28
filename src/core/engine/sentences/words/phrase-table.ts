export interface Phrase<Label> {
  label: Label;
  /** The index of the first word after the phrase. */
  end: number;
}

interface Node<Label> {
  labels: Label[];
  next?: Map<string, Node<Label>>;
}

type Table<Label extends string> = Partial<Record<Label, string>>;

interface Entry<Label> {
  label: Label;
  phrase: string;
}

/**
 * A trie of phrases, by word. It is filled lazily, one group of opening letters at a time, to keep start-up
 * fast.
 */
export class PhraseTable<Label extends string> {
  readonly #tables: readonly Table<Label>[];
  readonly #root: Node<Label> = { labels: [] };
  #waiting?: Map<string, Entry<Label>[]>;

  constructor(...tables: Table<Label>[]) {
    this.#tables = tables;
  }

  /** Every phrase that starts at a word, longest first. */
  phrasesAt(words: readonly string[], start: number): Phrase<Label>[] {
    const first = words[start] as string;
    const found: Phrase<Label>[] = [];
    this.#load(first.charAt(0));
    this.#load(first.slice(0, 2));
    let node = this.#root.next?.get(first);
    for (let end = start + 1; node; end++) {
      for (const label of node.labels) found.push({ label, end });
      node = node.next?.get(words[end] ?? "");
    }
    return found.reverse();
  }

  #load(opening: string): void {
    this.#waiting ??= byOpening(this.#tables);
    const entries = this.#waiting.get(opening);
    if (!entries) return;
    this.#waiting.delete(opening);
    for (const { label, phrase } of entries)
      for (const spelling of spellings(phrase)) insert(this.#root, spelling, label);
  }
}

/** Groups phrases by their first two letters, or else by their first character. */
function byOpening<Label extends string>(tables: readonly Table<Label>[]): Map<string, Entry<Label>[]> {
  const groups = new Map<string, Entry<Label>[]>();
  const add = (label: Label, phrase: string): void => {
    const opening = phrase.slice(0, /^[a-z]{2}/.test(phrase) ? 2 : 1);
    const group = groups.get(opening);
    if (group) group.push({ label, phrase });
    else groups.set(opening, [{ label, phrase }]);
  };
  for (const table of tables) {
    for (const label in table) {
      for (const phrase of (table[label] as string).split(/,\s+/)) {
        if (phrase[0] === "(") for (const spelling of spellings(phrase)) add(label, spelling);
        else add(label, phrase);
      }
    }
  }
  return groups;
}

function spellings(phrase: string): string[] {
  const open = phrase.indexOf("(");
  const close = phrase.indexOf(")");
  if (open < 0 || close < 0) return [phrase];
  return `|${phrase.slice(open + 1, close)}`
    .split("|")
    .flatMap((part) => spellings(phrase.slice(0, open) + part + phrase.slice(close + 1)));
}

function insert<Label>(root: Node<Label>, phrase: string, label: Label): void {
  let node = root;
  for (const word of phrase.match(/[\u4E00-\u9FFF]|[^\s\u4E00-\u9FFF]+/g) ?? []) {
    node.next ??= new Map();
    const child = node.next.get(word) ?? { labels: [] };
    node.next.set(word, child);
    node = child;
  }
  if (!node.labels.includes(label)) node.labels.push(label);
}
