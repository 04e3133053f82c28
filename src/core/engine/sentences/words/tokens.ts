import { HAN, LETTER } from "./letters.ts";
import { simplified } from "./traditional.ts";

export interface Token {
  /** `han` is one character, since Chinese has no spaces; `code` is text in backticks. */
  kind: "word" | "han" | "symbol" | "quote" | "code" | "url" | "regex";
  /** As typed, without quotation marks. Outside quotes, full-width characters are converted to ASCII. */
  text: string;
  /**
   * The lower-case or simplified form, for phrase lookup. Empty for a literal, which never matches a phrase.
   */
  form: string;
  start: number;
  end: number;
}

const CLOSERS: Readonly<Record<string, string>> = {
  '"': '"',
  "'": "'",
  "`": "`",
  "“": "”",
  "‘": "’",
  "「": "」",
  "『": "』",
  "《": "》",
  "«": "»",
  "＂": "＂",
};

const SKIPPED = /(?:[\s\u200B-\u200D\u2060\uFEFF]|\*\*(?!\/\*))+/y;
/** Most words are this simple, and need none of the patterns below. */
const SIMPLE_WORD = /[A-Za-z]\w*(?= |$)/y;
/** The verb of "isn't", which is two words. */
const CONTRACTED = /(?:is|are|was|were)(?=n't\b)/iy;
const HAN_CHARACTER = new RegExp(HAN, "y");
const JSON_PATH = new RegExp(String.raw`\$(?:\.\.?(?:${LETTER}|${HAN}|\*)+|\[[^\]]{1,200}\])+`, "y");
const GROUPED_NUMBER = /\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)/y;
/** The start of a range such as 3-5, and then its dash. */
const RANGE = /\d{1,3}(?=-\d{1,3}(?![\w.-]))|(?<=\d)-(?=\d)/y;
const WORD = new RegExp(
  String.raw`(?:--?|\.{1,2}/|[@$#])?${LETTER}+(?:[-./:@+]${LETTER}+|'t\b|\[\d+\])*`,
  "y",
);
/** `src/**`, `*.md` or `docs/`, but not the stars around bold text. */
const GLOB =
  /(?=[\w.@*/-]{0,200}?(?:\/\*|\*[./][\w*{]))(?:[\w@*/-]|\.(?=\S)|\{[\w.,-]+\})+|(?:[\w.-]+\/)+(?=\s|$)/y;
const DOTTED_WORD = new RegExp(String.raw`(?<![A-Za-z0-9])\.${LETTER}+(?:[-./]${LETTER}+)*`, "y");
const SYMBOL = /'s\b|=>|[<>!=]=|./suy;
const ADDRESS_START = /<?https?:\/\/|(?<![A-Za-z0-9])\//iy;
/** Chinese is part of an address only where it starts a segment: in `/docs返回` it is the next word. */
const ADDRESS = new RegExp(`(?:=(?!>)|[!#-;?-_a-~\u00C0-\u024F]|(?<=[/=#_-])${HAN}+)+`, "y");
const MARKDOWN_LINK = /\[[^[\]]{0,200}\]\((?=https?:\/\/|\/)/y;
const REGEX = /\/(?:\\.|[^\\/])+\/[a-z]*(?![\w/])/y;
const FLAT_JSON = /[[{](?:"[^"]*"|true|false|null|[-\d.,: ])*[\]}]/y;
const BEFORE_REGEX = /^(?:match(?:es|ing)?|pattern|regexp?|expression|配|则|式)$/;

export function tokenize(source: string): Token[] {
  const narrow = narrowed(source);
  const unclosed = new Set<string>();
  const tokens: Token[] = [];
  for (let at = take(SKIPPED, narrow, 0).length; at < source.length; ) {
    const token =
      tokenOf("word", take(SIMPLE_WORD, narrow, at), at) ??
      quoted(source, at, unclosed) ??
      regex(source, at, tokens.at(-1)) ??
      address(source, at) ??
      json(source, at) ??
      plain(narrow, at);
    tokens.push(token);
    at = token.end + take(SKIPPED, narrow, token.end).length;
  }
  return tokens;
}

/**
 * Converts full-width characters to ASCII, keeping offsets. The full-width comma stays: it never groups
 * digits.
 */
function narrowed(source: string): string {
  return source.replace(/[！-＋－-～’]/g, (wide) =>
    wide === "’" ? "'" : String.fromCharCode(wide.charCodeAt(0) - 0xfee0),
  );
}

function take(pattern: RegExp, source: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.test(source) ? source.slice(at, pattern.lastIndex) : "";
}

function quoted(source: string, start: number, unclosed: Set<string>): Token | undefined {
  const opener = source.charAt(start);
  const closer = CLOSERS[opener];
  if (!closer || unclosed.has(opener)) return undefined;
  if (`"'`.includes(opener) && /[A-Za-z0-9`]/.test(source.charAt(start - 1))) return undefined;
  let close = source.indexOf(closer, start + 1);
  while (close >= 0 && isInsideQuote(source, close)) close = source.indexOf(closer, close + 1);
  if (close < 0) {
    unclosed.add(opener);
    return undefined;
  }
  // In "the '90s => test 'a' passes" the first mark is an apostrophe, since the second opens a quotation.
  if (opener === "'" && /^ '\w/.test(source.slice(close - 1, close + 2))) return undefined;
  const inner = source.slice(start + 1, close);
  const text = opener === '"' ? inner.replaceAll('\\"', '"') : inner;
  return { kind: opener === "`" ? "code" : "quote", text, form: "", start, end: close + 1 };
}

/** An apostrophe, or an escaped quotation mark. */
function isInsideQuote(source: string, at: number): boolean {
  return /^(?:\w['’]\w|\\")/.test(source.slice(at - 1, at + 2));
}

function regex(source: string, start: number, previous: Token | undefined): Token | undefined {
  const text = source[start] === "/" && BEFORE_REGEX.test(previous?.form ?? "") && take(REGEX, source, start);
  return text ? { kind: "regex", text, form: "", start, end: start + text.length } : undefined;
}

function address(source: string, start: number): Token | undefined {
  if (!source.includes("/")) return undefined;
  const link = take(MARKDOWN_LINK, source, start);
  if (!link && !take(ADDRESS_START, source, start)) return undefined;
  const closer = link ? ")" : source[start] === "<" ? ">" : "";
  const from = start + (link.length || closer.length);
  const run = upToUnopenedBracket(take(ADDRESS, source, from));
  const text = closer ? run : withoutFinalPunctuation(run);
  const end = from + text.length;
  if (!source.startsWith(closer, end)) return undefined;
  return { kind: "url", text, form: "", start, end: end + closer.length };
}

/** A list or an object is one literal, as if it were in backticks. */
function json(source: string, start: number): Token | undefined {
  const text = "[{".includes(source.charAt(start)) && take(FLAT_JSON, source, start);
  return text ? { kind: "code", text, form: "", start, end: start + text.length } : undefined;
}

function upToUnopenedBracket(run: string): string {
  let depth = 0;
  for (let at = 0; at < run.length; at++) {
    if (run[at] === "(" || run[at] === "[") depth++;
    if ((run[at] === ")" || run[at] === "]") && --depth < 0) return run.slice(0, at);
  }
  return run;
}

function withoutFinalPunctuation(run: string): string {
  let end = run.length;
  while (".,;:!?*'".includes(run[end - 1] as string)) end--;
  return run.slice(0, end);
}

function plain(narrow: string, start: number): Token {
  return (tokenOf("han", take(HAN_CHARACTER, narrow, start), start) ??
    tokenOf("word", wordAt(narrow, start), start) ??
    tokenOf("symbol", take(SYMBOL, narrow, start), start)) as Token;
}

function wordAt(narrow: string, start: number): string {
  return (
    take(GLOB, narrow, start) ||
    take(CONTRACTED, narrow, start) ||
    take(GROUPED_NUMBER, narrow, start) ||
    take(RANGE, narrow, start) ||
    (narrow[start] === "$" && take(JSON_PATH, narrow, start)) ||
    take(WORD, narrow, start) ||
    take(DOTTED_WORD, narrow, start)
  );
}

function tokenOf(kind: Token["kind"], text: string, start: number): Token | undefined {
  if (!text) return undefined;
  const form = kind === "han" ? simplified(text) : text.toLowerCase();
  return { kind, text, form, start, end: start + text.length };
}
