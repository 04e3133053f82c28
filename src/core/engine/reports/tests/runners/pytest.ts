import { type TestCase, totalOf } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { countAll, countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["passed", "xpassed", "PASSED", "XPASS"],
  failed: ["failed", "error", "errors", "subtests failed", "FAILED", "ERROR"],
  skipped: ["skipped", "xfailed", "SKIPPED", "XFAIL"],
});

const START = /^=+ test session starts =+$/;
const COLLECTED = /^(?:collecting \.\.\. )?collected (\d+) items?\b/;
const PROGRESS = /^(?:\S+\.py )?([.sxXFER]+) +\[ *\d+%\]$/;
const TOTALS =
  /(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?)(?:, \d+ [a-z]+(?: [a-z]+)?){0,12})/
    .source;
const TIME = / in [\d.]+ ?s(?:econds)?(?: \([\d:]+\))?/.source;
/** `=== 3 passed in 0.1s ===`, or with -q the same without the equals signs. */
const SUMMARY = new RegExp(`^(?:=+ ${TOTALS}(?:${TIME})? =+|${TOTALS}${TIME})$`);
const STOPPED = /^!+ .{0,40}(?:Interrupt|Exit\b|stopping after)/;
const BROKEN = /^(?:INTERNALERROR>|FAIL Required test coverage|=+ (?:FAILURES|ERRORS) =+$)/;

const TEST = /(?<id>[^\s:]+(?:\.py|::[^\s[]+(?:\[.*?\])?))/.source;
const STATUS = /(?<word>PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)/.source;
const RESULTS = [
  new RegExp(`^${TEST}(?: <- \\S+)? ${STATUS}(?: \\(| +\\[|$)`), // -v
  new RegExp(`^(?:\\[gw\\d+\\] (?:\\[ *\\d+%\\] )?)?${STATUS} ${TEST}(?: - |$)`), // xdist, and the short summary
];
/** With -s or live logs, what a test prints comes between its name and its result. */
const RUNNING = /^([^\s:]+\.py::[^\s[]+(?:\[[^\]]*\])?)(?: |$)/;
const LATE_RESULT = /^(PASSED|SKIPPED|XFAIL|XPASS)(?: \(| +\[|$)/;

export const pytest: Runner = {
  name: "pytest",
  sign: signOf(
    START,
    PROGRESS,
    SUMMARY,
    /=+ short test summary info =/,
    /[^\s:]+\.py::\S+ (?:PASSED|FAILED)/,
  ),
  start: START,
  details: {
    heading:
      /^(?:_+ (?:ERROR (?:at \w+ of|collecting) )?([^\s_].*?) _+$|(?:FAILED|ERROR) (\S+?(?:\[.*?\])?)(?= - ))/,
    message: /^E +|^(?:FAILED|ERROR) .+? - /,
  },
  reader(tally): LineReader {
    const cases = new Map<string, TestCase>();
    let sessions = 0;
    let isRunning = false;
    let running = "";
    let planned = 0;
    let trouble: string | undefined;

    function addResult(name: string, word: string): void {
      const status = WORDS.get(word);
      if (status && cases.get(name)?.status !== "failed") cases.set(name, { scope: "", name, status });
      isRunning = true;
    }

    function endRun(summary: string): void {
      const counts = countWords(summary, WORDS);
      tally.addRun(counts, cases.values());
      if (totalOf(counts) === 0) tally.addFault("empty_run");
      if (trouble && counts.failed === 0) tally.addFault("crashed", trouble);
      if (countAll(summary) < planned && counts.failed === 0) tally.addFault("unmet_plan");
      if (summary.startsWith("=") && sessions > 0) sessions--;
      cases.clear();
      [isRunning, running, planned, trouble] = [false, "", 0, undefined];
    }

    function readResult(line: string): void {
      const result = RESULTS.map((pattern) => pattern.exec(line)?.groups).find(Boolean);
      const late = running && LATE_RESULT.exec(line)?.[1];
      if (result) addResult(result.id as string, result.word as string);
      else if (late) addResult(running, late);
      running = result || late ? "" : (RUNNING.exec(line)?.[1] ?? running);
    }

    return {
      read(line): void {
        const marks = PROGRESS.exec(line)?.[1];
        const collected = COLLECTED.exec(line)?.[1];
        if (marks || collected) isRunning = true;
        // A plugin may silently drop collected tests, so "[100%]" overrides the collected count.
        planned = line.endsWith("[100%]") ? 0 : Number(collected ?? planned);
        if (BROKEN.test(line) || /[FE]/.test(marks ?? "")) trouble ??= line;
        else if (START.test(line)) sessions++;
        else if (SUMMARY.test(line)) endRun(line);
        else if (STOPPED.test(line)) tally.addFault("unfinished", line);
        else readResult(line);
      },
      isInRun: () => sessions > 0 || isRunning,
      finish(): boolean {
        if (cases.size > 0) tally.addCases([...cases.values()]);
        return sessions === 0 && !isRunning && !trouble;
      },
    };
  },
};
