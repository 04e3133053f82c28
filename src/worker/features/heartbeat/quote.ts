import { cut } from "../../../core/lib/text.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Characters that start emphasis, code, a table cell, a link or an autolink. `_` inside a word is safe. */
const MARKUP = /[\\`*~|[\]"@$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])\(|:(?=\/\/)|(?<=www)\./giu;

/** Quotes a user's text for Markdown: on one line, shortened, and with all markup escaped. */
export function quote(words: string, longest = 200): string {
  const line = words
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\p{Cf}/gu, "")
    .trim();
  const escaped = cut(line, longest)
    .replace(MARKUP, "\\$&")
    .replace(/[&<>]/g, (sign) => ENTITIES[sign] as string);
  return `"${escaped}"`;
}
