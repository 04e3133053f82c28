import { SCOPE_SEPARATOR, type TestCase, totalOf } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { Outline } from "./outline.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["passed", "✓", "√"],
  failed: ["failed", "✕", "×"],
  skipped: ["skipped", "pending", "todo", "○", "✎"],
});

const FILE = /^ ?(PASS|FAIL) {1,3}(?:\S+ {1,3})?(\S+\.[cm]?[jt]sx?)(?: \([^()\n]*\))?$/;
const TEST = /^ {2,}([✓√✕×]|○(?= skipped)|✎(?= todo)) (.+)/;
/** The heading of a failure's details. Without --verbose, it may be the only line that names the test. */
const FAILURE = /^ {2}● (?!Console$)(\S.*)/;
/** The heading of a test's console output, which may come before its file's result. */
const PRINTED = /^ {2}console\.\w+$/;
const SUMMARY = /^(Test Suites|Tests): +((?:\d+ [a-z]+, ){0,6})(?:\d+ of )?(\d+) total/;
const NO_TESTS = /^No tests found, exiting with code 1/;
const BROKEN = /^(?: *● Test suite failed to run|Jest: .{0,200}threshold|Snapshots: +\d+ failed)/;

export const jest: Runner = {
  name: "Jest",
  sign: signOf(FILE, SUMMARY, NO_TESTS),
  details: { heading: FAILURE, message: /^ {4}(?=\S)/ },
  reader(tally): LineReader {
    const outline = new Outline(tally);
    const files = new Set<string>();
    const failures = new Set<string>();
    let unsummedFiles = 0;
    let failedFile: string | undefined;
    let isRunning = false;
    let hasPrinted = false;

    function readSummary([line, subject, parts = "", total]: RegExpExecArray): void {
      const counts = countWords(parts, WORDS);
      if (totalOf(counts) < Number(total)) tally.addFault("unmet_plan", line);
      isRunning = subject === "Test Suites";
      if (isRunning) {
        unsummedFiles += files.size - Number(total);
        if (counts.failed > 0) failedFile ??= line;
        return;
      }
      tally.addRun(counts, counts.failed > 0 ? withFailures(outline.cases, failures) : outline.cases);
      if (failedFile && counts.failed === 0) tally.addFault("crashed", failedFile);
      hasPrinted = false;
      files.clear();
      failures.clear();
      failedFile = undefined;
    }

    function readListing(line: string): void {
      const [, mark = "", title = ""] = TEST.exec(line) ?? [];
      const status = WORDS.get(mark);
      hasPrinted ||= PRINTED.test(line);
      const failure = FAILURE.exec(line)?.[1];
      if (status) outline.addTest(line, status === "skipped" ? title.replace(/^\w+ /, "") : title, status);
      else if (failure) failures.add(failure);
      else if (line.startsWith("  ")) outline.addHeading(line, line.trim());
    }

    return {
      read(line): void {
        const file = FILE.exec(line);
        const summary = SUMMARY.exec(line);
        if (file) {
          isRunning = true;
          files.add(file[2] as string);
          if (file[1] === "FAIL") failedFile ??= line;
          outline.addHeading("", file[2] as string);
        } else if (summary) readSummary(summary);
        else if (BROKEN.test(line)) tally.addFault("crashed", failedFile ?? line);
        else if (NO_TESTS.test(line)) tally.addFault("empty_run");
        else readListing(line);
      },
      isInRun: () => isRunning || hasPrinted,
      finish: () => !isRunning && unsummedFiles <= 0,
    };
  },
};

function withFailures(listed: TestCase[], failures: Set<string>): TestCase[] {
  if (listed.some(({ status }) => status === "failed")) return listed;
  const names = [...failures].map((title) => title.replaceAll(" › ", SCOPE_SEPARATOR));
  return listed.concat(names.map((name) => ({ scope: "", name, status: "failed" })));
}
