import type { TestCounts } from "../../../finding.ts";
import { noTests, type TestCase, totalOf } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { Outline } from "./outline.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["passed", "✓"],
  failed: ["failed", "×"],
  skipped: ["skipped", "todo", "expected fail", "↓", "□"],
});

const START = /^ *(?:RUN|DEV) +v\d+\.\d+\.\d/;
const FILE = /^ ?[✓❯↓] (\S.*?) {1,2}\(\d+(?: tests?\b|\))/;
const TEST = /^ *([✓×↓□]) (.+)/;
const FAILURE = /^ ?FAIL {2}(\S.* > .*)/;
/** Needs two spaces after the label. The live totals that Vitest draws on a terminal have only one. */
const SUMMARY = /^ *(Test Files|Tests) {2,}(?:no tests|((?:\d+ [a-z]+(?: fail)?(?: \|)? ){1,6})\((\d+)\))/;
const NO_TESTS = /^No test files found, exiting with code 1/;
/** With `--passWithNoTests`, as in a workspace's package that has none. */
const NONE_NEEDED = /^No test files found, exiting with code 0/;
const BROKEN =
  /^(?:⎯+ (?:Unhandled|Uncaught|Failed Suites|Startup Error)|Vitest caught \d| *(?:Type )?Errors {2}[1-9]\d* (?:error|failed))/;

export const vitest: Runner = {
  name: "Vitest",
  sign: signOf(START, SUMMARY, NO_TESTS),
  start: START,
  details: { heading: FAILURE, message: /^(?=\w*Error\b)/ },
  reader(tally): LineReader {
    let outline = new Outline(tally);
    const failures = new Set<string>();
    let started = 0;
    let isRunning = false;
    let failedFiles: string | undefined;

    function startRun(): void {
      started++;
      // Drop what was listed so far: linters and bundlers print the same marks.
      outline = new Outline(tally);
    }

    function readSummary([line, subject, parts = "", total]: RegExpExecArray): void {
      const counts = countWords(parts, WORDS);
      if (totalOf(counts) < Number(total)) tally.addFault("unmet_plan", line);
      isRunning = subject === "Test Files";
      if (isRunning) {
        if (counts.failed > 0) failedFiles = line;
        return;
      }
      endRun(counts);
    }

    function endRun(counts: TestCounts): void {
      tally.addRun(counts, withFailures(outline.cases, failures));
      if (failedFiles && counts.failed === 0) tally.addFault("crashed", failedFiles);
      started = Math.max(0, started - 1);
      failures.clear();
      failedFiles = undefined;
    }

    function readListing(line: string): void {
      const file = FILE.exec(line)?.[1];
      const [, mark = "", title = ""] = TEST.exec(line) ?? [];
      const status = WORDS.get(mark);
      const failure = FAILURE.exec(line)?.[1];
      if (file) outline.addHeading(line, file);
      else if (status) outline.addTest(line, title, status);
      else if (failure) failures.add(failure);
    }

    return {
      read(line): void {
        const summary = SUMMARY.exec(line);
        if (summary) readSummary(summary);
        else if (START.test(line)) startRun();
        else if (BROKEN.test(line)) tally.addFault("crashed", line.replaceAll("⎯", ""));
        else if (NO_TESTS.test(line)) tally.addFault("empty_run");
        else if (NONE_NEEDED.test(line)) endRun(noTests());
        else readListing(line);
      },
      isInRun: () => started > 0 || isRunning,
      finish: () => started === 0 && !isRunning && failures.size === 0,
    };
  },
};

/** The details of a failure give its whole name, which the listing may not. */
function withFailures(listed: TestCase[], failures: Set<string>): TestCase[] {
  if (failures.size === 0) return listed;
  const others = listed.filter(({ status }) => status !== "failed");
  return others.concat([...failures].map((name) => ({ scope: "", name, status: "failed" })));
}
