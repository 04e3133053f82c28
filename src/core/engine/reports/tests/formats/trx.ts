import type { XmlFormat } from "../../format.ts";
import { type Attributes, countOf, readXml } from "../../xml.ts";
import { explain } from "../failure.ts";
import { inClass } from "../names.ts";
import type { Tally, TestCase } from "../tally.ts";
import { reconcile } from "../totals.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";

const OUTCOMES = vocabulary({
  passed: ["Passed", "Warning"],
  failed: [],
  skipped: ["NotExecuted", "Inconclusive", "Pending"],
});
const RESULT = /^(?:\w*TestResult|TestResultAggregation)$/;
const GOOD_RUN = /^(?:Completed|Passed|Warning|Inconclusive|NotExecuted)$/;
const FAILED_COUNTERS = ["failed", "error", "timeout", "aborted"];

/** What `dotnet test --logger trx` and Visual Studio write. */
export const trx: XmlFormat<Tally> = {
  name: "TRX",
  syntax: "xml",
  sign: /^<TestRun(?![\w-])/,
  read(xml, budget): Tally | undefined {
    const results: { test: TestCase; id?: string }[] = [];
    const openResults: { test: TestCase; id?: string; firstInner: number }[] = [];
    const parents: TestCase[] = [];
    /** Each test's class, by the test's id. Definitions may come before or after the results. */
    const classes = new Map<string | undefined, string>();
    let definition: string | undefined;
    let counters: Attributes = {};
    let badOutcome: string | undefined;
    let message: string | undefined;

    function open(element: string, attributes: Attributes): void {
      const { testName = "", testId, outcome, id, className } = attributes;
      if (RESULT.test(element)) {
        const test = { scope: "", name: testName, status: statusIn(OUTCOMES, outcome) };
        openResults.push({ test, id: testId, firstInner: results.length });
      } else if (element === "UnitTest") definition = id;
      else if (element === "TestMethod" && className) classes.set(definition, className.replace(/,.*/s, ""));
      else if (element === "Counters") counters = attributes;
      else if (element === "ResultSummary" && outcome && !GOOD_RUN.test(outcome)) badOutcome = outcome;
      else if (element === "RunInfo" && outcome === "Error") badOutcome ??= outcome;
    }

    function close(element: string, text?: string): void {
      const result = openResults.at(-1);
      if (!result) return;
      if (element === "Message") message = text;
      else if (element === "StackTrace" || element === "ErrorInfo") {
        if (result.test.status === "failed") explain(result.test, message, text);
        message = undefined;
      } else if (RESULT.test(element)) {
        openResults.pop();
        // Count a data-driven test's rows. Count the test itself only if it failed while no row did.
        const rows = results.slice(result.firstInner);
        const addsFailure =
          result.test.status === "failed" && rows.every(({ test }) => test.status !== "failed");
        if (rows.length === 0 || addsFailure) results.push(result);
        else parents.push(result.test);
      }
    }

    if (!readXml(xml, { open, close, textElements: ["Message", "StackTrace"] }, budget)) return undefined;
    const failed = FAILED_COUNTERS.reduce((sum, counter) => sum + countOf(counters[counter]), 0);
    // Older versions count a data-driven test as well as its rows.
    const tally = reconcile(
      results.map(({ test, id }) => ({ ...test, ...inClass(test.name, classes.get(id)) })),
      {
        total: countOf(counters.total) - parents.length,
        failed: failed - parents.filter(({ status }) => status === "failed").length,
        skipped: countOf(counters.notExecuted) + countOf(counters.inconclusive),
      },
    );
    return badOutcome && tally.counts.failed === 0 ? tally.addFault("crashed", badOutcome) : tally;
  },
};
