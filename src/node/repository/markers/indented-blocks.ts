import { memoize } from "../../../core/lib/memoize.ts";
import { brackets } from "./blocks.ts";
import type { Block, CodeFile } from "./language.ts";

/** A line of code, and the lines that are indented under it. */
interface Node {
  block: Block;
  depth: number;
  parent?: Node;
}

/** For each file, from the offset at which a line starts to the node that it is indented under. */
const outlineOf = memoize(outline);

/** The blocks that enclose an offset, innermost first, going by indentation as in Python. */
export function indentedBlocksAround(file: CodeFile, at: number): Block[] {
  const parents = outlineOf(file);
  const blocks: Block[] = [];
  const lineStart = file.code.slice(0, at).lastIndexOf("\n") + 1;
  for (let node = parents.get(lineStart); node; node = node.parent) blocks.push(node.block);
  return blocks;
}

function outline(file: CodeFile): Map<number, Node | undefined> {
  const { code, text } = file;
  const { open } = brackets(file);
  const parents = new Map<number, Node | undefined>();
  let last: Node | undefined;
  let start = 0;
  for (const line of code.split("\n")) {
    const next = start + line.length + 1;
    if (last && open[start] !== -1) {
      // A line goes on for as long as a bracket is open.
      Object.assign(last.block, { head: `${last.block.head}\n${line}`, start: next });
      parents.set(start, last.parent);
    } else {
      // Measure the indent in `text`, since comments are blanked out in `code`.
      const depth = text.slice(start, next).search(/[^ \t]|$/);
      const head = line.trim();
      let parent = last;
      for (; parent && parent.depth >= depth; parent = parent.parent) if (head) parent.block.end = start;
      parents.set(start, parent);
      if (head) last = { block: { head, start: next, end: code.length }, depth, parent };
    }
    start = next;
  }
  return parents;
}
