import { splitName } from "../names.ts";
import { noTests, type TestCase, totalOf } from "../tally.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";
import { type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["passed", "succeeded"], failed: ["failed"], skipped: ["skipped"] });

const START = /^Test run for .+\.(?:dll|exe) ?\(/;
/** A result line: VSTest's `  Passed Name [3 ms]`, or Microsoft.Testing.Platform's `passed Name (3ms)`. */
const TEST =
  /^(?: {2}(Passed|Failed|Skipped) (\S.*?)(?: \[[<\d][^[\]]*\])?|(passed|failed|skipped) (\S.*) \(\d[\w ]*\))$/;
/** A one-line summary: VSTest's for an assembly (new or old form), or the terminal logger's for the build. */
const SUMMARY = /^(?:(?:Passed|Failed|Skipped)! +- Failed: +\d|Total tests: \d+\. |Test summary: total: \d)/;
/** A summary with a line for each count. */
const LONG_SUMMARY = /^(?:Total tests: (?:\d+|Unknown)$|Test run summary: )/;
const LONG_SUMMARY_LINE =
  /^ +(?:[Tt]otal|[Pp]assed|[Ff]ailed|[Ss]kipped|succeeded|error): \d+$|^ +\S.*\|.*\) (?:passed|failed|Zero)/;
const NO_TESTS = /^No test (?:is available in|matches the given testcase filter)/;
const BROKEN =
  /^(?:Test Run (?:Aborted|Canceled)|The active [Tt]est [Rr]un was aborted|Testhost process .*exited with error|.{0,300}: error [A-Z]{2,9}\d+:| +error: [1-9]\d*$)/;
const RUN_FAILED =
  /^(?:Test Run Failed\.|Failed! +- |Test run summary: (?!Passed)|Build (?:FAILED|failed with))/;

export const dotnet: Runner = {
  name: "dotnet test",
  sign: signOf(START, SUMMARY, LONG_SUMMARY),
  start: START,
  details: {
    heading: /^(?: {2}Failed (\S.*?)(?: \[[^[\]]*\])?|failed (\S.*) \(\d[\w ]*\))$/,
    message: /^ {2}Error Message:/,
  },
  reader(tally): LineReader {
    let cases: TestCase[] = [];
    let unsummedAssemblies = 0;
    let longSummary: string | undefined;
    let failureLine: string | undefined;

    function endRun(summary: string): void {
      const counts = noTests();
      let total = 0;
      for (const [, label = "", amount] of summary
        .toLowerCase()
        .matchAll(/([a-z]+)(?: tests)?: +(\d{1,9})\b/g)) {
        const status = WORDS.get(label);
        if (status) counts[status] += Number(amount);
        else if (label === "total") total = Number(amount);
      }
      tally.addRun(counts, cases);
      if (totalOf(counts) < total || !/total(?: tests)?: +\d/i.test(summary)) tally.addFault("unfinished");
      [cases, longSummary, unsummedAssemblies] = [[], undefined, Math.max(0, unsummedAssemblies - 1)];
    }

    return {
      read(line): void {
        if (BROKEN.test(line)) tally.addFault("crashed", line);
        if (RUN_FAILED.test(line)) failureLine ??= line;
        if (longSummary !== undefined) {
          if (LONG_SUMMARY_LINE.test(line)) {
            longSummary += line;
            return;
          }
          endRun(longSummary);
        }
        const [word, name] = TEST.exec(line)?.slice(1).filter(Boolean) ?? [];
        if (word && name && (unsummedAssemblies > 0 || /[\])]$/.test(line)))
          cases.push({ ...splitName(name), status: statusIn(WORDS, word.toLowerCase()) });
        else if (SUMMARY.test(line)) endRun(line);
        else if (LONG_SUMMARY.test(line)) longSummary = line;
        else if (START.test(line)) unsummedAssemblies++;
        else if (NO_TESTS.test(line)) endRun("total: 0");
      },
      isInRun: () => unsummedAssemblies > 0 || longSummary !== undefined,
      finish(): boolean {
        if (longSummary !== undefined) endRun(longSummary);
        if (failureLine && tally.counts.failed === 0) tally.addFault("crashed", failureLine);
        return unsummedAssemblies === 0 && cases.every(({ status }) => status !== "failed");
      },
    };
  },
};
