/** A test as its file declares it. */
export interface DeclaredTest {
  /** The test's own title. */
  title: string;
  /** The title with its suites: "Auth > resets". */
  name: string;
  /** From 1. */
  line: number;
  /** The test's source text, including the comments and annotations above it. */
  source: string;
  /** A `describe` or a class, whose comments may speak for all the tests in it. */
  isSuite: boolean;
}

/** In each pattern, the last capture group is the test's name. */
const DECLARATIONS = [
  /^\s*(?:await\s+)?(?:\w+\.)?(?:it|test|specify|scenario|Run)(?:\.\w+)*\s?\(?\s?(["'`])(.+?)(?<!\\)\1/,
  /^\s*(?:async\s+)?def\s+(test\w*)/,
  /^func\s+(Test\w+)/,
  /^\s*(?:public\s+)?function\s+(test\w+)/,
  /^\s*Scenario(?: Outline)?:\s*(\S.*)/,
];
const SUITES = [
  /^\s*(?:describe|context|suite)(?:\.\w+)*\s?\(?\s?(["'`])(.+?)(?<!\\)\1/,
  /^\s*class\s+(\w*Test\w*)/,
];
/** Rust, Java, Kotlin and C# mark a test on a line above it. */
const TEST_ANNOTATION = /^\s*(?:#\[(?:\w+::)?\w*test|@\w*Test\b|\[(?:Fact|Theory|Test))/;
const ANNOTATED_FUNCTION = /\b(?:fn|void|fun|Task)\s+`?(\w[\w ]*?)`?\s?\(/;
/** A comment, decorator or attribute line, which belongs to the declaration below it. */
const PREAMBLE = /^\s*(?:\/\/|\/?\*|#|@|\[[A-Z])/;
const LONGEST_LINE = 500;

/**
 * Finds tests by the look of their first line, in any language. It can miss one, so it is never all that a proof
 * rests on: it serves to suggest a test, and to see that one was edited or did not run.
 */
export function testsDeclaredIn(content: string): DeclaredTest[] {
  const lines = content.split(/\r?\n/);
  const found: { name: string; at: number; start: number; isSuite: boolean }[] = [];
  let isAnnotated = false;
  for (const [at, whole] of lines.entries()) {
    const line = whole.slice(0, LONGEST_LINE);
    isAnnotated ||= TEST_ANNOTATION.test(line);
    const suite = nameIn(line, SUITES);
    const name = suite ?? nameIn(line, isAnnotated ? [ANNOTATED_FUNCTION] : DECLARATIONS);
    if (name === undefined) continue;
    let start = at;
    while (start > (found.at(-1)?.at ?? -1) + 1 && PREAMBLE.test(`${lines[start - 1]}`)) start--;
    found.push({ name: name.replace(/\\(["'`])/g, "$1"), at, start, isSuite: suite !== undefined });
    isAnnotated = false;
  }
  const suites: { title: string; indent: number }[] = [];
  return found.map(({ name: title, at, start, isSuite }, index) => {
    const indent = `${lines[at]}`.search(/\S/);
    while ((suites.at(-1)?.indent ?? -1) >= indent) suites.pop();
    const name = [...suites.map((suite) => suite.title), title].join(" > ");
    if (isSuite) suites.push({ title, indent });
    const source = lines.slice(start, endOf(lines, at, found[index + 1]?.start ?? lines.length)).join("\n");
    return { title, name, line: at + 1, source, isSuite };
  });
}

/** Where a test's body ends, by indentation, so that a helper below the test is not counted as part of it. */
function endOf(lines: readonly string[], at: number, limit: number): number {
  const indent = `${lines[at]}`.search(/\S/);
  let end = at + 1;
  for (let next = end; next < limit; next++) {
    const depth = `${lines[next]}`.search(/\S/);
    if (depth > indent) end = next + 1;
    else if (depth >= 0 && !/^\s*(?:\{|\).*[:{])\s*$/.test(`${lines[next]}`.slice(0, LONGEST_LINE))) break;
  }
  return end;
}

function nameIn(line: string, patterns: readonly RegExp[]): string | undefined {
  return patterns.map((pattern) => pattern.exec(line)?.at(-1)).find(Boolean);
}
