const HEAD = 800;
const TAIL = 200;

/** Each line, without its trailing blanks. A very long one loses its middle, which bounds the work on it. */
export function* linesOf(content: string): Generator<string> {
  for (let start = 0; start < content.length; ) {
    const lineFeed = content.indexOf("\n", start);
    const end = lineFeed < 0 ? content.length : lineFeed;
    const line = content.slice(start, end).trimEnd();
    yield line.length > HEAD + TAIL ? `${line.slice(0, HEAD)}…${line.slice(-TAIL)}` : line;
    start = end + 1;
  }
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
