// Reads the titles of tests from a file's text, to compare with those that a runner reported.
import { codeOf } from "../markers/find-markers.ts";
import type { TestOutcome } from "./outcomes.ts";

/** A pytest fixture may be named like a test. */
const IN_PYTHON = /(?<!@[\w.]*fixture\b.*\s+(?:async )?)\bdef (?<python>test\w*)/;
const IN_GO = /^func (?<go>Test(?!Main\b)\w+|Example\w*)/;
/** A helper that is called `test` may take an input and a result, but no test has a second string. */
const IN_JAVASCRIPT =
  /(?<![\w.$])(?:it|test)(?:\.(?:concurrent|sequential))?\(\s*(?<quote>["'`])(?<title>(?:(?!\k<quote>|\$\{)[^\\\n])+)\k<quote>,\s*[^\s"'`\d]/;
const TITLE = new RegExp([IN_PYTHON, IN_GO, IN_JAVASCRIPT].map(({ source }) => source).join("|"), "gm");

/** Only those that are written out plainly, and not in a comment or a string. */
export function titlesIn(path: string, text = ""): string[] {
  const found = [...text.matchAll(TITLE)];
  const code = found.length > 0 ? codeOf(path, text) : "";
  return found.flatMap(({ index, groups = {} }) =>
    code[index] === text[index] ? (groups.python ?? groups.go ?? groups.title ?? "").trim() : [],
  );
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
