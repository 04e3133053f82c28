import { countCases, type TestCase } from "../tally.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["passed"], failed: ["failed"], skipped: ["skipped"] });

const SUITE = /^Test [Ss]uite '(.*)' (started|passed|failed) (?:at|on) /;
/** `-[Module.Class method]` on Apple's systems, and `Class.method` elsewhere. */
const TEST = /Test [Cc]ase '(?:-\[(\S+) (.+)\]|([^\s'(]+)[./](.+?))' (started|passed|failed|skipped)\b/;
const TOTALS = /^\s*Executed (\d{1,9}) tests?, with (?:(\d{1,9}) tests? skipped and )?(\d{1,9}) failures?/;
const OUTERMOST = /^(?:All|Selected) tests$/;
const XCODEBUILD = /^\*\* TEST (?:EXECUTE )?(SUCCEEDED|FAILED|INTERRUPTED) \*\*/;
const BROKEN =
  /^(?:Restarting after unexpected exit|error: (?:Exited with|Process .* exited with|fatalError))/;

/** `swift test` and `xcodebuild test`. */
export const xctest: Runner = {
  name: "XCTest",
  sign: signOf(SUITE, TEST),
  start: /^Test Suite '(?:All|Selected) tests' started/,
  details: { heading: /^Test Case '(?:-\[(.+)\]|(.+))' started/, message: /^\S.*?:\d+: error: .*? : / },
  reader(tally): LineReader {
    let cases: TestCase[] = [];
    let openSuites = 0;
    let isRunning = false;
    let hasVerdict = false;
    /** Each suite is followed by its totals, and only those of the outermost count. */
    let outermostVerdict: string | undefined;

    function readSuite([, name = "", word]: RegExpExecArray): void {
      const isOutermost = OUTERMOST.test(name);
      if (word === "started") {
        if (isOutermost && isRunning) tally.addFault("unfinished");
        openSuites++;
      } else if (isOutermost || openSuites-- === 1) outermostVerdict = word;
      hasVerdict &&= !isOutermost;
      isRunning = !hasVerdict;
    }

    function endRun([line, total, skips = "0", failures]: RegExpExecArray): void {
      const skipped = Number(skips);
      // The summary counts failed assertions, and one test may have several.
      const failed = countCases(cases).failed || Math.min(Number(failures), Number(total));
      tally.addRun({ passed: Math.max(0, Number(total) - failed - skipped), failed, skipped }, cases);
      if (failed === 0 && (outermostVerdict === "failed" || failures !== "0"))
        tally.addFault("crashed", line);
      [cases, openSuites, isRunning, outermostVerdict] = [[], 0, false, undefined];
    }

    return {
      read(line): void {
        const [suite, totals, verdict] = [SUITE.exec(line), TOTALS.exec(line), XCODEBUILD.exec(line)?.[1]];
        const [scope = "", name, word] = TEST.exec(line)?.slice(1).filter(Boolean) ?? [];
        if (suite) readSuite(suite);
        else if (totals && outermostVerdict) endRun(totals);
        else if (name && word !== "started") {
          cases.push({ scope, name, status: statusIn(WORDS, word) });
          // xcodebuild may print the results of a parallel run after its verdict.
          if (hasVerdict) tally.addCases(cases.splice(0));
          else isRunning = true;
        } else if (BROKEN.test(line)) tally.addFault("crashed", line);
        else if (verdict) {
          // Tests that ran in parallel have no totals, so the build's verdict ends them.
          tally.addCases(cases);
          [cases, openSuites, isRunning, hasVerdict] = [[], 0, false, true];
          if (verdict !== "SUCCEEDED" && tally.counts.failed === 0) tally.addFault("crashed", line);
        }
      },
      isInRun: () => isRunning,
      finish: () => !isRunning,
    };
  },
};
