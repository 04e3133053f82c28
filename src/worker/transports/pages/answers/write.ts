import { KINDS } from "../../../../core/engine/check.ts";
import { toCredits } from "../../../../core/lib/credits.ts";
import type { Lang } from "../../../../core/lib/text.ts";
import { checkBody, tidyJson } from "../examples.ts";
import type { View } from "../view.ts";

const SITE_LINK = /(?<=\]\()\/[^)]*/g;

/** Markdown as HTML. Links keep the reader's language, and code and tables can be scrolled by keyboard. */
export async function toHtml(markdown: string, view: View): Promise<string> {
  const { marked } = await import("marked");
  const html = marked.parse(fill(markdown, view).replace(SITE_LINK, view.link), { async: false });
  return html.replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

/** For an agent, which may have only this text: links are absolute, and lead to more Markdown. */
export function toMarkdown(markdown: string, view: View): string {
  const absolute = (path: string): string =>
    view.origin + view.link(path.startsWith("/answers/") ? `${path}.md` : path);
  return `${fill(markdown, view).replace(SITE_LINK, absolute).trimEnd()}\n`;
}

function fill(markdown: string, { lang, origin, settings }: View): string {
  const values: Record<string, () => string | number> = {
    origin: () => origin,
    price: () => toCredits(settings.CHECK_PRICE),
    welcome: () => toCredits(settings.FREE_CHECKS),
    "core kinds": () => describeKinds(true, lang),
    "other kinds": () => describeKinds(false, lang),
  };
  return markdown.replace(/\{\{([a-z ]+)\}\}/g, (placeholder, name) => `${values[name]?.() ?? placeholder}`);
}

function describeKinds(areCore: boolean, lang: Lang): string {
  return [...KINDS]
    .filter(([, { core = false }]) => core === areCore)
    .flatMap(([type, { metWhen, example }]) => [
      `### ${type}`,
      metWhen[lang],
      `\`\`\`json\n${tidyJson(checkBody(example.check, example))}\n\`\`\``,
    ])
    .join("\n\n");
}
