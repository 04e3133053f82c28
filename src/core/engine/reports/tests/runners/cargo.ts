import type { TestCase } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { countAll, countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["passed", "ok"], failed: ["failed", "FAILED"], skipped: ["ignored"] });

const TARGET = /^ +(?:Running (?:unittests )?\S+\.rs \(|Doc-tests \S)/;
const START = /^running (\d+) tests?$/;
const TEST = /^test (.+?) \.\.\.(?: (ok$|FAILED$|ignored\b))?/;
/** The heading of a failed test's output. With -q, it is where we learn the test's name. */
const OUTPUT = /^---- (.+) stdout ----$/;
const SUMMARY = /^test result: (ok|FAILED)\. \d+ passed; \d+ failed/;
const TEST_FAILED = /^error: (?:(?:doc)?test failed|\d+ targets? failed)/;
const KILLED = /^ +process didn't exit successfully: .*\(signal: /;

/** The line before a failed assertion's message. */
export const PANIC = /^ *thread .*? panicked at (?:\S+:$)?|^(?=Error: |note: test did not panic)/;

export const cargo: Runner = {
  name: "cargo test",
  sign: signOf(START, SUMMARY),
  start: START,
  details: { heading: OUTPUT, message: PANIC },
  reader(tally): LineReader {
    const cases = new Map<string, TestCase>();
    let unsummedTargets = 0;
    let endsOnTarget = false;
    let isRunning = false;
    let planned = 0;
    let isInFailures = false;
    let running: string | undefined;

    function endRun(summary: string, verdict: string): void {
      const counts = countWords(summary, WORDS);
      tally.addRun(counts, cases.values());
      if (verdict === "FAILED" && counts.failed === 0) tally.addFault("crashed", summary);
      if (isRunning && countAll(summary) < planned) tally.addFault("unmet_plan");
      cases.clear();
      unsummedTargets--;
      [isRunning, endsOnTarget, isInFailures, running] = [false, false, false, undefined];
    }

    function readListing(line: string): void {
      const [, name, word] = TEST.exec(line) ?? [];
      const failure = isInFailures && OUTPUT.exec(line)?.[1];
      if (name) running = name.replace(/ - should panic$/, "");
      // With --nocapture, a test's output comes before its result.
      const status = WORDS.get(name ? (word ?? "") : line === "ok" ? line : "");
      if (failure) cases.set(failure, { scope: "", name: failure, status: "failed" });
      else if (running && status) {
        cases.set(running, { scope: "", name: running, status });
        running = undefined;
      }
      isInFailures ||= line === "failures:";
    }

    return {
      read(line): void {
        const verdict = SUMMARY.exec(line)?.[1];
        const announced = START.exec(line)?.[1];
        if (verdict) endRun(line, verdict);
        else if (TARGET.test(line)) [unsummedTargets, endsOnTarget] = [unsummedTargets + 1, true];
        else if (announced) {
          if (isRunning) tally.addFault("unfinished");
          [isRunning, planned] = [true, Number(announced)];
        } else if (KILLED.test(line) || (TEST_FAILED.test(line) && tally.counts.failed === 0))
          tally.addFault("crashed", line);
        else readListing(line);
      },
      isInRun: () => isRunning || cases.size > 0,
      // "Running" lines go to stderr, which may be appended after all results, so match them by count.
      finish: () => !isRunning && cases.size === 0 && !(endsOnTarget && unsummedTargets > 0),
    };
  },
};
