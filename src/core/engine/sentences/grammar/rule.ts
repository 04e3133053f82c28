import type { Evidence } from "../../evidence/evidence.ts";
import { allOf, anyOf, type Meaning } from "../meaning/draft.ts";
import type { List } from "../syntax/lists.ts";
import type { Found } from "../syntax/match.ts";
import type { Name } from "../syntax/names.ts";
import { type ClauseSubject, isName } from "../syntax/slots.ts";

/** Roles that change a clause's meaning. A clause that has one matches only rules that list it in `heeds`. */
const MODIFIERS = [
  "NOT",
  "ALL",
  "TASK",
  "COUNT",
  "LENGTH",
  "EXIT_CODE",
  "STATUS",
  "DIGEST",
  "BODY",
  "RENDERED",
] as const;

type Modifier = (typeof MODIFIERS)[number];

export function isModifier(word: string): word is Modifier {
  return MODIFIERS.includes(word as Modifier);
}

export interface Rule<About> {
  pattern: string;
  heeds?: readonly Modifier[];
  mean(about: About, found: Found, evidence: Evidence): Meaning;
}

/** Pieces that several patterns share. */
export const SHARED: Readonly<Record<string, string>> = {
  helpers: "(MODAL | BE | DO)*",
  // Only English allows words after the verb: in 状态为已完成 and 状态为未完成, 已 and 未 belong to the value.
  aux: "(MODAL | DO | ALL | BOTH)* (BE STILL? (ALL | BOTH)? | (IS STILL?)? NOT BE?)?",
  is: "BE | EQUALS | OF | COLON",
  has: "HAVE | CONTAIN | REPORTS | WITH",
  aspect: "COUNT | LENGTH | EXIT_CODE | STATUS | DIGEST | BODY",
  comparator: "GTE | GT | LTE | LT",
  limit: "OR_MORE | OR_LESS",
  amount: `((comparator | EXACTLY) (MODAL? (HAVE | PROVIDE | CONTAIN | NEED) | BE | OF)?)? $number CLASSIFIER? limit?
    | (BETWEEN $number CLASSIFIER? AND | BETWEEN? $number CLASSIFIER? TO) $upper CLASSIFIER? INCLUSIVE?
    | (GTE | GT) $number CLASSIFIER? COMMA? (AND | BUT)? (LTE | LT) $upper CLASSIFIER?
    | $number AND $upper CLASSIFIER? INCLUSIVE`,
  holder: "ARTICLE? HOLDER PLACE? | IT",
  offer: "THERE helpers | holder? (MODAL | DO)* (THERE_IS | PROVIDE | NEED | HAVE | CONTAIN)",
  denial: `THERE helpers NOT BE? | holder? (MODAL | DO)* NOT (THERE_IS | HAVE | CONTAIN)`,
  succeeds: "RUNS? (ALL | BOTH)? RUNS? PASS",
};

/** Wraps rules so that they apply only when the subject is a name, not a URL. */
export function ofNames(rules: readonly Rule<Name>[]): Rule<ClauseSubject>[] {
  return rules.map((rule) => ({
    ...rule,
    mean: (subject, found, evidence) => (isName(subject) ? rule.mean(subject, found, evidence) : undefined),
  }));
}

/** Whether one item of a list is enough. A negation covers the whole list, whatever joins it. */
export function isChoice(list: List<unknown> | undefined, { EITHER, negations }: Found): boolean {
  return negations === 0 && (list?.isChoice === true || EITHER === true);
}

export function eachOf<Item>(
  list: List<Item> | undefined,
  found: Found,
  mean: (item: Item) => Meaning,
): Meaning {
  const meanings: Meaning[] = [];
  for (const item of list?.items ?? []) {
    const meaning = mean(item);
    if (!meaning) return undefined;
    meanings.push(meaning);
  }
  return isChoice(list, found) ? anyOf(meanings) : allOf(meanings);
}
