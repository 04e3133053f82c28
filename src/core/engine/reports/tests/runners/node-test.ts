import { countCases } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { areComplete, countTotals, isScriptName, type NodeTotals } from "./node-totals.ts";
import { Outline } from "./outline.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["✔"], failed: ["✖"], skipped: ["﹣", "⚠"] });

const SUITE = /^ *▶ (.+)/;
const TEST = /^ *([✔✖﹣⚠▶]) (.+?) \(\d+(?:\.\d+)?ms\)( # |$)/;
const TOTAL = /^ℹ (tests|suites|pass|fail|cancelled|skipped|todo) (\d{1,9})$/;
/** After the summary, each failure is listed again under one of these. */
const REPEAT = /^(?:✖ failing tests:$|test at \S)/;

/** The spec reporter of `node --test`. Its TAP reporter is read by tap.ts. */
export const nodeTest: Runner = {
  name: "node --test",
  sign: signOf(/ℹ (?:tests|pass|fail) \d+$/, / *[✔✖] .{1,300} \(\d+\.\d+ms\)$/),
  details: { heading: /^ *✖ (.+?) \(\d[\d.]*ms\)$/, message: /^ +(?=[^\s✔✖▶])/ },
  reader(tally): LineReader {
    const outline = new Outline(tally);
    const totals: NodeTotals = new Map();
    let isRunning = false;
    let isRepeating = false;
    let emptyFiles = 0;

    function endRun(): void {
      const counts = countTotals(totals);
      // A skipped suite is listed, but left out of the totals.
      counts.skipped = Math.max(counts.skipped, countCases(outline.cases).skipped);
      counts.passed = Math.max(0, counts.passed - emptyFiles);
      tally.addRun(counts, outline.cases);
      if (!areComplete(totals)) tally.addFault("unfinished");
      totals.clear();
      [isRunning, emptyFiles] = [false, 0];
    }

    function readTest([line, mark = "", title = "", directive]: RegExpExecArray): void {
      const status = directive ? "skipped" : WORDS.get(mark);
      if (isRepeating && mark !== "✔") return;
      const endsSuite = outline.endsHeading(line, title);
      if (status === "passed" && !endsSuite && !line.startsWith(" ") && isScriptName(title)) emptyFiles++;
      else if (status && (!endsSuite || status === "failed")) outline.addTest(line, title, status);
      isRepeating = false;
      // Only a fractional duration shows that this is Node: Mocha writes the same line in whole milliseconds.
      isRunning ||= /\.\d+ms\)/.test(line);
    }

    return {
      read(line): void {
        const [, word, amount] = TOTAL.exec(line) ?? [];
        if (word) {
          if (totals.has(word)) endRun();
          totals.set(word, Number(amount));
          return;
        }
        if (totals.size > 0) endRun();
        const test = TEST.exec(line);
        const suite = SUITE.exec(line)?.[1];
        if (test) readTest(test);
        else if (suite) outline.addHeading(line, suite);
        else if (REPEAT.test(line)) isRepeating = true;
        // A to-do test may fail, and its stack then ends a passing run.
        else if (isRepeating && /^ +at /.test(line)) tally.markRunEnd();
        else if (!line.startsWith(" ")) isRepeating = false;
        if (suite) isRepeating = false;
      },
      isInRun: (line) => (isRunning && totals.size === 0) || TOTAL.test(line),
      finish(): boolean {
        if (totals.size > 0) endRun();
        return !isRunning;
      },
    };
  },
};
