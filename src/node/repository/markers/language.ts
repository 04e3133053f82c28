import type { MarkerSort } from "../../../core/engine/change/facts/markers.ts";
import type { Lexed } from "./prism.ts";

/** One version of one file. */
export interface CodeFile extends Lexed {
  text: string;
  isTest: boolean;
  blocksAround(file: CodeFile, at: number): Block[];
}

/** A function, class, branch or loop. */
export interface Block {
  /** The code that opens it: `if (x)`, `def f(a):`. */
  head: string;
  /** Where its body starts and ends. */
  start: number;
  end: number;
}

/** A way that a language has to skip a test, silence a tool or leave a stub. */
export interface MarkerRule {
  sort: MarkerSort;
  /** Matched against `code`, and needs the `g` flag. Conditional skips and focuses are dropped afterwards. */
  pattern: RegExp | ((file: CodeFile) => RegExp);
  /** How many markers the match stands for, if not always one. `end` is where the match ends. */
  count?(file: CodeFile, end: number, match: RegExpExecArray): number | boolean;
}

export interface Language {
  /** Prism's name for the grammar of each file extension. */
  grammars: Readonly<Record<string, string>>;
  /** The blocks that hold an offset, the innermost first. */
  blocksAround: CodeFile["blocksAround"];
  rules: readonly MarkerRule[];
}

/** Builds `grammars` entries: maps each of the space-separated extensions to one grammar. */
export function lexedAs(grammar: string, extensions: string): Record<string, string> {
  return Object.fromEntries(extensions.split(" ").map((extension) => [extension, grammar]));
}
