import { indentOf } from "../../lines.ts";
import { SCOPE_SEPARATOR, type TestCase } from "../tally.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["passed", "ok"], failed: ["failed"], skipped: ["ignored"] });

const START = /^running \d+ tests? from (\S.*)/;
/** With --parallel each line has its file. A step is indented, or follows its test's name. */
const TEST = /^( *)(?:(\S+) => )?(.+) \.\.\.(?: (ok|FAILED|ignored|cancelled)(?: \(.*\))?)?$/;
const SUMMARY = /^(ok|FAILED) \| \d+ passed\b.* \| \d+ failed\b.*/;
const FAILURE = /^(\S.*) => \S+:\d+:\d+$/;
const BROKEN =
  /^(?:error: (?:Test failed|Type checking failed|Promise resolution|No test modules)|SIGINT The following)/;

/** Counts come from Deno's summary. A test's steps are listed by name, but only ignored ones are counted. */
export const deno: Runner = {
  name: "Deno",
  sign: signOf(START, SUMMARY),
  start: START,
  details: { heading: FAILURE, message: /^error: / },
  reader(tally): LineReader {
    let cases: TestCase[] = [];
    let file: string | undefined;
    let isRunning = false;
    /** The names of the current test and its open steps, outermost first. */
    let parents: string[] = [];

    function readTest([line, , ownFile, title = "", word]: RegExpExecArray): void {
      const path = [...parents.slice(0, indentOf(line) / 2), ...title.split(" ... ")];
      if (!isRunning && !ownFile) return;
      [isRunning, parents] = [true, path];
      if (!word) return;
      const scope = path.slice(0, -1).join(SCOPE_SEPARATOR);
      cases.push({ scope, name: path.at(-1) ?? "", status: statusIn(WORDS, word), file: ownFile ?? file });
    }

    function endRun([summary, verdict]: RegExpExecArray): void {
      const counts = countWords(summary, WORDS);
      counts.skipped += Number(/ignored \((\d+) steps?\)/.exec(summary)?.[1] ?? 0);
      tally.addRun(counts, cases);
      if (verdict === "FAILED" && counts.failed === 0) tally.addFault("crashed", summary);
      [cases, file, isRunning] = [[], undefined, false];
    }

    return {
      read(line): void {
        const started = START.exec(line)?.[1];
        const summary = SUMMARY.exec(line);
        const test = TEST.exec(line);
        const failure = isRunning && !file && cases.length === 0 && FAILURE.exec(line)?.[1];
        if (started) [file, isRunning] = [started, true];
        else if (summary) endRun(summary);
        else if (test) readTest(test);
        else if (failure) cases.push({ scope: "", name: failure, status: "failed" });
        else if (line === " ERRORS") isRunning = true;
        else if (BROKEN.test(line) && tally.counts.failed === 0) tally.addFault("crashed", line);
      },
      isInRun: () => isRunning,
      finish: () => !isRunning,
    };
  },
};
