import { nearest } from "../../core/lib/nearest.ts";
import { cut } from "../../core/lib/text.ts";
import { Failure } from "../system/failure.ts";
import type { Markdown } from "./markdown/document.ts";
import { acceptanceSections, outermost, type Section, sectionsTitled } from "./markdown/sections.ts";
import type { SpecFile, SpecItem } from "./spec.ts";
import { wordsOf } from "./words.ts";

const MOST_NAMES_SHOWN = 12;
const LONGEST_NAME_SHOWN = 60;

export function asksForAcceptance(selector: string): boolean {
  return wordsOf(selector) === "acceptance";
}

/** The parts of a Markdown file that `FILE#selector` names. */
export function sectionsSelected(markdown: Markdown, selector: string): Section[] {
  const titled = sectionsTitled(markdown, selector);
  return asksForAcceptance(selector) ? outermost([...titled, ...acceptanceSections(markdown)]) : titled;
}

/** The items with that id, or in a story, task, tag or other group of that name. */
export function itemsNamed(items: readonly SpecItem[], selector: string): SpecItem[] {
  const name = wordsOf(selector);
  return items.filter(
    ({ id, groups = [] }) => name && [id, ...groups].some((group) => wordsOf(group) === name),
  );
}

/** The items that lie inside any of the sections. Both lists must be in file order. */
export function itemsWithin(items: readonly SpecItem[], sections: readonly Section[]): SpecItem[] {
  let at = 0;
  return items.filter(({ line }) => {
    while (line > (sections[at]?.end ?? Number.POSITIVE_INFINITY)) at++;
    return line > (sections[at]?.titleAt ?? Number.POSITIVE_INFINITY);
  });
}

export function noSuchPart(
  { file, markdown }: SpecFile,
  items: readonly SpecItem[],
  selector: string,
): Failure {
  const groups = items.flatMap((item) => item.groups ?? []);
  const names = [...new Set([...(markdown?.headings.map(({ title }) => title) ?? []), ...groups])];
  const advice = names.length > 0 ? namesAdvice(selector, names) : "It has no Markdown headings.";
  return new Failure(`${file} has no section "${selector}". ${advice}`);
}

/** The nearest name or, if none is near, the first few. */
export function namesAdvice(typed: string, names: readonly string[]): string {
  const quoted = names.map((name) => `"${cut(name, LONGEST_NAME_SHOWN)}"`);
  const near = nearest(`"${typed}"`, quoted)?.name;
  const more = quoted.length > MOST_NAMES_SHOWN ? ` It has ${quoted.length - MOST_NAMES_SHOWN} more.` : "";
  return near
    ? `Did you mean ${near}?`
    : `Use one of: ${quoted.slice(0, MOST_NAMES_SHOWN).join(", ")}.${more}`;
}
