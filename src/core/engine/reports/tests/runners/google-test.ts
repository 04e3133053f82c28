import { splitName } from "../names.ts";
import { countCases, noTests, type TestCase } from "../tally.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["OK"], failed: ["FAILED"], skipped: ["SKIPPED"] });

const START = /^\[={10}\] Running \d+ tests? from/;
const RUNNING = /^\[ RUN {6}\] (\S+)/;
/** Not anchored, since a test's output with no final newline shares the result's line. */
const RESULT = /\[ +(OK|FAILED|SKIPPED) +\] ([^\s,]+\.[^\s,]+)/;
const RAN = /^\[={10}\] (\d{1,9}) tests? from \d+ test (?:suite|case)s? ran\./;
const TOTAL = /^\[ {2}(PASSED|FAILED|SKIPPED) +\] (\d{1,9}) tests?\b/;
const DISABLED = /^ +YOU HAVE (\d{1,9}) DISABLED TESTS?$/;

export const googleTest: Runner = {
  name: "GoogleTest",
  sign: signOf(START, RUNNING, RAN, TOTAL, /\[ {2}FAILED {2}\] \S/),
  start: START,
  details: { heading: RUNNING, message: /^\S.*?(?::\d+|\(\d+\)): (?:Failure|error: )|^unknown file: \w+/ },
  reader(tally): LineReader {
    let cases: TestCase[] = [];
    let isRunning = false;
    let started = 0;
    /** The tests that ran, less those that the lines after the summary have accounted for. */
    let unaccounted = 0;
    /** With --gtest_brief no line after the summary counts the failures. */
    let listedFailures = 0;

    function readTotal([line, word, written]: RegExpExecArray): void {
      const amount = Math.max(0, Number(written) - (word === "FAILED" ? listedFailures : 0));
      unaccounted -= amount;
      if (word === "PASSED") tally.addRun({ ...noTests(), passed: amount });
      else tally.counts[statusIn(WORDS, word)] += amount;
      // A failure in the set-up of a suite or of the environment belongs to no test.
      if (word === "FAILED" && written === "0") tally.addFault("crashed", line);
    }

    function endListing(total: number): void {
      for (const test of cases) tally.cases.push(test);
      listedFailures = countCases(cases).failed;
      tally.counts.failed += listedFailures;
      if (started > cases.length) tally.addFault("unfinished");
      started = 0;
      if (total === 0) tally.addFault("empty_run");
      [cases, isRunning, unaccounted] = [[], false, Math.max(0, unaccounted) + total - listedFailures];
    }

    return {
      read(line): void {
        if (!line.includes("] ") && !DISABLED.test(line)) return;
        const [, word, name] = RESULT.exec(line) ?? [];
        const [ran, total, disabled] = [RAN.exec(line)?.[1], TOTAL.exec(line), DISABLED.exec(line)?.[1]];
        if (ran) endListing(Number(ran));
        else if (total) readTotal(total);
        else if (disabled) tally.counts.skipped += Number(disabled);
        else if (START.test(line) && isRunning) tally.addFault("unfinished");
        else if (START.test(line)) isRunning = true;
        else if (RUNNING.test(line)) [isRunning, started] = [true, started + 1];
        // After the summary, failed and skipped tests are listed again, without their times.
        else if (name && (isRunning || /^\[.* ms\)$/.test(line)))
          cases.push({ ...splitName(name), status: statusIn(WORDS, word) });
      },
      isInRun: () => isRunning,
      finish: () => !isRunning && cases.length === 0 && unaccounted <= 0,
    };
  },
};
