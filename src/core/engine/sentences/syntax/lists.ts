import type { Sentence, Span, SpanReader } from "../words/sentence.ts";

export interface List<Item> {
  items: Item[];
  /** Joined by "or". */
  isChoice: boolean;
}

export type Join = "and" | "or" | "comma";

const MOST_ITEMS = 20;

/** A comma, "and" or "or", or a comma and then either. */
export function joinAt(sentence: Sentence, at: number): Span<Join> | undefined {
  const comma = sentence.after("COMMA", at);
  const or = sentence.after("OR", comma ?? at);
  if (or) return { value: "or", end: or };
  const and = sentence.after("AND", comma ?? at);
  if (and) return { value: "and", end: and };
  return comma ? { value: "comma", end: comma } : undefined;
}

/**
 * Reads one item or several. "a and b or c" is not a list, since it could be grouped either way. An item
 * may hold "and" itself, as the key `terms_and_conditions` does, but only when it stands alone.
 */
export function listOf<Item>(
  read: SpanReader<Item>,
  isItem: (item: Item) => boolean = () => true,
): SpanReader<List<Item>> {
  return (sentence, at) => {
    const lists: Span<List<Item>>[] = [];
    const joins: Join[] = [];
    let before: Item[] = [];
    for (let start = at; before.length < MOST_ITEMS && !(joins.includes("and") && joins.includes("or")); ) {
      const spans = sentence.once(read, start);
      const joined = spans.find(({ end }) => joinAt(sentence, end));
      for (const { value, end } of spans) {
        if (start === at || (end <= (joined?.end ?? end) && isItem(value)))
          lists.push({ value: { items: [...before, value], isChoice: joins.includes("or") }, end });
      }
      if (!joined || !isItem(joined.value)) break;
      const join = joinAt(sentence, joined.end) as Span<Join>;
      before = [...before, joined.value];
      joins.push(join.value);
      start = join.end;
    }
    return lists;
  };
}
