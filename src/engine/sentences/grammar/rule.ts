import type { Evidence } from "../../evidence/evidence.ts";
import type { Awaitable } from "../../kinds/kind.ts";
import { allOf, anyOf, type Meaning } from "../meaning/draft.ts";
import type { List } from "../syntax/lists.ts";
import type { Found } from "../syntax/pattern.ts";
import type { Role } from "../words/sentence.ts";

/** Words that change what any clause asks. A rule that doesn't say it heeds one can't match with it. */
export const MODIFIERS = [
  "NOT",
  "ALL",
  "COUNT",
  "EXIT_CODE",
  "STATUS",
  "DIGEST",
  "BODY",
  "RENDERED",
] as const satisfies Role[];

export interface Rule<About> {
  pattern: string;
  /** The modifiers that `mean` takes into account. */
  heeds?: readonly (typeof MODIFIERS)[number][];
  mean(about: About, found: Found, evidence: Evidence): Awaitable<Meaning>;
}

/** Pieces that several rules share. */
export const SHARED: Readonly<Record<string, string>> = {
  aux: "(MODAL | BE | DO | ALL | BOTH)* (NOT BE?)?",
  aspect: "COUNT | EXIT_CODE | STATUS | DIGEST | BODY",
  comparator: "GTE | GT | LTE | LT",
  amount: `(comparator | EXACTLY)? (HAVE | PROVIDE | CONTAIN | BE | MODAL HAVE?)? $number CLASSIFIER? limit?
    | (BETWEEN $number AND | BETWEEN? $number TO) $upper CLASSIFIER? INCLUSIVE?
    | $number AND $upper CLASSIFIER? INCLUSIVE`,
  limit: "OR_MORE | OR_LESS",
  /** What may come before the things that a clause asks for. */
  offer: `INTRO? (THERE (MODAL | BE)* | (ARTICLE? HOLDER PLACE?)? MODAL* (THERE_IS | PROVIDE | NEED | HAVE | CONTAIN))`,
  given: "(MODAL | BE | DO)* (PRESENT | REQUIRED) IN_EVIDENCE?",
  is: "BE | EQUALS | OF | COLON",
};

/** A meaning for each item of a list. A negation covers the whole list, whether "and" or "or" joins it. */
export async function eachOf<Item>(
  list: List<Item> | undefined,
  found: Found,
  mean: (item: Item) => Awaitable<Meaning>,
): Promise<Meaning> {
  const meanings: Meaning[] = [];
  for (const item of list?.items ?? []) {
    const meaning = await mean(item);
    if (!meaning) return undefined;
    meanings.push(meaning);
  }
  return list?.isChoice && found.negations === 0 ? anyOf(meanings) : allOf(meanings);
}
