import { countCases, SCOPE_SEPARATOR, type TestCase } from "../tally.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({ passed: ["PASSED"], failed: ["failed"], skipped: ["SKIPPED", "skipped"] });

const RESULT = /^(?!> )(\S.{0,500} > .{1,500}?) ?(PASSED|FAILED|SKIPPED)$/;
/** Gradle prints it only for a task with failures. */
const SUMMARY = /^(\d{1,9}) tests? completed((?:, \d+ (?:failed|skipped))*)$/;
const BUILD_ENDED = /^BUILD (SUCCESSFUL|FAILED)\b/;

/** Without `testLogging`, a passing build prints no test names or counts, so its log is not a test report. */
export const gradle: Runner = {
  name: "Gradle",
  sign: signOf(/(?!> )\S[^\r\n>]{0,300} > .{1,500} (?:PASSED|FAILED)$/, SUMMARY),
  details: { heading: /^(?!> )(\S.{0,500} > .{1,500}?) ?(?:PASSED|FAILED|SKIPPED)$/, message: /^ {4}(?=\S)/ },
  reader(tally): LineReader {
    let cases: TestCase[] = [];
    let isRunning = false;

    function endTask([, total, rest = ""]: RegExpExecArray): void {
      const { failed, skipped } = countWords(rest, WORDS);
      const listed = countCases(cases);
      const passed = Math.max(listed.passed, Number(total) - failed - skipped);
      tally.addRun(
        { passed, failed: Math.max(failed, listed.failed), skipped: Math.max(skipped, listed.skipped) },
        cases,
      );
      cases = [];
    }

    return {
      read(line): void {
        const [, title, word] = RESULT.exec(line) ?? [];
        const summary = SUMMARY.exec(line);
        const verdict = BUILD_ENDED.exec(line)?.[1];
        if (title) {
          const at = title.lastIndexOf(SCOPE_SEPARATOR);
          const name = title.slice(at + SCOPE_SEPARATOR.length);
          cases.push({ scope: title.slice(0, at), name, status: statusIn(WORDS, word) });
        } else if (summary) endTask(summary);
        else if (verdict) {
          tally.addCases(cases);
          if (verdict === "FAILED" && tally.counts.failed === 0) tally.addFault("crashed", line);
          cases = [];
        }
        isRunning =
          !verdict && (isRunning || title !== undefined || / > .* STANDARD_(?:OUT|ERROR)$/.test(line));
      },
      isInRun: () => isRunning,
      finish(): boolean {
        if (cases.length > 0) tally.addCases(cases);
        return !isRunning;
      },
    };
  },
};
