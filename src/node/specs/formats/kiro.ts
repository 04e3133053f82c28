import type { Markdown } from "../markdown/document.ts";
import { itemsIn } from "../markdown/items.ts";
import {
  acceptanceSections,
  headingSections,
  outermost,
  plainTitle,
  type Section,
} from "../markdown/sections.ts";
import type { ParsedSpec, SpecFormat, SpecItem } from "../spec.ts";

const REQUIREMENT = /^(?:Requirement|需求|要求|要件)\s?(\d+(?:\.\d+)*)/i;
/** The number or label that another heading starts with, such as `3.` or `NFR-1`. */
const LABEL = /^(?:[A-Z]+-?)?\d+(?:\.\d+)*/;

/** Kiro's requirements.md: numbered requirements, each with numbered criteria. */
export const kiro: SpecFormat = {
  title: "Kiro",
  fileName: "requirements.md",
  read({ markdown }): ParsedSpec | undefined {
    if (!markdown) return undefined;
    const requirements = headingSections(markdown).filter((section) => REQUIREMENT.test(plainTitle(section)));
    if (requirements.length === 0 && !/^Requirements Document/i.test(`${markdown.headings[0]?.title}`))
      return undefined;
    const accepted = acceptanceSections(markdown);
    const hasOwn = new Set(accepted.map((section) => requirementOf(section)?.titleAt));
    // A requirement with no recognised acceptance heading (say, a translated one) gives all its list items.
    const sections = outermost([...accepted, ...requirements.filter(({ titleAt }) => !hasOwn.has(titleAt))]);
    const isNumbered = sections.some((section) => itemsIn(markdown, section).some(({ number }) => number));
    return isNumbered
      ? { items: sections.flatMap((section, at) => itemsOf(markdown, section, at)) }
      : undefined;
  },
};

function requirementOf(section: Section | undefined): Section | undefined {
  return !section || REQUIREMENT.test(plainTitle(section)) ? section : requirementOf(section.parent);
}

function itemsOf(markdown: Markdown, section: Section, position: number): SpecItem[] {
  const title = plainTitle(requirementOf(section) ?? section.parent ?? section);
  const group = REQUIREMENT.exec(title)?.[1] ?? LABEL.exec(title)?.[0] ?? `${position + 1}`;
  const listed = itemsIn(markdown, section).filter(({ isListed }) => isListed);
  return listed.map(({ text, line, number }, index) => {
    const id = number?.includes(".") ? number : `${group}.${index + 1}`;
    return { id, text, wording: text, line, groups: [group] };
  });
}
