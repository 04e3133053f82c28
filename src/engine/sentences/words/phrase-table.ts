export interface Phrase<Label> {
  label: Label;
  /** Where the words after it start. */
  end: number;
}

interface Node<Label> {
  labels: Label[];
  next?: Map<string, Node<Label>>;
}

type Table<Label extends string> = Partial<Record<Label, string>>;

/** Finds the phrases of some tables in a row of words. It is built on first use, not at start-up. */
export class PhraseTable<Label extends string> {
  readonly #tables: readonly Table<Label>[];
  #root?: Node<Label>;

  constructor(...tables: Table<Label>[]) {
    this.#tables = tables;
  }

  /** Every phrase that starts at a word, longest first. */
  phrasesAt(words: readonly string[], start: number): Phrase<Label>[] {
    this.#root ??= this.#build();
    const found: Phrase<Label>[] = [];
    let node: Node<Label> | undefined = this.#root;
    for (let at = start; node && at < words.length; at++) {
      node = node.next?.get(words[at] as string);
      if (node) for (const label of node.labels) found.push({ label, end: at + 1 });
    }
    return found.reverse();
  }

  #build(): Node<Label> {
    const root: Node<Label> = { labels: [] };
    for (const table of this.#tables) {
      for (const [label, line] of Object.entries(table) as [Label, string][]) {
        for (const phrase of line.split(/,\s+/).flatMap(spellings)) insert(root, phrase, label);
      }
    }
    return root;
  }
}

function spellings(phrase: string): string[] {
  const group = /\(([^()]+)\)/.exec(phrase);
  if (!group) return [phrase];
  return ["", ...(group[1] as string).split("|")].flatMap((part) =>
    spellings(phrase.replace(group[0], part)),
  );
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
