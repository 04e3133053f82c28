import { BULLET, CHECKBOX, NUMBERING } from "../../../core/engine/sentences/words/markers.ts";
import type { Markdown } from "./document.ts";
import type { Section } from "./sections.ts";

/** An item of a list, or a paragraph, with everything that is nested under it. */
export interface MarkdownItem {
  /** On one line, without its marker or any checkbox. */
  text: string;
  line: number;
  isListed: boolean;
  /** As written, in a numbered list. */
  number?: string;
}

/** A list marker or checkbox, including word processors' bullets and multi-level numbers such as "2.3". */
const MARKER = new RegExp(
  String.raw`^(?:(\d{1,3}(?:\.\d{1,3})+\.?(?=\s)|${NUMBERING}|${BULLET})\s*(?:${CHECKBOX})?|${CHECKBOX})\s*`,
);
/** A heading, a horizontal rule or an HTML tag alone on its line. */
const NOT_TEXT = /^(?:#{1,6}(?:\s|$)|[-*_=][-*_= ]{2,}$|<\/?\w+>$)/;

/** The top-level items. A line that matches `startsItem` starts a new item even when it is nested. */
export function itemsIn(
  { lines }: Markdown,
  { start, end }: Pick<Section, "start" | "end">,
  startsItem?: RegExp,
): MarkdownItem[] {
  const items: MarkdownItem[] = [];
  let open: { item: MarkdownItem; indent: number } | undefined;
  let followsBlank = false;
  for (let index = start; index < end; index++) {
    const line = `${lines[index]}`.replace(/^ {0,3}(?:> ?)+/, "").replaceAll("\t", "    ");
    const content = `${lines[index]}`.replace(/^ {0,3}(?:> ?)+/, "").trim();
    const indent = line.search(/\S/);
    const [marker = "", sign = ""] = MARKER.exec(content) ?? [];
    const text = content.slice(marker.length);
    const isNested = open?.item.isListed && indent > open.indent;
    const isWrapped = !marker && !followsBlank && !(open?.item.isListed && isLeadIn(text));
    followsBlank = content === "";
    if (followsBlank) continue;
    if (NOT_TEXT.test(content)) open = undefined;
    else if (open && (isNested || isWrapped) && !startsItem?.test(text)) {
      open.item.text += `${open.item.text && " "}${marker && "- "}${text}`;
    } else {
      const number = /\d+(?:\.\d+)*/.exec(sign.normalize("NFKC"))?.[0];
      open = { item: { text, line: index + 1, isListed: marker !== "", number }, indent };
      items.push(open.item);
    }
  }
  return items.filter(({ text }) => text !== "");
}

/** A line that only introduces what follows it: one in bold, or one that ends in a colon. */
export function isLeadIn(text: string): boolean {
  return /[:：][*_]{0,2}$|^\*\*[^*]+\*\*$/.test(text);
}

/** The items that start with `label`. A labelled paragraph ("**AC1:** Sign-in") absorbs the list below it. */
export function labelledItems(items: readonly MarkdownItem[], label: RegExp): MarkdownItem[] {
  const labelled: MarkdownItem[] = [];
  let open: MarkdownItem | undefined;
  for (const item of items) {
    if (label.test(item.text)) {
      labelled.push({ ...item });
      open = item.isListed ? undefined : labelled.at(-1);
    } else if (open && item.isListed) open.text += ` - ${item.text}`;
    else open = undefined;
  }
  return labelled;
}

/** The text after its label, and after the emphasis and punctuation that close the label. */
export function afterLabel(text: string, label: RegExp): string {
  const rest = text
    .replace(label, "")
    .replace(/^(?:\*\*|__)?\s?[\])]?\s?(?:[:：.]|[-–—](?=\s))?(?:\*\*(?=\s)|__(?=\s))?\s*/, "");
  return rest || text;
}
