import { stripAnsi } from "../../lib/ansi.ts";

const HEAD = 800;
const TAIL = 200;

/**
 * Strips colours, a byte-order mark, and the NULs left by reading UTF-16 as UTF-8. Line endings are not
 * normalized, since rewriting millions of them exhausts memory.
 */
export function plainText(content: string): string {
  const shown = content.includes("\0") ? content.replace(/\0/g, "") : content;
  return stripAnsi(shown).replace(/^(?:\uFEFF|\uFFFD{2})/, "");
}

/** Each line that is not blank, without trailing blanks. A very long one loses its middle, to bound the work. */
export function* linesOf(content: string): Generator<string> {
  for (const [whole] of content.matchAll(/[^\r\n]+/g)) {
    const line = whole.trimEnd();
    if (line) yield line.length > HEAD + TAIL ? `${line.slice(0, HEAD)}…${line.slice(-TAIL)}` : line;
  }
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
