// Reads the titles of tests from a file's text, to compare with those that a runner reported.
import { codeOf } from "../markers/find-markers.ts";
import { escapePattern } from "../probes/names.ts";
import type { TestOutcome } from "./outcomes.ts";

/** Other files among the tests are helpers and fixtures. */
export const DECLARES_TEST =
  /^\s*(?:(?:describe|it|test|specify)(?:\.\w+)*\(|(?:async )?def test|func Test(?!Main\b))|\bnode:test["']\)\(/m;

/** A pytest fixture may be named like a test. */
const IN_PYTHON = /(?<!@[\w.]*fixture\b.*\s+(?:async )?)\bdef (?<python>test\w*)/;
const IN_GO = /^func (?<go>Test(?!Main\b)\w+|Example\w*)/;
const CALL = /(?<![\w.$])(?:it|test|specify)(?:\.(?:concurrent|sequential|skip|only|fails|failing))?/;
/** A helper that is called `test` may take an input and a result, but no test has a second string. */
const PLAIN_TITLE = /\(\s*(?<quote>["'`])(?<title>(?:(?!\k<quote>|\$\{)[^\\\n])+)\k<quote>,\s*[^\s"'`\d]/;
/** What is left for this, after the plain titles, is a table or a title that is computed. */
const COMPUTED = /\.(?:each|for)\b|\(\s*.{1,200}?,\s*(?:async\b|function\b|(?:\([^()]*\)|\w+)\s*=>)/;
const BEGINNING = /^[\w.]+\(\s*(["'`])([^"'`\\]+?)(?:\1\s*\+|\$\{)/;
const ENDING = /(?:\+\s*["'`]|\})([^"'`\\{}]+)["'`],\s*(?:async|function|(?:\([^()]*\)|\w+)\s*=>)$/;
const TEST = new RegExp(
  `${IN_PYTHON.source}|${IN_GO.source}|${CALL.source}(?:${PLAIN_TITLE.source}|${COMPUTED.source})`,
  "gm",
);

export interface DeclaredTests {
  titles: string[];
  /** How many more have a title that only a run shows. */
  computed: number;
  /** How those start and end, where either is written out. */
  outlines: { start: string; end: string }[];
}

/** The tests that a file declares outside its comments and strings. */
export function testsDeclaredIn(path: string, text = ""): DeclaredTests {
  const tests = declarationsIn(path, text);
  const titles = tests.flatMap((test) => writtenTitle(test) ?? []);
  const outlines = tests
    .map(([call]) => ({
      start: BEGINNING.exec(call)?.[2]?.trim() ?? "",
      end: ENDING.exec(call)?.[1]?.trim() ?? "",
    }))
    .filter(({ start, end }) => start || end);
  return { titles, computed: tests.length - titles.length, outlines };
}

/** The trimmed lines that are indented below each written title. Those of namesakes are joined. */
export function bodiesByTitle(path: string, text = ""): Map<string, string[]> {
  const tests = declarationsIn(path, text);
  const bodies = new Map<string, string[]>();
  for (const [at, test] of tests.entries()) {
    const title = writtenTitle(test);
    if (!title) continue;
    const [head = "", ...below] = text
      .slice(text.lastIndexOf("\n", test.index) + 1, tests[at + 1]?.index)
      .split("\n");
    // A line that starts with a bracket ends a long list of parameters.
    const end = below.findIndex((line) => /^\s*[^\s)]/.test(line) && line.search(/\S/) <= head.search(/\S/));
    const body = below.slice(0, end < 0 ? undefined : end).map((line) => line.trim());
    bodies.set(title, [...(bodies.get(title) ?? []), ...body]);
  }
  return bodies;
}

function declarationsIn(path: string, text: string): RegExpExecArray[] {
  const found = [...text.matchAll(TEST)];
  const code = found.length > 0 ? codeOf(path, text) : "";
  return found.filter(({ index }) => code[index] === text[index]);
}

function writtenTitle({ groups = {} }: RegExpExecArray): string | undefined {
  return (groups.python ?? groups.go ?? groups.title)?.trim();
}

/** A result's name as its file has it: with no suites or class before it, and no subtest or parameters after. */
export function ownName(name: string): string {
  return /^(?:.*(?: > |::))?([^/[]+)/.exec(name)?.[1] ?? name;
}

/** Whether a file has a result's own name, and not as the start of a longer word. */
export function holdsTitle(text: string, name: string): boolean {
  return new RegExp(`${escapePattern(ownName(name))}(?!\\w)`).test(text);
}

/** The title behind each result that may be a `wanted` one. A runner adds suites and parameters to it. */
export function titlesRun(
  results: readonly TestOutcome[],
  titles: readonly string[],
  wanted: readonly string[],
): string[] {
  const longestFirst = titles.toSorted((a, b) => b.length - a.length);
  const titleOf = (name: string): string | undefined =>
    longestFirst.find((title) => name.endsWith(title)) ?? longestFirst.find((title) => name.includes(title));
  return results.flatMap(({ name }) => (wanted.some((title) => name.includes(title)) && titleOf(name)) || []);
}
