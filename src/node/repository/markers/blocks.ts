import { memoize } from "../../../core/lib/memoize.ts";
import type { Block, CodeFile } from "./language.ts";

/** How far back to search for a statement's start, so that one long line can't make a scan quadratic. */
const LONGEST_HEAD = 1_000;
const CONTINUES = /(?:&&|\|\||[,(?:=]|=>)\s*$/;

interface Brackets {
  /** From each bracket to the one that pairs with it. */
  partner: Map<number, number>;
  /** For each offset, the innermost bracket that is open there, or -1. */
  open: Int32Array;
}

export const brackets = memoize(({ code }: CodeFile): Brackets => {
  const found: Brackets = { partner: new Map(), open: new Int32Array(code.length + 1).fill(-1) };
  const stack: number[] = [];
  for (let at = 0; at < code.length; at++) {
    found.open[at] = stack.at(-1) ?? -1;
    const character = code.charAt(at);
    if ("([{".includes(character)) stack.push(at);
    const opener = ")]}".includes(character) ? stack.pop() : undefined;
    if (opener !== undefined) found.partner.set(opener, at).set(at, opener);
  }
  return found;
});

/** The `{ … }` blocks that enclose an offset, innermost first. */
export function bracedBlocksAround(file: CodeFile, at: number): Block[] {
  const { open, partner } = brackets(file);
  const blocks: Block[] = [];
  for (let start = open[at] ?? -1; start >= 0; start = open[start] ?? -1) {
    if (file.code[start] !== "{") continue;
    const end = file.code.slice(0, start).trimEnd().length;
    // A return type may have braces of its own: `f(): { a: number } {`.
    const typeEnd = file.code.slice(Math.max(end - 8, 0), end).match(/\}[>[\]]*$/)?.[0].length;
    const head = statementBefore(file, (typeEnd && partner.get(end - typeEnd)) || end);
    blocks.push({ head, start: start + 1, end: partner.get(start) ?? file.code.length });
  }
  return blocks;
}

/** The code from the start of a statement up to an offset within it. */
export function statementBefore(file: CodeFile, end: number): string {
  const { code } = file;
  const { partner } = brackets(file);
  let at = end - 1;
  for (; at >= Math.max(end - LONGEST_HEAD, 0); at--) {
    const character = code.charAt(at);
    const isGoHead = character === ";" && /^\s*(?:\} else )?if [^(]/.test(lineUpTo(code, at));
    if ("{}".includes(character) || (character === ";" && !isGoHead)) break;
    if (character === "\n" && !continuesPast(file, at)) break;
    if (")]".includes(character)) at = partner.get(at) ?? at;
  }
  return code.slice(at + 1, end).trim();
}

/** Whether the statement that a line break falls in goes on after it. */
function continuesPast(file: CodeFile, lineBreak: number): boolean {
  const { code } = file;
  const before = lineUpTo(code, lineBreak);
  const last = lineBreak - (before.length - before.trimEnd().length) - 1;
  const condition = code[last] === ")" ? brackets(file).partner.get(last) : undefined;
  const isBracelessBranch = condition
    ? /\bif\s*$/.test(lineUpTo(code, condition))
    : /\belse\s*$/.test(before);
  return (
    isBracelessBranch || CONTINUES.test(before) || /^\s*[?:.]/.test(code.slice(lineBreak, lineBreak + 200))
  );
}

function lineUpTo(code: string, end: number): string {
  const near = code.slice(Math.max(end - LONGEST_HEAD, 0), end);
  return near.slice(near.lastIndexOf("\n") + 1);
}

/** A span of a file: `code` has comments and strings masked, and `text` is the original. */
export interface Excerpt {
  code: string;
  text: string;
  at: number;
}

/** The comma-separated items in the `(` or `{` that follows an offset. Undefined if neither follows. */
export function argumentsAt(file: CodeFile, from: number): Excerpt[] | undefined {
  const { open, partner } = brackets(file);
  const opener = from + (/^\s*[({]/.exec(file.code.slice(from, from + 200))?.[0].length ?? Number.NaN) - 1;
  const closer = partner.get(opener);
  if (closer === undefined) return undefined;
  const parts: Excerpt[] = [];
  for (let start = opener + 1, at = start; at <= closer; at++) {
    if (at < closer && !(file.code[at] === "," && open[at] === opener)) continue;
    const code = file.code.slice(start, at).trim();
    const first = file.code.indexOf(code.charAt(0), start);
    if (code) parts.push({ code, text: file.text.slice(first, first + code.length), at: first });
    start = at + 1;
  }
  return parts;
}
