import { type LineReader, type Runner, signOf } from "./runner.ts";

const SUMMARY =
  /^(\d{1,9}) examples?, (\d{1,9}) failures?(?:, (\d{1,9}) pendings?)?(, \d+ errors? occurred.*)?$/;
const FINISHED = /^Finished in .* \(files took .* to load\)$/;
const DETAILS = /^(?:Failures:|Pending: \(Failures listed here .*)$/;
const FAILURE = /^rspec '?(\S+?)(?::(\d+)|\[[\d:]+\])'? # (.+)/;
const BROKEN = /^An error occurred (?:while loading|in an? `)/;
const STOPPED = /^RSpec is shutting down/;

/** Lists only failed examples: in the documentation format, a title looks like any other line. */
export const rspec: Runner = {
  name: "RSpec",
  sign: signOf(SUMMARY, FINISHED, FAILURE, BROKEN, / +Failure\/Error:/),
  details: { heading: /^ {2}\d+\) (.+)/, message: /^ {5}Failure\/Error: ?/ },
  reader(tally): LineReader {
    let isRunning = false;
    let hasRun = false;

    function endRun([line, total, failures, pending = "0", errors]: RegExpExecArray): void {
      const [failed, skipped] = [Number(failures), Number(pending)];
      // parallel_tests ends with the sum of the summaries before it.
      const isSum = hasRun && !isRunning && failed <= tally.counts.failed;
      if (!isSum) tally.addRun({ passed: Math.max(0, Number(total) - failed - skipped), failed, skipped });
      if (errors) tally.addFault("crashed", line);
      else if (total === "0") tally.addFault("empty_run");
      [isRunning, hasRun] = [false, true];
    }

    return {
      read(line): void {
        const summary = SUMMARY.exec(line);
        const [, file, number, name] = FAILURE.exec(line) ?? [];
        if (summary) endRun(summary);
        else if (name) {
          tally.cases.push({ scope: "", name, status: "failed", file, line: Number(number) || undefined });
          if (tally.counts.failed === 0) tally.addFault("crashed", line);
        } else if (BROKEN.test(line)) tally.addFault("crashed", line);
        else if (STOPPED.test(line)) tally.addFault("unfinished", line);
        else isRunning ||= FINISHED.test(line) || DETAILS.test(line);
      },
      isInRun: () => isRunning,
      finish: () => !isRunning,
    };
  },
};
