import { indentOf } from "../../lines.ts";
import type { TestCase } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { PANIC } from "./cargo.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["passed", "PASS", "LEAK", "FLAKY", "TMPASS"],
  failed: ["failed", "exec failed", "timed"],
  skipped: ["skipped", "SKIP"],
});

const START = /^ +Starting \d+ tests? across \d+ binar/;
const STATUS =
  /^ *(?:TRY \d+ )?([A-Z][A-Z +-]*?)(?: \d+\/\d+)? \[[ >\d.s]{5,}\] (?:\([ \d/─]+\) )?(\S+) +(\S.*)/;
const NOT_A_RESULT = /^(?:SLOW|START|RETRY|DELAY|TERMINATING|TRMNTG|SETUP)/;
const SUMMARY = /^ +Summary \[ *[\d.]+s\] (\d+)(\/\d+)? tests? run: (.*)/;
/** The heading of a test's captured output, whose libtest summary must not count as a run. */
const OUTPUT = /^ *(?:[─-]{2,} ?(?:TRY \d+ )?)?(?:stdout|stderr|output|STDOUT|STDERR)(?::| [─-]{3})/;
const ENDING = /^(?:error: test run failed|error: no tests to run)/;

export const nextest: Runner = {
  name: "cargo-nextest",
  sign: signOf(START, SUMMARY),
  start: START,
  details: { heading: /^ *(?:TRY \d+ )?[A-Z]+ \[[ \d.s]+\] (?:\([ \d/─]+\) )?\S+ +(\S.*)/, message: PANIC },
  reader(tally): LineReader {
    /** A test that is retried is listed for each try, and the last one counts. */
    const cases = new Map<string, TestCase>();
    let isRunning = false;
    let hasEnded = false;
    let outputIndent: number | undefined;

    function endRun([line, run, planned, outcomes = ""]: RegExpExecArray): void {
      const counts = countWords(outcomes.replace(/\([^)]*\)/g, ""), WORDS);
      tally.addRun(counts, cases.values());
      if (counts.failed === 0 && (planned || counts.passed < Number(run))) tally.addFault("unmet_plan", line);
      if (run === "0") tally.addFault("empty_run");
      cases.clear();
      [isRunning, hasEnded] = [false, true];
    }

    return {
      read(line): void {
        const summary = SUMMARY.exec(line);
        const [, word = "", scope = "", name] = STATUS.exec(line) ?? [];
        if (summary) endRun(summary);
        else if (START.test(line)) {
          if (isRunning) tally.addFault("unfinished");
          [isRunning, hasEnded] = [true, false];
        } else if (name && !hasEnded && !NOT_A_RESULT.test(word))
          cases.set(`${scope} ${name}`, { scope, name, status: WORDS.get(word) ?? "failed" });
        else if (ENDING.test(line) && tally.counts.failed === 0) tally.addFault("crashed", line);
      },
      isQuoting(line): boolean {
        const isHeading = (isRunning || hasEnded) && OUTPUT.test(line);
        // Newer versions indent a test's output under an indented heading. Older ones run on to the next status.
        if (isHeading) outputIndent = line.startsWith(" ") ? 4 : isRunning ? 0 : undefined;
        else if (indentOf(line) < (outputIndent ?? 0) || STATUS.test(line) || SUMMARY.test(line))
          outputIndent = undefined;
        return outputIndent !== undefined;
      },
      isInRun: (line) => isRunning || STATUS.test(line),
      finish: () => !isRunning,
    };
  },
};
