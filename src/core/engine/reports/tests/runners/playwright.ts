import { SCOPE_SEPARATOR, type Status, type TestCase, totalOf } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";
import { countWords, type LineReader, type Runner, signOf } from "./runner.ts";

const WORDS = vocabulary({
  passed: ["passed", "flaky", "✓", "ok"],
  failed: ["failed", "interrupted"],
  skipped: ["skipped", "-"],
});

const START = /^Running (\d{1,9}) tests? using \d+ workers?/;
const TITLE = /((?:\[[^\]]*\] › )?\S+?:\d+:\d+ › .+?)/.source;
const TEST = new RegExp(
  `^ {2}(✓|ok|✘|✗|x|-) +(?:\\d+ |\\[\\d+/\\d+\\] )?${TITLE}(?: \\(retry #\\d+\\))?(?: \\([\\d.]+\\w+\\))?$`,
);
const TOTAL =
  /^ {0,2}(?:\d{1,9} (?:passed|failed|flaky|skipped|interrupted|did not run)(?:, )?)+( \([\d.]+(?:ms|[smhd])\))?$/;
/** Under a total of failed or flaky tests, each is named. */
const RECAP = /^ {4}(\S.* › .+?)(?: ─+)?$/;
const BROKEN = /^ {2}(?:\d+ errors? w(?:as|ere) not a part of any test|Timed out waiting [\d.]+s for the)/;

export const playwright: Runner = {
  name: "Playwright",
  sign: signOf(START, / {0,2}\d+ passed \([\d.]+(?:ms|[smhd])\)$/, / {2}\d+ failed[ \t]*[\r\n]+ {4}\S.* › /),
  start: START,
  details: { heading: /^ {2}\d+\) (?:\[[^\]]*\] › )?\S+?:\d+:\d+ › (.+?)(?: ─+)?$/, message: /^ {4}(?=\S)/ },
  reader(tally): LineReader {
    const cases = new Map<string, TestCase>();
    let planned: number | undefined;
    let totals: string[] = [];

    function addTest(title: string, status: Status): void {
      const [, file, line, path = title] = /^(?:\[[^\]]*\] › )?(\S+?):(\d+):\d+ › (.+)/.exec(title) ?? [];
      const suites = path.split(" › ");
      const name = suites.pop() ?? "";
      const scope = [file ?? [], suites].flat().join(SCOPE_SEPARATOR);
      cases.set(title, { scope, name, status, file, line: Number(line) || undefined });
    }

    function endRun(isLast: boolean): void {
      const summary = totals.join(", ");
      const counts = countWords(summary, WORDS);
      totals = [];
      // Totals with no pass and fewer tests than announced are a test's own output, not the summary.
      if (!isLast && counts.passed === 0 && totalOf(counts) < (planned ?? 0) && !summary.includes("did not"))
        return;
      tally.addRun(counts, cases.values());
      if (counts.failed === 0 && (summary.includes("did not") || totalOf(counts) < (planned ?? 0)))
        tally.addFault("unmet_plan");
      cases.clear();
      planned = undefined;
    }

    return {
      read(line): void {
        const total = TOTAL.exec(line);
        const recapped = totals.length > 0 && RECAP.exec(line)?.[1];
        if (total) {
          totals.push(line);
          if (total[1]) endRun(true);
          return;
        }
        if (recapped) {
          addTest(recapped, totals.at(-1)?.endsWith("flaky") ? "passed" : "failed");
          return;
        }
        if (totals.length > 0) endRun(false);
        const announced = START.exec(line)?.[1];
        const [, mark = "", title] = TEST.exec(line) ?? [];
        // "✘" also marks expected failures and retries, so real failures are read from under the totals.
        const status = WORDS.get(mark);
        if (title && status) addTest(title, status);
        else if (announced) {
          if (planned !== undefined) tally.addFault("unfinished");
          planned = Number(announced);
        } else if (BROKEN.test(line)) tally.addFault("crashed", line);
      },
      isInRun: () => planned !== undefined || totals.length > 0 || cases.size > 0,
      finish(): boolean {
        if (totals.length > 0) endRun(true);
        return planned === undefined && cases.size === 0;
      },
    };
  },
};
