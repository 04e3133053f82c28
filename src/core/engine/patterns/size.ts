const QUOTED = String.raw`\\Q[^]*?(?:\\E|$)`;
const ESCAPE = String.raw`\\[pPx]\{[^}]*\}|\\[^]`;
const CLASS = String.raw`\[\^?\]?(?:\[:\^?[a-z]+:\]|\\[^]|[^\]\\])*\]`;
const REPEAT = String.raw`\{(\d+)(?:,(\d*))?\}`;
const TOKEN = new RegExp(`${QUOTED}|${ESCAPE}|${CLASS}|${REPEAT}|[^]`, "g");

/** A Unicode class is hundreds of ranges, and is sorted and copied as such. */
const UNICODE_CLASS = /\\[pP]/g;
const UNICODE_CLASS_COST = 100_000;
/** Ignoring case, a range past Latin-1 is folded one code point at a time. */
const WIDE_RANGE = /-(?:\\x\{|[^\0-\xFF])/g;
const WIDE_RANGE_COST = 3_000_000;
const INSTRUCTION_COST = 500;
const PATTERN_COST = 10_000;

/** About how many instructions a pattern compiles to, with its counted repeats written out. */
export function expandedSize(source: string): number {
  const enclosing: number[] = [];
  let size = 0;
  let last = 0;
  for (const [token, least, most] of source.matchAll(TOKEN)) {
    if (token === "(") {
      enclosing.push(size);
      size = 0;
    } else if (token === ")") {
      last = size + 1;
      size = (enclosing.pop() ?? 0) + last;
    } else if (least === undefined) {
      last = 1;
      size += token.startsWith("\\Q") ? token.length : 1;
    } else {
      size += last * Math.min(Number(most || least), 1_000);
    }
  }
  return enclosing.reduce((sum, part) => sum + part, size);
}

/** Estimates the cost of compiling a pattern, in budget units, without compiling it. */
export function compileCost(source: string): number {
  const count = (part: RegExp): number => source.match(part)?.length ?? 0;
  const ignoresCase = /\(\?[a-zA-Z]*i/.test(source);
  return (
    PATTERN_COST +
    (source.length + expandedSize(source)) * INSTRUCTION_COST +
    count(UNICODE_CLASS) * UNICODE_CLASS_COST +
    (ignoresCase ? count(WIDE_RANGE) * WIDE_RANGE_COST : 0)
  );
}
