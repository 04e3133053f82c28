import { BULLET, CHECKBOX, NUMBERING } from "../sentences/words/markers.ts";

export interface ListItem {
  text: string;
  /** The 1-based line on which the item starts. */
  line: number;
}

const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const UNDERLINE = /^ {0,3}(?:={2,}|-{2,})$/;
const HORIZONTAL_RULE = /^\s*([-*_])(?:\s*\1){2,}$/;
const LEAD_IN = /[:：][*_]*$/;
/**
 * Wording that negates the list below it: "None of these may hold:". Such a line can't be skipped, or its
 * items would be read as requirements.
 */
const FORBIDS = [
  /\b(?:none|neither|never|forbidden|prohibited|don'ts|not (?:allowed|permitted|to do))\b/i,
  /\b(?:must|should|shall|may) not\b|\bmustn't\b|\b(?:no|not|don't|avoid)[*_]*:/i,
  /不[得应應许許]|不允[许許]|不能(?:有|出[现現]|包含)|[严嚴]禁|禁止/,
];
/** Cancels `FORBIDS`: "Never merge until:" introduces requirements. */
const UNTIL = /\b(?:until|unless|before|without)\b|之前|除非|否[则則]/i;
/** Names that a title may hold without forbidding anything: "Fix a crash on None", "403 Forbidden". */
const HARMLESS_NAMES = /(?<=\w |`)None\b(?! of\b)|\b403 [Ff]orbidden\b/g;
const MARKER = new RegExp(String.raw`^(?:(?:${BULLET}|${NUMBERING})\s*(?:${CHECKBOX})?|${CHECKBOX})\s*`);
/** A line that ends mid-sentence, and so continues on the next. */
const ENDS_MID_SENTENCE = /(?:[,，、:：]|\b(?:and|or)|且|或|和)$/i;
/** A line that starts with a conjunction, and so continues the one above. */
const STARTS_WITH_CONJUNCTION = /^(?:(?:and|or|but|except|unless)\b|[并並]且|而且|且|或|但)/i;

/** Markdown blockquote markers, but not the operator in "> 5 tests pass" or ">= 80%". */
const BLOCKQUOTE = /^(?: {0,3}>\s?)+(?!\s?(?:=|\d+(?![\d.)、])))/;

interface Entry {
  lines: string[];
  line: number;
  indent: number;
  isMarked: boolean;
}

/**
 * Splits a Markdown, checkbox or numbered list into criteria. Headings and lead-ins ("Done when:") are
 * skipped unless they match `FORBIDS`. Every other line starts or continues a criterion.
 */
export function splitList(source: string): ListItem[] {
  const entries = readEntries(source.replace(/^\uFEFF/, "").split(/\r\n|[\n\r\u2028\u2029]/));
  return entries
    .filter((entry, index) => !isLeadIn(entry, entries[index + 1]))
    .map(({ lines, line }) => ({ text: lines.join(" ").trimStart(), line }))
    .filter(({ text }) => text !== "");
}

function readEntries(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let followsBlank = false;
  for (const [index, raw] of lines.entries()) {
    const line = raw.trimEnd().replace(BLOCKQUOTE, "");
    const content = line.trimStart();
    if (content === "") {
      followsBlank = true;
      continue;
    }
    const indent = line.slice(0, -content.length).replaceAll("\t", "    ").length;
    const endsTitle = UNDERLINE.test(line) && !followsBlank && isTitle(open, entries.at(-2), index);
    if (endsTitle && !titleForbids(open?.lines[0] ?? "")) entries.pop();
    if (HEADING.test(line) && titleForbids(content))
      entries.push({ lines: [content], line: index + 1, indent, isMarked: false });
    if (HEADING.test(line) || UNDERLINE.test(line) || HORIZONTAL_RULE.test(line)) {
      open = undefined;
    } else if (open && !MARKER.test(content) && continues(open, content, indent, followsBlank)) {
      open.lines.push(content);
    } else {
      open = {
        lines: [content.replace(MARKER, "")],
        line: index + 1,
        indent,
        isMarked: MARKER.test(content),
      };
      entries.push(open);
    }
    followsBlank = false;
  }
  return entries;
}

function forbids(leadIn: string): boolean {
  return FORBIDS.some((pattern) => pattern.test(leadIn)) && !UNTIL.test(leadIn);
}

/** Whether a title negates the list below it, as "Must not" does. It is tested as if it ended in a colon. */
export function titleForbids(title: string): boolean {
  return forbids(`${title.replace(HARMLESS_NAMES, "")}:`);
}

/** Whether the entry is a setext heading: one unmarked line, on its own, directly above the underline. */
function isTitle(entry: Entry | undefined, before: Entry | undefined, underlineIndex: number): boolean {
  return entry?.line === underlineIndex && !entry.isMarked && before?.line !== underlineIndex - 1;
}

function continues(open: Entry, content: string, indent: number, followsBlank: boolean): boolean {
  const last = open.lines.at(-1) as string;
  if (!open.isMarked && LEAD_IN.test(last)) return false;
  if (open.isMarked && indent > open.indent) return true;
  return !followsBlank && (ENDS_MID_SENTENCE.test(last.slice(-8)) || STARTS_WITH_CONJUNCTION.test(content));
}

/**
 * Whether the entry only introduces a list. A list item that ends in a colon does so only if items are nested
 * under it.
 */
function isLeadIn(entry: Entry, next: Entry | undefined): boolean {
  // Never drop an entry of several lines: a criterion may be among them.
  const [line = "", ...more] = entry.lines;
  if (more.length > 0 || !LEAD_IN.test(line)) return false;
  if (forbids(line)) return false;
  return !entry.isMarked || (next !== undefined && next.indent > entry.indent);
}
