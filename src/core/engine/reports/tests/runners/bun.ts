import { explain } from "../failure.ts";
import { addCounts, noTests, SCOPE_SEPARATOR, type TestCase, totalOf } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["pass", "✓"],
  failed: ["fail", "✗"],
  skipped: ["skip", "todo", "»", "✎"],
});

const START = /^bun test v\d+\.\d/;
const FILE = /^(?:::group::)?(\S+\.[cm]?[jt]sx?):$/;
const TEST = /^(?:\((pass|fail|skip|todo)\)|([✓✗»✎])) (.+?)( \[[\d.]+m?s\])?$/;
/** Starts the closing list, which repeats tests that were already reported. */
const RECAP = /^\d+ tests? (?:failed|skipped|todo):$/;
const TOTAL = /^ {1,9}\d{1,9} (?:pass|fail|skip|todo|errors?)$/;
const SUMMARY = /^Ran (\d{1,9}) tests? across \d+ files?\./;
const BROKEN = /^(?:# Unhandled error between tests| +[1-9]\d* errors?$|Bailed out after)/;
const DETAIL_LINES = 20;

export const bun: Runner = {
  name: "Bun",
  sign: signOf(START, SUMMARY, /\(fail\) .{1,300} \[[\d.]+m?s\]$/),
  start: START,
  reader(tally): LineReader {
    let cases: TestCase[] = [];
    let counts = noTests();
    let isRunning = false;
    let isInRecap = false;
    let file: string | undefined;
    /** The last error, which comes before the name of the test that it failed. */
    let details: string[] = [];

    function readTest([, word, mark = "", title = "", time]: RegExpExecArray): void {
      // A "✗" line with no duration is a test's own output, not a result.
      if (isInRecap || (mark && !isRunning) || (mark === "✗" && !time)) return;
      const suites = title.split(SCOPE_SEPARATOR);
      const name = suites.pop() ?? "";
      const test = {
        scope: suites.join(SCOPE_SEPARATOR),
        name,
        status: WORDS.get(word ?? mark) ?? "failed",
        file,
      };
      if (test.status === "failed") explain(test, details.join("\n").replace(/^error: /, ""));
      cases.push(test);
      [isRunning, details] = [true, []];
    }

    function endRun(total: number): void {
      tally.addRun(counts, cases);
      if (totalOf(counts) < total) tally.addFault("unfinished");
      [cases, counts, isRunning, isInRecap, file] = [[], noTests(), false, false, undefined];
    }

    return {
      read(line): void {
        const test = TEST.exec(line);
        const total = SUMMARY.exec(line)?.[1];
        if (test) readTest(test);
        else if (total) endRun(Number(total));
        else if (START.test(line)) {
          if (isRunning) tally.addFault("unfinished");
          isRunning = true;
        } else if (isRunning && BROKEN.test(line)) tally.addFault("crashed", line);
        else if (TOTAL.test(line)) {
          addCounts(counts, countWords(line, WORDS));
          isRunning = true;
        } else if (isRunning && RECAP.test(line)) isInRecap = true;
        else if (/^(?:error|\w+Error): /.test(line)) details = [line];
        else if (details.length > 0 && details.length < DETAIL_LINES) details.push(line);
        file = FILE.exec(line)?.[1] ?? file;
      },
      isInRun: () => isRunning,
      finish: () => !isRunning,
    };
  },
};
