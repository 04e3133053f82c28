import type { Markdown } from "../markdown/document.ts";
import { afterLabel, itemsIn, labelledItems, type MarkdownItem } from "../markdown/items.ts";
import { acceptanceSections, headingSections, plainTitle, type Section } from "../markdown/sections.ts";
import type { ParsedSpec, SpecFormat, SpecItem } from "../spec.ts";
import { withSteps } from "../words.ts";

const LABEL = /^(?:\*\*|__)?\[?((?:FR|SC)(?:-[A-Z]+\d*)?-[A-Z]{0,3}\d+(?:\.\d+)*[a-z]?)(?![\w-])/;
const STORY = /^(?:User Story|US|用[户戶]故事)[\s-]?(\d+[a-z]?)\b/i;
/** Headings from Spec Kit's template. Ids alone are not enough, since other documents use FR-1 too. */
const TEMPLATE =
  /^(?:Feature Specification\b|User Scenarios\b|Measurable Outcomes\b|功能[规規]格|用[户戶][场場]景)/i;

export const specKit: SpecFormat = {
  title: "Spec Kit",
  fileName: "spec.md",
  read({ markdown }): ParsedSpec | undefined {
    if (!markdown || !followsTemplate(markdown)) return undefined;
    const requirements = requirementsIn(markdown);
    const labelled = new Set(requirements.map(({ line }) => line));
    const scenarios = scenariosIn(markdown).filter(({ line }) => !labelled.has(line));
    const items = [...scenarios, ...requirements].sort((a, b) => a.line - b.line);
    return items.length > 0 ? { items } : undefined;
  },
};

function followsTemplate({ headings, lines }: Markdown): boolean {
  const titles = headings.map(plainTitle);
  if (titles.some((title) => TEMPLATE.test(title))) return true;
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  const isNamed = titles.some((title) => STORY.test(title) || /^Functional Requirements/i.test(title));
  return has(/\*\*FR-\d{3}\b/) && (isNamed || has(/\*\*SC-\d{3}\b/));
}

function scenariosIn(markdown: Markdown): SpecItem[] {
  const accepted = acceptanceSections(markdown);
  // Spec Kit's older template has a single, unnumbered story.
  const lists = accepted.map((section) => ({
    number: storyOf(section.parent) ?? "1",
    listed: itemsIn(markdown, section).filter(({ isListed }) => isListed),
  }));
  const counts = new Map<string, number>();
  return (lists.length > 0 ? lists : translatedStories(markdown)).flatMap(({ number, listed }) =>
    listed.map(({ text, line }) => {
      const story = `US${number}`;
      counts.set(story, (counts.get(story) ?? 0) + 1);
      return { id: `${story}.${counts.get(story)}`, text, wording: text, line, groups: [story] };
    }),
  );
}

/** In any language, a story's heading has its number and a priority such as P1, and its scenarios are numbered. */
function translatedStories(markdown: Markdown): { number: string; listed: MarkdownItem[] }[] {
  return headingSections(markdown).flatMap((section) => {
    const number = /\bP\d\b/.test(section.title) && /\d+/.exec(section.title)?.[0];
    return number ? { number, listed: itemsIn(markdown, section).filter((item) => item.number) } : [];
  });
}

function storyOf(section: Section | undefined): string | undefined {
  return section && (STORY.exec(plainTitle(section))?.[1] ?? storyOf(section.parent));
}

function requirementsIn(markdown: Markdown): SpecItem[] {
  const sections = headingSections(markdown);
  const bodies = sections.map((section, at) => ({
    ...section,
    end: sections[at + 1]?.titleAt ?? section.end,
  }));
  return bodies.flatMap((body) => {
    const items = itemsIn(markdown, body, LABEL);
    const listed = labelledItems(items, LABEL).map(({ text, line }) => requirement(text, text, line));
    const title = plainTitle(body);
    if (!LABEL.test(title) || listed.length > 0) return listed;
    return requirement(
      title,
      withSteps(
        title,
        items.map(({ text }) => text),
      ),
      body.titleAt + 1,
    );
  });
}

function requirement(title: string, wording: string, line: number): SpecItem {
  return { id: `${LABEL.exec(title)?.[1]}`, text: afterLabel(title, LABEL), wording, line };
}
