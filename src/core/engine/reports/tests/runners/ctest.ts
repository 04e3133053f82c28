import type { Status, TestCase } from "../tally.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const START = /^Test project \S/;
const RUNNING = /^ +Start +\d+: /;
const RESULT =
  /^ *(?:\d+\/\d+ )?Test +#(\d+): (.+?) \.*(?: +|\*\*\*)(Passed(?= +[\d.]+ sec)|Skipped|Not Run \(Disabled\)|Not Run|Failed|Timeout|Exception|Bad command)/;
const SUMMARY = /^\d+% tests passed(?:, (\d{1,9}) tests? failed)? out of (\d{1,9})$/;
const RECAP = /^\s+(\d+) - (.+?) \((Skipped|Disabled)\)/;
const NO_TESTS = /^No tests were found!!!$/;

export const ctest: Runner = {
  name: "CTest",
  sign: signOf(RESULT, SUMMARY, NO_TESTS, /Test project \S.*[\r\n]+ +Start +\d+: /),
  start: START,
  details: {
    heading: /^ *(?:\d+\/\d+ )?Test +#\d+: (.+?) \.*(?: +|\*\*\*)[A-Z]/,
    message: /^\S.*?(?::\d+|\(\d+\)): (?:Failure|error: |FAILED:)/,
  },
  reader(tally): LineReader {
    /** Keyed by test number, so that with --repeat the last result wins. */
    const cases = new Map<string, TestCase>();
    /**
     * Skipped and disabled tests, by number. CTest's summary counts the first as passed and omits the second,
     * then lists both.
     */
    const notRun = new Map<string, string>();
    let isRunning = false;
    let isInOutput = false;

    function readResult([, number = "", name = "", word = ""]: RegExpExecArray): void {
      const status: Status =
        word === "Passed" ? "passed" : /Skipped|Disabled/.test(word) ? "skipped" : "failed";
      cases.set(number, { scope: "", name, status });
      if (status === "skipped") notRun.set(number, word);
      [isRunning, isInOutput] = [true, status === "failed"];
    }

    function endRun(failed: number, total: number): void {
      const skipped = [...notRun.values()].filter((word) => word === "Skipped").length;
      const passed = Math.max(0, total - failed - skipped);
      tally.addRun({ passed, failed, skipped: notRun.size }, cases.values());
      cases.clear();
      isRunning = false;
    }

    function readRecap([, number = "", , word]: RegExpExecArray): void {
      if (notRun.delete(number)) return;
      tally.counts.skipped++;
      if (word === "Skipped" && tally.counts.passed > 0) tally.counts.passed--;
    }

    return {
      read(line): void {
        const [result, summary, recap] = [RESULT.exec(line), SUMMARY.exec(line), RECAP.exec(line)];
        if (result) readResult(result);
        else if (summary) endRun(Number(summary[1] ?? 0), Number(summary[2]));
        else if (recap && !isRunning) readRecap(recap);
        else if (NO_TESTS.test(line)) tally.addFault("empty_run");
        else if (line === "Errors while running CTest" && tally.counts.failed === 0)
          tally.addFault("crashed", line);
        else if (RUNNING.test(line)) isRunning = true;
        else if (START.test(line)) {
          if (isRunning) tally.addFault("unfinished");
          notRun.clear();
        }
      },
      isQuoting(line): boolean {
        isInOutput &&= ![START, RUNNING, RESULT, SUMMARY].some((own) => own.test(line));
        return isInOutput;
      },
      isInRun: () => isRunning,
      finish: () => !isRunning,
    };
  },
};
