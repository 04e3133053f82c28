import type { Json } from "./json.ts";

export const JSON_LIMITS = { depth: 100, values: 500_000, digits: 300 } as const;

export type JsonFault = { fault: "syntax"; position?: number } | { fault: keyof typeof JSON_LIMITS };
export type ParsedJson = { value: Json; values: number } | JsonFault;

const LITERAL = /^(?:true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;

type Span = [start: number, end: number];

/**
 * `JSON.parse` within limits, keeping every digit of big integers. A fault never quotes the input,
 * which the runtime's own message does.
 */
export function parseJson(source: string): ParsedJson {
  const json = source.startsWith("\uFEFF") ? source.slice(1) : source;
  const scanned = scan(json);
  if ("fault" in scanned) return scanned;
  try {
    const value: Json = JSON.parse(json);
    const { values, bigIntegers } = scanned;
    return { value: bigIntegers.length === 0 ? value : parseExactly(json, bigIntegers), values };
  } catch (error) {
    const position = /at position (\d+)(?: \(line \d+ column \d+\))?$/.exec((error as Error).message)?.[1];
    return position === undefined ? { fault: "syntax" } : { fault: "syntax", position: Number(position) };
  }
}

/**
 * Measures the text before any memory is spent on its values. Syntax is left to `JSON.parse`, but the
 * scan stops where that is sure to, so that a long log starting "[INFO]" is not JSON past a limit.
 */
function scan(json: string): { values: number; bigIntegers: Span[] } | JsonFault {
  const token = /["[\]{}:]|[-\w.+]+/g;
  const bigIntegers: Span[] = [];
  let depth = 0;
  let values = 0;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [word] = match;
    if (word === "]" || word === "}") {
      if (--depth <= 0) break;
      continue;
    }
    // A colon shows that the string before it was a key, not a value.
    values += word === ":" ? -1 : 1;
    if (values > JSON_LIMITS.values) return { fault: "values" };
    if (word === '"') token.lastIndex = endOfString(json, token.lastIndex);
    else if (word === "[" || word === "{") {
      if (++depth > JSON_LIMITS.depth) return { fault: "depth" };
    } else if (word !== ":" && !LITERAL.test(word)) {
      break;
    } else if (Math.abs(Number(word)) > Number.MAX_SAFE_INTEGER) {
      if (Math.abs(Number(word)) >= 10 ** JSON_LIMITS.digits) return { fault: "digits" };
      if (/^-?\d+(?:\.0+)?$/.test(word)) bigIntegers.push([match.index, token.lastIndex]);
    }
  }
  return { values, bigIntegers };
}

function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return json.length;
}

function parseExactly(json: string, bigIntegers: readonly Span[]): Json {
  const mark = crypto.randomUUID();
  let marked = "";
  let copied = 0;
  for (const [start, end] of bigIntegers) {
    marked += `${json.slice(copied, start)}"${mark}${json.slice(start, end).split(".")[0]}"`;
    copied = end;
  }
  return JSON.parse(marked + json.slice(copied), (_, value: unknown) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** For JSON that this program wrote itself, such as a stored column. */
export function parseOwnJson<Value>(source: string): Value {
  const parsed = parseJson(source);
  if ("fault" in parsed) throw new SyntaxError(`Stored JSON is unreadable (${parsed.fault})`);
  return parsed.value as Value;
}
