import { toNumber } from "../../../lib/fields.ts";
import { setOf } from "../../../lib/text.ts";
import type { Sentence, Span } from "../words/sentence.ts";
import { termsOf } from "../words/terms.ts";

export interface Quantity {
  amount: number | bigint;
  /** The digits as typed, so that "1.10" is not "1.1". */
  digits: string;
  unit?: string;
  /** What its last word multiplies by, as "million" does. */
  scale?: number;
  /** All of it as typed, unit included. */
  text: string;
}

export const UNITS = setOf("ms s min h day byte kb kib mb mib gb gib percent px rps qps fps usd km kg point");

/** Only units of time are converted. Sizes are not, since a megabyte may be 1000 or 1024 kilobytes. */
export const MILLISECONDS: ReadonlyMap<string, number> = new Map(
  Object.entries({ ms: 1, s: 1e3, min: 6e4, h: 36e5 }),
);

const ONES = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`;
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const SMALL: ReadonlyMap<string, number> = new Map([
  ...ONES.split(/\s+/).map((word, value) => [word, value] as const),
  ...TENS.split(" ").map((word, index) => [word, 20 + 10 * index] as const),
  ...[..."零一二三四五六七八九"].map((word, value) => [word, value] as const),
  ["两", 2],
]);
const SCALES: ReadonlyMap<string, number> = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, 十: 10, 百: 100, 千: 1e3, 万: 1e4 }),
);
const DIGITS = /^(\$)?(-?(?:\d[\d,]*(?:\.\d+)?|\.\d+))([a-z]*)$/;
const LONGEST_NUMBER = 9;

/** A number in digits or words, with its unit if it has one. */
export function quantities(sentence: Sentence, at: number): Span<Quantity>[] {
  const { tokens } = sentence;
  const isPercent = [..."百分之"].every((form, offset) => tokens[at + offset]?.form === form);
  const [, dollar, typed, suffix] = DIGITS.exec(tokens[at]?.form ?? "") ?? [];
  const number =
    typed === undefined
      ? spelled(sentence, isPercent ? at + 3 : at)
      : scaled(typed.replaceAll(",", ""), sentence, at + 1);
  const amount = toNumber(number?.value);
  if (!number || amount === undefined) return [];
  const scale = SCALES.get(tokens[number.end - 1]?.form ?? "");
  const quantity = (unit?: string, end: number = number.end): Span<Quantity> => ({
    value: { amount, digits: number.value, unit, scale, text: sentence.text(at, end) },
    end,
  });
  if (isPercent) return [quantity("percent")];
  if (dollar) return suffix ? [] : [quantity("usd")];
  if (suffix) return unitNamed(suffix) ? [quantity(unitNamed(suffix))] : [];
  const unit = unitAt(sentence, number.end);
  return unit ? [quantity(unit.value, unit.end), quantity()] : [quantity()];
}

/** Chinese counts with a classifier, as in 三个依赖. Without one, the 三 of 三方依赖 is part of a word. */
export function isInsideWord({ tokens }: Sentence, at: number): boolean {
  return tokens[at]?.kind === "han" && /^[一二两三四五六七八九十]$/.test(tokens[at - 1]?.form ?? "");
}

/** "2 million", "1.5 万". */
function scaled(digits: string, sentence: Sentence, at: number): Span<string> {
  const scale = SCALES.get(sentence.tokens[at]?.form ?? "");
  if (!scale || scale < 1_000) return { value: digits, end: at };
  return { value: String(Number((Number(digits) * scale).toPrecision(15))), end: at + 1 };
}

function unitAt(sentence: Sentence, at: number): Span<string> | undefined {
  for (let end = Math.min(at + 2, sentence.tokens.length); end > at; end--) {
    const value = unitNamed(sentence.text(at, end));
    if (value) return { value, end };
  }
  return undefined;
}

function unitNamed(word: string): string | undefined {
  if (word === "%") return "percent";
  const term = UNITS.has(word) ? word : termsOf(word.toLowerCase()).join(" ");
  return UNITS.has(term) ? term : undefined;
}

/** "twenty-one", "two hundred", "一百零五". Digits side by side ("两三", "one two") are not one number. */
function spelled(sentence: Sentence, start: number): Span<string> | undefined {
  let [total, group, digit] = [0, 0, undefined as number | undefined];
  let lastScale = 1;
  let end = start;
  for (; end < start + LONGEST_NUMBER; end++) {
    const word = sentence.tokens[end]?.form ?? "";
    const isOne = word === "a" && SCALES.has(sentence.tokens[end + 1]?.form ?? "");
    const [small, scale] = [isOne ? 1 : smallNumber(word), SCALES.get(word)];
    if (small !== undefined) {
      if (digit && !(digit >= 20 && digit % 10 === 0 && small < 10)) break;
      if (small === 0) lastScale = 1;
      digit = (digit ?? 0) + small;
    } else if (scale !== undefined) {
      if (scale < 1_000 || word === "千") group += (digit ?? 1) * scale;
      else [total, group] = [total + (group + (digit ?? 0) || 1) * scale, 0];
      digit = undefined;
      // 一百五 is 150: a last digit takes the place below the scale before it.
      lastScale = word.length === 1 ? scale / 10 : 1;
    } else if (word !== "and" || end === start || !isInnerAnd(sentence, end)) break;
  }
  return end > start ? { value: String(total + group + (digit ?? 0) * lastScale), end } : undefined;
}

/** As in "two hundred and fifty", but not "between one hundred and two hundred". */
function isInnerAnd({ tokens }: Sentence, at: number): boolean {
  const [before = "", , next = "", after = ""] = tokens.slice(at - 1, at + 3).map((token) => token.form);
  return before === "hundred" && smallNumber(next) !== undefined && !SCALES.has(after);
}

function smallNumber(word: string): number | undefined {
  const [first = "", second, ...rest] = word.includes("-") ? word.split("-") : [word];
  const [tens, ones] = [SMALL.get(first), SMALL.get(second ?? "")];
  if (second === undefined) return tens;
  return tens && ones && tens >= 20 && ones < 10 && rest.length === 0 ? tens + ones : undefined;
}
