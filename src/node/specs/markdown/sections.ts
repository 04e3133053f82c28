import { wordsOf } from "../words.ts";
import type { Markdown } from "./document.ts";

/** The lines under a heading, subsections included, or under a bold label. */
export interface Section {
  title: string;
  /** 1 to 6 for a heading, and `LABEL_LEVEL` for a bold label. */
  level: number;
  /** The index of the title's line, of the first line under it, and of the line after the last. */
  titleAt: number;
  start: number;
  end: number;
  /** The enclosing heading's section. */
  parent?: Section;
}

export const LABEL_LEVEL = 7;

const NUMBERING = /^(?:[\d.]+|[一二三四五六七八九十]+、)/;
/** Bold text alone on a line, optionally followed by a remark in brackets and a colon. */
const LABEL =
  /^(\s*(?:[-*+]\s+)?)(?:\*\*|__)([^*_]+)(?:\*\*|__)\s?(?:[*_]?[(（][^()（）]*[)）][*_]?)?\s?[:：]?$/;
const ACCEPTANCE = /(?:^| )acceptance(?: criteri| scenario|$)|[验驗]收(?:[标標准準条條场場]|$)/;

export function headingSections({ lines, headings }: Markdown): Section[] {
  const open: Section[] = [];
  return headings.map(({ title, level, start, end }) => {
    while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as Section).end = start;
    const section = { title, level, titleAt: start, start: end, end: lines.length, parent: open.at(-1) };
    open.push(section);
    return section;
  });
}

/** The outermost sections of acceptance criteria, under a heading or a bold label. */
export function acceptanceSections(markdown: Markdown): Section[] {
  const headed = headingSections(markdown);
  const all = [...headed, ...labelSections(markdown, headed)];
  return outermost(all.filter(({ title }) => ACCEPTANCE.test(wordsOf(title))));
}

/** The sections whose title, or link anchor, is `wanted`. Failing that, those whose title starts with it. */
export function sectionsTitled(markdown: Markdown, wanted: string): Section[] {
  const name = wordsOf(wanted);
  const sections = headingSections(markdown);
  const unnumbered = (title: string): string => wordsOf(title.replace(NUMBERING, ""));
  const whole = sections.filter(({ title }) => wordsOf(title) === name || unnumbered(title) === name);
  return outermost(
    whole.length > 0 ? whole : sections.filter(({ title }) => unnumbered(title).startsWith(`${name} `)),
  );
}

export function outermost(sections: readonly Section[]): Section[] {
  const kept: Section[] = [];
  for (const section of sections.toSorted((a, b) => a.titleAt - b.titleAt)) {
    if (section.titleAt >= (kept.at(-1)?.end ?? 0)) kept.push(section);
  }
  return kept;
}

/** A title without emphasis, for finding an id in it. */
export function plainTitle({ title }: Pick<Section, "title">): string {
  return title.replace(/\*\*|__/g, "").trim();
}

function labelSections({ lines }: Markdown, headed: readonly Section[]): Section[] {
  const headingAt = new Map(headed.map((section) => [section.titleAt, section]));
  const labels: Section[] = [];
  let parent: Section | undefined;
  let open: { section: Section; bulletAt?: number; hasContent?: true } | undefined;
  for (const [index, line] of lines.entries()) {
    const [, lead = "", title] = LABEL.exec(line.trimEnd()) ?? [];
    parent = headingAt.get(index) ?? parent;
    if (open && (headingAt.has(index) || endsLabel(line, open))) {
      open.section.end = index;
      open = undefined;
    }
    if (open && line.trim() && title === undefined) open.hasContent = true;
    if (open || title === undefined || !ACCEPTANCE.test(wordsOf(title))) continue;
    const section = {
      title,
      level: LABEL_LEVEL,
      titleAt: index,
      start: index + 1,
      end: lines.length,
      parent,
    };
    open = { section, bulletAt: lead.trim() ? lead.search(/\S/) : undefined };
    labels.push(section);
  }
  return labels;
}

/**
 * Whether `line` ends a bold label's section: it is the next label (`**Notes:** …`) or, where the label is
 * a list item, it is no longer inside that item.
 */
function endsLabel(
  line: string,
  { bulletAt, hasContent }: { bulletAt?: number; hasContent?: true },
): boolean {
  if (bulletAt !== undefined) return line.trim() !== "" && line.search(/\S/) <= bulletAt;
  return (
    hasContent === true &&
    /^\*\*(?!AC\W?\d|Scenario|Given|When|Then|And\b)[^*]+(?:[:：]\*\*|\*\*[:：])/i.test(line)
  );
}
