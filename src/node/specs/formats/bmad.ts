import type { Markdown } from "../markdown/document.ts";
import { afterLabel, itemsIn, labelledItems } from "../markdown/items.ts";
import {
  acceptanceSections,
  headingSections,
  outermost,
  plainTitle,
  type Section,
} from "../markdown/sections.ts";
import type { ParsedSpec, SpecFormat, SpecItem } from "../spec.ts";
import { withSteps } from "../words.ts";

const LABEL = /^(?:\*\*|__)?\[?AC[-\s]?#?(\d+(?:[.-]\d+)*[a-z]?)\b/i;
const STORY = /^(?:Story|故事)(?:$|[\s:：-]+\S*\d)/i;

/** A BMAD story. Only one acceptance section is read, since reviews append others with similar titles. */
export const bmad: SpecFormat = {
  title: "BMAD",
  read({ markdown }): ParsedSpec | undefined {
    const stories = markdown?.headings.filter(
      (heading) => heading.level <= 2 && STORY.test(plainTitle(heading)),
    );
    // Several numbered stories mean a list of epics, which is not a story file.
    if (!markdown || !stories?.length || stories.filter(({ title }) => /\d/.test(title)).length > 1)
      return undefined;
    const sections = acceptanceSections(markdown);
    const section = sections.find(({ level }) => level <= 2) ?? sections[0];
    const items = section ? itemsUnder(markdown, section) : [];
    return items.length > 0 ? { items } : undefined;
  },
};

function itemsUnder(markdown: Markdown, section: Section): SpecItem[] {
  const within = headingSections(markdown).filter(
    ({ titleAt }) => titleAt >= section.start && titleAt < section.end,
  );
  const headed = outermost(within.filter((heading) => LABEL.test(plainTitle(heading))));
  if (headed.length > 0) {
    return headed.map((heading) => {
      const steps = itemsIn(markdown, heading).map(({ text }) => text);
      return labelled(plainTitle(heading), withSteps(plainTitle(heading), steps), heading.titleAt + 1);
    });
  }
  const all = itemsIn(markdown, section, LABEL);
  if (all.some(({ text, isListed }) => !isListed && LABEL.test(text))) {
    return labelledItems(all, LABEL).map(({ text, line }) => labelled(text, text, line));
  }
  return all
    .filter(({ isListed }) => isListed)
    .map(({ text, line }, index) =>
      LABEL.test(text) ? labelled(text, text, line) : { id: `AC${index + 1}`, text, wording: text, line },
    );
}

function labelled(title: string, wording: string, line: number): SpecItem {
  return { id: `AC${LABEL.exec(title)?.[1]}`, text: afterLabel(title, LABEL), wording, line };
}
