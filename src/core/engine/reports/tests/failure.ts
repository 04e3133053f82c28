import { stripAnsi } from "../../../lib/ansi.ts";
import { cut } from "../../../lib/text.ts";
import { linesOf } from "../lines.ts";
import type { TestCase } from "./tally.ts";

const READ_CHARACTERS = 8_000;
const MESSAGE_LINES = 4;
const MESSAGE_CHARACTERS = 300;

/** `a.js:3`, `File "a.py", line 3`, `A.cs:line 3`, `a.cc(3)` and Dart's `a.dart 3:1`. */
const LOCATION =
  /(?<![^\s("'=])(?:file:\/\/)?((?:[A-Za-z]:)?[^\s:()"'=]{1,200}\.[A-Za-z]{1,6})(?::(?:line )?|", line |\((?=\d+\):)| (?=\d+:\d))(\d{1,7})/;
/** A line that ends a failure's message: a stack frame, quoted source or the runner's own output. */
const MESSAGE_END = new RegExp(
  `^\\s*(?:${[
    /at |File "|# \S+:\d|❯ |\S+\.\w+:\d+: (?:\w+$|in )|goroutine \d|[Ss]tack(?: ?[Tt]race| backtrace)?:/,
    />? *\d+ \||\+ expected - actual/,
    /note: run with|[-=⎯─_]{3}|\[ {2}FAILED|FAIL|code: |Test (?:Case|Suite) |\S+ (?:Test|Suite) .* after \d/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
);
/** A line of `^^^` markers, which shows that the line above it is quoted source. */
const CARET = /^\s*\^+$/;
/** A frame in code that is not the project's. */
const LIBRARY =
  /node_modules|site-packages|\/lib\/python\d|\/(?:gems|vendor|rustc|src\/testing|src\/runtime)\/|node:|https?:|\bat (?:org\.(?:junit|testng|assertj|hamcrest)|junit|java|jdk|sun)\./;

/** Sets a test's `message`, `file` and `line` from its failure text, unless it already has a message. */
export function explain(test: TestCase, message: string | undefined, trace = ""): void {
  if (test.message) return;
  const [stated, stack] = [readableLines(message ?? ""), readableLines(trace)];
  test.message = messageIn(stated) || messageIn(stack) || undefined;
  const { file, line } = locationIn([...stack, ...stated]) ?? {};
  // A report's own name for the file is kept, since a stack may give only its last part.
  if (file && (!test.file || baseName(test.file) === baseName(file)))
    [test.file, test.line] = [test.file ?? file, line];
}

function readableLines(content: string): string[] {
  return [...linesOf(stripAnsi(content.slice(0, READ_CHARACTERS)))];
}

function messageIn(lines: string[]): string {
  const end = lines.findIndex((line, index) => MESSAGE_END.test(line) || CARET.test(lines[index + 1] ?? ""));
  const kept = lines.slice(0, Math.min(MESSAGE_LINES, end < 0 ? Infinity : end));
  return cut(kept.join(" ").replace(/\s+/g, " ").trim(), MESSAGE_CHARACTERS);
}

/** The first frame in a test's file, or else the first in the project. */
function locationIn(lines: string[]): { file: string; line: number } | undefined {
  const locations = lines.flatMap((line) => {
    const [, file, number] = (!LIBRARY.test(line) && LOCATION.exec(line)) || [];
    return file ? [{ file, line: Number(number) }] : [];
  });
  return locations.find(({ file }) => /test|spec/i.test(baseName(file))) ?? locations[0];
}

function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
