import { Lexer, type Token, Tokenizer, type Tokens } from "marked";

export interface Heading {
  title: string;
  level: number;
  /** The index of its first line, and of the line after it. */
  start: number;
  end: number;
}

export interface Markdown {
  /** With comments and fenced code blanked out, and every other line where it was. */
  lines: string[];
  headings: Heading[];
  /** The line, from 1, of a fence or comment that is never closed and so hides the headings after it. */
  unclosedAt?: number;
}

const MOST_NESTED_LISTS = 12;
const HASH_HEADING = /^ {0,3}#/;
const UNDERLINE = /^ {0,3}(?:==|--)/;

/**
 * Block-level tokenizer. HTML tags, quotes and link definitions stay paragraphs, so they hide no criterion.
 */
class BlockTokenizer extends Tokenizer {
  #depth = 0;

  override html(source: string): Tokens.HTML | undefined {
    return /^ {0,3}<!--/.test(source) ? super.html(source) : undefined;
  }

  override blockquote(): undefined {}

  override def(): undefined {}

  /**
   * Accepts only one-line underlined headings. Several lines above `---` are more likely a list of criteria.
   */
  override lheading(source: string): Tokens.Heading | undefined {
    return super.lheading(/^[^\n]*\n {0,3}(?:==|--)[^\n]*\n?/.exec(source)?.[0] ?? "");
  }

  /** Limits nesting, since marked tokenizes the text again at every level. */
  override list(source: string): Tokens.List | undefined {
    if (this.#depth === MOST_NESTED_LISTS) return undefined;
    this.#depth++;
    const list = super.list(source);
    this.#depth--;
    return list;
  }
}

export function parseMarkdown(content: string): Markdown {
  const lines = content.split(/\r\n|[\n\r]/);
  const document: Markdown = { lines, headings: [] };
  const lexer = new Lexer({ gfm: false, tokenizer: new BlockTokenizer() });
  for (const { token, start, end } of blocksOf(lexer.blockTokens(lines.join("\n")), 0)) {
    if (token.type === "heading") addHeading(document, token as Tokens.Heading, start, end);
    else if (token.type === "html" || (token.type === "code" && !token.codeBlockStyle)) {
      if (!isClosed(token)) document.unclosedAt ??= start + 1;
      else if (token.type === "html") blankComment(lines, start, end);
      else lines.fill("", start, end);
    }
  }
  return { ...document, lines: lines.map(withoutTrailingComments) };
}

function* blocksOf(
  tokens: readonly Token[],
  first: number,
): Generator<{ token: Token; start: number; end: number }> {
  let start = first;
  for (const token of tokens) {
    if (token.type === "list") yield* blocksOf(token.items, start);
    else if (token.type === "list_item") yield* blocksOf(token.tokens ?? [], start);
    else yield { token, start, end: start + token.raw.trimEnd().split("\n").length };
    start += token.raw.split("\n").length - 1;
  }
}

/**
 * Skips headings that only a list item makes, such as `- # note`, and underlined lines within a paragraph.
 */
function addHeading(
  { lines, headings }: Markdown,
  { text, depth: level }: Tokens.Heading,
  start: number,
  end: number,
): void {
  const standsAlone = !lines[start - 1]?.trim() || headings.at(-1)?.end === start;
  const isTitle =
    end === start + 1
      ? HASH_HEADING.test(`${lines[start]}`)
      : standsAlone && UNDERLINE.test(`${lines[start + 1]}`);
  if (isTitle) headings.push({ title: withoutTrailingComments(text).trim(), level, start, end });
}

function isClosed({ type, raw }: Token): boolean {
  if (type === "html") return raw.includes("-->");
  const [first = "", ...rest] = raw.trim().split("\n");
  const last = rest.at(-1)?.trim() ?? "";
  return /^(?:`{3,}|~{3,})$/.test(last) && first.startsWith(last.slice(0, 3));
}

/** Blanks an HTML comment, but keeps any text before it on its first line or after it on its last. */
function blankComment(lines: string[], start: number, end: number): void {
  const [first = "", last = ""] = [lines[start], lines[end - 1]];
  lines.fill("", start, end);
  lines[start] = first.slice(0, first.indexOf("<!--"));
  lines[end - 1] += last.slice(last.indexOf("-->") + 3);
}

/** A comment in mid-line is kept, since a criterion may quote it: README.md contains "<!-- toc -->". */
function withoutTrailingComments(line: string): string {
  let rest = line;
  while (rest.trimEnd().endsWith("-->") && rest.lastIndexOf("<!--") >= 0) {
    rest = rest.slice(0, rest.lastIndexOf("<!--"));
  }
  return rest;
}
