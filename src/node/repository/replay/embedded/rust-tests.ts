import type { EmbeddedTests, SourceSpan } from "./embedded-tests.ts";

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?\*\/|\b[bc]?r(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\.[^']*)'/gu;
const FOR_TESTS = /#\[\s*(?:cfg\(\s*(?:all\((?:[^()]*,)?\s*)?test\s*[,)]|(?:\w+::)*\w*test\s*[(\]])/;
const INNER_ATTRIBUTES = /^\s*(?:#!\[[^\]]*\]\s*)*/;
const NAME = /\b(?:mod|fn|struct|enum|trait|type|static|macro_rules!)\s+\w+/;
const HOLDS_ITEMS = /^(?:pub\S*\s+)?(?:mod|impl)\b/;

/** Items marked `#[cfg(test)]` or `#[test]`, in a file or in its modules and `impl` blocks. */
export const rustTests: EmbeddedTests = {
  files: /\.rs$/,
  find(source): SourceSpan[] {
    const code = source.replace(COMMENT_OR_LITERAL, (found) => " ".repeat(found.length));
    return testsBetween(code, 0, code.length, "").map((span) => withDocComment(source, span));
  },
};

function testsBetween(code: string, from: number, to: number, parent: string): SourceSpan[] {
  const spans: SourceSpan[] = [];
  for (let at = from; at < to; ) {
    const { body, end } = itemAt(code, at, to);
    const start = at + (INNER_ATTRIBUTES.exec(code.slice(at, end))?.[0].length ?? 0);
    const head = code.slice(start, body ?? end);
    const declaration = head.replace(/#\[[^\]]*\]/g, "").trim();
    const key = `${parent}/${NAME.exec(declaration)?.[0] ?? declaration}`;
    if (FOR_TESTS.test(head)) spans.push({ key, start, end, canMove: parent === "" });
    else if (body && HOLDS_ITEMS.test(declaration)) spans.push(...testsBetween(code, body + 1, end - 1, key));
    at = end;
  }
  return spans;
}

/** An item ends at a semicolon, or where its braces close. */
function itemAt(code: string, from: number, to: number): { body?: number; end: number } {
  let [depth, body] = [0, undefined as number | undefined];
  for (let at = from; at < to; at++) {
    const character = code.charAt(at);
    if (character === "{" && depth === 0) body ??= at;
    if ("([{".includes(character)) depth++;
    if (")]}".includes(character)) depth--;
    const isEnd = character === ";" || (character === "}" && code[at + 1] !== ";");
    if (isEnd && depth <= 0) return { body, end: at + 1 };
  }
  return { body, end: to };
}

/**
 * Extends a span over its `///` comment. Left behind, that would attach to the next item or fail to compile.
 */
function withDocComment(source: string, span: SourceSpan): SourceSpan {
  let { start } = span;
  for (;;) {
    const lineStart = source.lastIndexOf("\n", start) + 1;
    const above = source.lastIndexOf("\n", lineStart - 2) + 1;
    const indent = /^[ \t]*(?=\/\/\/)/.exec(source.slice(above, lineStart))?.[0];
    if (indent === undefined) return { ...span, start };
    start = above + indent.length;
  }
}
