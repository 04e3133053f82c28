import { afterLabel, itemsIn } from "../markdown/items.ts";
import { acceptanceSections } from "../markdown/sections.ts";
import type { ParsedSpec, SpecFormat } from "../spec.ts";

const NUMBER = /^#(\d+)(?=\s)/;

/** A Backlog.md task: an id in the front matter, plus that tool's usual fields or `- [ ] #1` checkboxes. */
export const backlog: SpecFormat = {
  title: "Backlog.md",
  read({ markdown }): ParsedSpec | undefined {
    if (markdown?.lines[0]?.trim() !== "---") return undefined;
    const fields = markdown.lines
      .slice(
        1,
        markdown.lines.findIndex((line, at) => at > 0 && line.trim() === "---"),
      )
      .join("\n");
    const name = /^id: *["']?([a-z]+-[\d.]+)/im.exec(fields)?.[1];
    const isNumbered = markdown.lines.some((line) => /^- \[.\] #1 /.test(line));
    const isTask = /^(?:assignee:|created_date:|id: *["']?task-)/im.test(fields) || isNumbered;
    if (!name || !isTask) return undefined;
    const listed = acceptanceSections(markdown)
      .flatMap((section) => itemsIn(markdown, section, NUMBER))
      .filter(({ isListed }) => isListed);
    const items = listed.map(({ text: wording, line }, index) => {
      const number = NUMBER.exec(wording)?.[1];
      return {
        id: `#${number ?? index + 1}`,
        text: number ? afterLabel(wording, NUMBER) : wording,
        wording,
        line,
      };
    });
    return { items, name };
  },
};
