import type { Sentence, Span, SpanReader } from "../words/sentence.ts";
import { type List, listOf } from "./lists.ts";
import { bareNames, names } from "./name-spans.ts";
import { Name } from "./names.ts";
import { isInsideWord, type Quantity, quantities } from "./numbers.ts";
import { type Value, values } from "./values.ts";

/** What a clause is about: a name, or a URL or bare path. A path may turn out to name a file. */
export type ClauseSubject = Name | { address: string; name: Name };

/** The free-text parts of a sentence, as opposed to the fixed phrases from the tables. */
export interface Slots {
  subjects: List<ClauseSubject>;
  names: List<Name>;
  name: Name;
  /** The name after a number. Unlike `name`, it never skips a leading article. */
  things: Name;
  values: List<Value>;
  value: Value;
  /** A verb that names a job: "builds". */
  job: string;
  number: Quantity;
  upper: Quantity;
  /** The 9 of "9/9". */
  everyOne: number;
  statuses: List<number | string>;
  sha256: string;
  header: string;
}

export const SLOTS: { [Slot in keyof Slots]: SpanReader<Slots[Slot]> } = {
  subjects: listOf(subjects, (subject) => !isName(subject) || !subject.isClause),
  names: listOf(names, (name) => !name.isClause),
  name: names,
  things: (sentence, at) => (isInsideWord(sentence, at) ? [] : bareNames(sentence, at)),
  values: listOf(values),
  value: values,
  job: (sentence, at) => {
    const end = sentence.after("COMPILES", at);
    return end ? [{ value: sentence.text(at, end), end }] : [];
  },
  number: quantities,
  upper: quantities,
  everyOne: token(/^(\d{1,6})\/\1$/, Number.parseInt),
  statuses: listOf(token(/^[1-5](?:\d\d|xx)$/i, (text) => Number(text) || text.toLowerCase())),
  sha256: token(/^(?:sha256:)?[\da-f]{64}$/i, String),
  header: token(/^[A-Za-z][\w-]*$/, String),
};

function token<Result>(shape: RegExp, read: (text: string) => Result): SpanReader<Result> {
  return ({ tokens }, at) => {
    const text = tokens[at]?.text ?? "";
    return shape.test(text) ? [{ value: read(text), end: at + 1 }] : [];
  };
}

function subjects(sentence: Sentence, at: number): Span<ClauseSubject>[] {
  const pages = addresses(sentence, at);
  return pages.length > 0 ? pages : sentence.once(names, at);
}

/** "the page at URL", "GET /health", "the /docs page", "在 /docs". */
function addresses(sentence: Sentence, start: number): Span<ClauseSubject>[] {
  let at = sentence.after("ARTICLE", start) ?? sentence.after("IN", start) ?? start;
  const afterPage = sentence.after("PAGE", at);
  if (afterPage) at = sentence.after("IN", afterPage) ?? afterPage;
  const isBracketed = sentence.after("OPEN", at) && sentence.after("CLOSE", at + 2);
  if (isBracketed || sentence.tokens[at]?.form === "get") at++;
  const found = sentence.tokens[at];
  const address = found?.form === "" && /^(?:GET +)?((?:https?:\/)?\/\S*)$/i.exec(found.text)?.[1];
  if (!address) return [];
  const next = at + (isBracketed ? 2 : 1);
  const ends = [next, sentence.after("PAGE", next), sentence.after("COMMA", next)];
  const value = { address, name: new Name(sentence, at, at + 1) };
  return ends.flatMap((end) => (end ? { value, end } : []));
}

export function isName(subject: ClauseSubject | undefined): subject is Name {
  return subject instanceof Name;
}
