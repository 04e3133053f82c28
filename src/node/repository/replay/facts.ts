import { stripVTControlCharacters } from "node:util";
import type { CommandFact, ListedTest, TestGroup } from "../../../core/engine/change/test-groups.ts";
import { cut } from "../../../core/lib/text.ts";
import type { CommandRun } from "../runs/run.ts";
import type { TestOutcome } from "./outcomes.ts";

const MOST_LISTED = 10;
const MOST_FILES = 200;
const LONGEST_TEXT = 300;
const LINES_OF_OUTPUT = 5;
/** Lines that npm or Make add around a command's own output, stack frames, and tests that pass. */
const NOISE =
  /^(?:ok \d|# Subtest|[✓✔▶] |npm (?:error|ERR!|notice|warn)|> |\$ |make(?:\[\d+\])?: (?:\*\*\* \[|Entering|Leaving)|at |ELIFECYCLE)/;

const TOTAL = /^\W*(?:Found )?[1-9]\d* errors?\.?$/;

/** One test. Rows with equal `statuses` form a group. */
export interface Row<Statuses> {
  statuses: Statuses;
  /** The outcome to show for it. Without one, it is counted and not listed. */
  shown?: TestOutcome;
  disclose?: readonly string[];
}

/** Counts every row, and lists the first few of each group. Tests that one error stopped count as that error. */
export function grouped<Statuses extends object>(
  rows: readonly Row<Statuses>[],
  mustList: (test: TestOutcome) => boolean = () => false,
): (Statuses & TestGroup)[] {
  const groups = new Map<string, { group: Statuses & TestGroup; files: Set<string> }>();
  const errors = new Set<string>();
  for (const { statuses, shown, disclose } of rows) {
    const key = JSON.stringify(statuses);
    const { group, files } = groups.get(key) ?? {
      group: { ...statuses, count: 0, listed: [] as ListedTest[] },
      files: new Set<string>(),
    };
    groups.set(key, { group, files });
    for (const file of disclose?.slice(0, MOST_FILES) ?? []) files.add(file);
    if (shown?.name === "") {
      const error = JSON.stringify([key, shown.file, shown.message]);
      if (errors.has(error)) continue;
      errors.add(error);
    }
    group.count++;
    if (shown && (group.listed.length < MOST_LISTED || mustList(shown)))
      group.listed.push(listed(shown, disclose));
  }
  return [...groups.values()].map(({ group, files }) => ({ ...group, disclose: cappedFiles([...files]) }));
}

export function commandResult({
  command,
  exitCode,
  output,
  runners,
  tests,
  errors,
}: CommandRun): CommandFact {
  const failures = tests.filter(({ status }) => status === "failed").length + errors.length;
  return {
    command: command.line,
    exit_code: exitCode,
    failures: runners.length > 0 ? failures : undefined,
    message: exitCode === 0 ? undefined : errorExcerpt(output),
  };
}

/** Whether a command runs tests, as far as its runners or its words show. */
export function runsTests({ runners, command }: CommandRun): boolean {
  return runners.length > 0 || /test|\bspec|\bmake\b.*\bcheck\b/i.test(command.line);
}

export function cappedFiles(files: readonly string[] | undefined): string[] | undefined {
  return files?.length ? files.slice(0, MOST_FILES) : undefined;
}

function listed(
  { file, line, name, message }: TestOutcome,
  disclose: readonly string[] | undefined,
): ListedTest {
  const said = message && cut(linesOf(message).join(" "), LONGEST_TEXT);
  return {
    file,
    line,
    name: cut(name, LONGEST_TEXT) || undefined,
    message: said,
    disclose: cappedFiles(disclose),
  };
}

/** The first line that speaks of an error and those after it, or else the end of the output. */
function errorExcerpt(output: string): string {
  const lines = linesOf(output.slice(-100_000));
  const first = lines.findIndex(
    (line) => /\b(?:error|fail(?:ed|ure)?|assertion|not ok)\b(?!:? 0)/i.test(line) || TOTAL.test(line),
  );
  const start = TOTAL.test(lines[first] ?? "") ? startOfFindings(lines.slice(0, first)) : first;
  const telling = first < 0 ? lines.slice(-LINES_OF_OUTPUT) : lines.slice(start, start + LINES_OF_OUTPUT);
  return telling.map((line) => cut(line, LONGEST_TEXT)).join("\n");
}

/** A linter's total follows its findings, and an earlier step may have printed much. A file's name, or the message itself, may head a place. */
function startOfFindings(lines: readonly string[]): number {
  const first = lines.findIndex((line) => /\d:\d/.test(line));
  return Math.max(0, /^\S?\s*\d+:\d|^--> /.test(lines[first] ?? "") ? first - 1 : first);
}

function linesOf(output: string): string[] {
  // In the output of `diff`, a line that starts with ">" is what was expected.
  const isDiff = /^\d[\d,]*[ac]\d[\d,]*$/m.test(output);
  return stripVTControlCharacters(output)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && (!NOISE.test(line) || (isDiff && line.startsWith(">"))));
}
