import type { TestCounts } from "../../../finding.ts";
import { addCounts, noTests, type TestCase, totalOf } from "../tally.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const LEVEL = /^\[(?:INFO|WARN(?:ING)?|ERROR)\] +/;
const TOTALS = /Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})/;
/** A line of counts. A class's line continues with its time, and a module's does not. */
const COUNTS = new RegExp(`^${TOTALS.source}(?:(, Flakes: \\d+)$|(,.*))?`);
const BANNER = /^ ?T E S T S$/;
const FAILURE = /^(\S.*?) {1,2}(?:-- )?Time elapsed: [^<]{1,30}<<< (?:FAILURE|ERROR)!/;
/** An entry in the failure list above a module's totals. In a log's tail, nothing else names the failures. */
const RECAP = /^\[ERROR\] {3}([\w$.>]+\.\w+)(?::\d| )/;
const BUILD_ENDED = /^BUILD (?:SUCCESS|FAILURE)$/;
const BUILD_FAILED = /^(?:BUILD FAILURE$|Failed to execute goal )/;
const BROKEN = /^(?:COMPILATION ERROR|The forked VM terminated|Crashed tests:|There was a timeout)/;

export const maven: Runner = {
  name: "Maven",
  sign: signOf(new RegExp(`(?:\\[[A-Z]+\\] +| )?(?:${TOTALS.source}|T E S T S$)`)),
  start: /^(?:\[INFO\] +| )?T E S T S$/,
  details: {
    heading: new RegExp(`^(?:\\[ERROR\\] )?${FAILURE.source.slice(1)}`),
    message: /^(?=[\w.$]+(?::|$))/,
  },
  reader(tally): LineReader {
    let failures: TestCase[] = [];
    let recap: TestCase[] = [];
    let failingClass: string | undefined;
    let isBuilding = false;
    let isTesting = false;
    /** The sum of the classes' counts, used if the build ends without the module's totals. */
    let unsummed = noTests();

    function endModule(counts: TestCounts, passedOnRetry = false): void {
      const named = failures.length === 0 && counts.failed > 0 ? recap : failures;
      tally.addRun(counts, passedOnRetry ? [] : named);
      if (failingClass && counts.failed === 0 && !passedOnRetry) tally.addFault("crashed", failingClass);
      [failures, recap, failingClass, unsummed, isTesting] = [[], [], undefined, noTests(), false];
    }

    function readCounts([line, run, failing, errors, skips, flakes, ofClass]: RegExpExecArray): void {
      const failed = Number(failing) + Number(errors);
      const skipped = Number(skips);
      const counts = { passed: Math.max(0, Number(run) - failed - skipped), failed, skipped };
      // A flake failed at first, then passed when it was run again.
      if (ofClass === undefined) endModule(counts, flakes !== undefined && failed === 0);
      else {
        isTesting = true;
        addCounts(unsummed, counts);
        if (failed > 0) failingClass ??= line;
      }
    }

    return {
      read(printed): void {
        const line = printed.replace(LEVEL, "");
        const counts = COUNTS.exec(line);
        const failure = FAILURE.exec(line)?.[1];
        const recapped = RECAP.exec(printed)?.[1];
        if (counts) readCounts(counts);
        else if (failure) failures.push({ scope: "", name: failure, status: "failed" });
        else if (recapped) recap.push({ scope: "", name: recapped, status: "failed" });
        else if (BANNER.test(line)) isTesting = true;
        else if (line === "Scanning for projects...") {
          if (isBuilding) tally.addFault("unfinished");
          isBuilding = true;
        } else if (BROKEN.test(line) || (BUILD_FAILED.test(line) && tally.counts.failed === 0))
          tally.addFault("crashed", line);
        if (!BUILD_ENDED.test(line)) return;
        if (totalOf(unsummed) > 0) endModule(unsummed);
        isBuilding = false;
      },
      isInRun: () => isTesting,
      finish: () => !isBuilding && !isTesting && failures.length === 0,
    };
  },
};
