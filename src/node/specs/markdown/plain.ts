import { splitList, titleForbids } from "../../../core/engine/criteria/list.ts";
import type { SpecItem } from "../spec.ts";
import type { Markdown } from "./document.ts";
import { afterLabel, isLeadIn, itemsIn } from "./items.ts";
import { LABEL_LEVEL, type Section } from "./sections.ts";

/** `AC-3`, `REQ-AUTH-2.1` or `AC3`. Without a hyphen or punctuation after it, `IE11` is just a word. */
const LABEL =
  /^(?:\*\*|__)?[[(]?([A-Z]{1,6}(?:-[A-Z]{1,10})?-?\d{1,4}(?:[.-]\d{1,3}){0,3}[a-z]?(?=\*\*|__|[\]):：.](?!\d)|\s[-–—]\s)|(?:AC|N?FR|REQ|SC|US)-?\d{1,4}(?:\.\d{1,3}){0,3}(?=\s))/;

/** Markdown of no particular format, in which every line but a heading or a lead-in is a criterion. */
export function plainItems(markdown: Markdown, sections?: readonly Section[]): SpecItem[] {
  const found =
    sections?.flatMap((section) => linesOf(markdown, section)) ?? splitList(markdown.lines.join("\n"));
  return found.map(({ text: wording, line }, index) => {
    const label = LABEL.exec(wording)?.[1];
    return { id: label ?? `${index + 1}`, text: label ? afterLabel(wording, LABEL) : wording, wording, line };
  });
}

/**
 * Keeps a negative title or lead-in, such as "Must not:". Without it, its items would read as requirements.
 */
function linesOf(markdown: Markdown, section: Section): { text: string; line: number }[] {
  const { title, titleAt, level, start, end } = section;
  if (level === LABEL_LEVEL) {
    return itemsIn(markdown, section).filter(
      ({ text, isListed }) => isListed || !isLeadIn(text) || titleForbids(text.replace(/[:：*_]+$/, "")),
    );
  }
  const list = splitList(markdown.lines.slice(start, end).join("\n"));
  return [
    ...(titleForbids(title) ? [{ text: `# ${title}`, line: titleAt + 1 }] : []),
    ...list.map(({ text, line }) => ({ text, line: start + line })),
  ];
}
