import type { Json } from "./json.ts";

export const JSON_LIMITS = { depth: 100, values: 500_000, digits: 300 } as const;

export type JsonFault = { fault: "syntax"; position?: number } | { fault: keyof typeof JSON_LIMITS };
export type ParsedJson = { value: Json; values: number } | JsonFault;

const LITERAL = /^(?:true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const INTEGER = /(-?\d+)(?:\.0+)?/y;
const CHUNK = 1_000;
const TOO_BIG = Number(`1e${JSON_LIMITS.digits}`);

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
 * Checks the limits and finds big integers before anything is allocated. It stops at the first invalid
 * literal, so that a long log starting with "[INFO]" gets a syntax fault instead of exceeding a limit.
 */
function scan(json: string): { values: number; bigIntegers: number[] } | JsonFault {
  const token = /["[\]{}:]|[-\w.+]+/g;
  /** Offsets in the text. */
  const bigIntegers: number[] = [];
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
      if (Math.abs(Number(word)) >= TOO_BIG) return { fault: "digits" };
      if (/^-?\d+(?:\.0+)?$/.test(word)) bigIntegers.push(match.index);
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

/**
 * Replaces each big integer with a placeholder that `restore` turns into a `bigint`. The placeholder encodes
 * the integer's offset, times `TOO_BIG` so that no real number can collide with it.
 */
function parseExactly(json: string, bigIntegers: readonly number[]): Json {
  const chunks: string[] = [];
  let copied = 0;
  // Joined a chunk at a time, since a million small strings outweigh the text many times over.
  for (let at = 0; at < bigIntegers.length; at += CHUNK) {
    const parts = bigIntegers.slice(at, at + CHUNK).map((start) => {
      const before = json.slice(copied, start);
      copied = start + integerAt(json, start)[0].length;
      return `${before}${start + 1}e${JSON_LIMITS.digits}`;
    });
    chunks.push(parts.join(""));
  }
  return restore(JSON.parse(chunks.join("") + json.slice(copied)), json);
}

function integerAt(json: string, start: number): RegExpExecArray {
  INTEGER.lastIndex = start;
  return INTEGER.exec(json) as RegExpExecArray;
}

function restore(value: Json, json: string): Json {
  if (typeof value === "number" && value >= TOO_BIG) {
    return BigInt(integerAt(json, Math.round(value / TOO_BIG) - 1)[1] as string);
  }
  if (typeof value !== "object" || value === null) return value;
  const entries = value as Record<string | number, Json>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    entries[key] = restore(entries[key] as Json, json);
  }
  return value;
}

/** For JSON that this program wrote itself, such as a stored column. */
export function parseOwnJson<Value>(source: string): Value {
  const parsed = parseJson(source);
  if ("fault" in parsed) throw new SyntaxError(`Stored JSON is unreadable (${parsed.fault})`);
  return parsed.value as Value;
}
