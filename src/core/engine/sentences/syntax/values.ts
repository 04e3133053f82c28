import type { Sentence, Span, WordRole } from "../words/sentence.ts";
import { Name } from "./names.ts";
import { type Quantity, quantities } from "./numbers.ts";

/** What something must equal or contain. */
export interface Value {
  text: string;
  form: "quote" | "code" | "url" | "regex" | "bare";
  /** The role of a bare value that is a known word. */
  role?: WordRole;
  quantity?: Quantity;
  /** The same words as a name, since `a equals b` may compare two keys. */
  name: Name;
}

const KNOWN: readonly WordRole[] = ["TRUE", "FALSE", "NULL", "STATE", "ALARM", "PROSE"];
const MOST_HAN = 12;
const MOST_CAPITALIZED = 5;

/** Quoted text or, without quotes, a number, one word, Capitalized Words or a run of Han characters. */
export function values(sentence: Sentence, start: number): Span<Value>[] {
  const span = (end: number, form: Value["form"], quantity?: Quantity): Span<Value> => {
    const role = KNOWN.find((known) => sentence.after(known, start) === end);
    const name = new Name(sentence, start, end);
    return { value: { text: sentence.text(start, end), form, role, quantity, name }, end };
  };
  const kind = sentence.tokens[start]?.kind;
  if (kind === undefined || kind === "symbol") return [];
  if (kind !== "word" && kind !== "han") return [span(start + 1, kind)];
  // The "Not" of "status is Not Started" is the value's own first word.
  if (start > 1 && /^Not? [A-Z][a-z]/.test(sentence.text(start - 1, start + 1))) return [];
  const numbers = sentence.once(quantities, start);
  const spans = numbers.map(({ value, end }) => span(end, "bare", value));
  for (let end = start + 1; continuesValue(sentence, start, end); end++) {
    if (!numbers.some((number) => number.end === end)) spans.push(span(end, "bare"));
  }
  return spans;
}

function continuesValue({ tokens }: Sentence, start: number, end: number): boolean {
  const [first, last] = [tokens[start], tokens[end - 1]];
  if (!first || last?.kind !== first.kind) return false;
  if (first.kind === "han") return end - start <= MOST_HAN;
  const isCapitalized = /^[A-Z]/.test(first.text) && /^[A-Z\d]/.test(last.text);
  return first === last || (isCapitalized && end - start <= MOST_CAPITALIZED);
}
