import { HAN } from "./letters.ts";

// Regex sources for the markers that can start a list item.

export const BULLET = String.raw`[-*+](?=\s|$|\[|${HAN})|[•●▪◦·‣–—]`;

/** Not the start of a Markdown link, `[x](…)`. */
export const CHECKBOX = String.raw`\[[\sxX✓✔]?\](?!\()|[☐☑☒✅✓✔]\uFE0F?`;

export const NUMBERING = [
  String.raw`[\d０-９]{1,3}(?:\.(?=\s|$|${HAN})|[)）、．](?![\d０-９]))`,
  // "1.tests pass" is numbered. "1.5 s", "404.html" and "01.png" are not.
  String.raw`[1-9１-９][\d０-９]?\.(?![\d０-９_])`,
  String.raw`[(（](?:[\d０-９一二三四五六七八九十]{1,3}|[a-z])[)）]`,
  String.raw`[a-z][.)](?=\s)`,
  "[①-⑳]",
  "[一二三四五六七八九十]{1,3}、",
].join("|");
