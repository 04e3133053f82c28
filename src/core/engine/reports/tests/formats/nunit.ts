import type { XmlFormat } from "../../format.ts";
import { type Attributes, countOf, readXml } from "../../xml.ts";
import { explain } from "../failure.ts";
import { splitName } from "../names.ts";
import { FAILED, type Status, type Tally, type TestCase } from "../tally.ts";
import { reconcile, type Totals } from "../totals.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";

const RESULTS = vocabulary({
  passed: ["Passed", "Success", "Warning"],
  failed: [],
  skipped: ["Skipped", "Ignored", "Inconclusive"],
});

/** Version 3's root is `test-run`, and version 2's `test-results`. Pester and Unity write them too. */
export const nunit: XmlFormat<Tally> = {
  name: "NUnit XML",
  syntax: "xml",
  sign: /^<test-(?:run|results)(?![\w-])/,
  read(xml, budget): Tally | undefined {
    const cases: TestCase[] = [];
    let totals: Totals | undefined;
    let test: TestCase | undefined;
    let failedSuite: string | undefined;
    let message: string | undefined;

    function open(element: string, attributes: Attributes): void {
      const { name = "", fullname = name, result = "", label } = attributes;
      totals ??= totalsOf(attributes);
      if (element === "test-case") {
        test = { ...splitName(fullname), status: statusOf(attributes) };
        cases.push(test);
      } else if (test) {
        if (element === "failure") test.status = "failed";
      } else if (element === "failure" || FAILED.test(result) || label === "Invalid")
        failedSuite = name || failedSuite || result;
    }

    function close(element: string, text?: string): void {
      if (element === "message") message = text;
      else if (element === "test-case") [test, message] = [undefined, undefined];
      else if (test?.status === "failed" && (element === "stack-trace" || element === "failure"))
        explain(test, message, text);
    }

    if (!readXml(xml, { open, close, textElements: ["message", "stack-trace"] }, budget)) return undefined;
    const tally = reconcile(cases, totals ?? {});
    // A fixture's failed tear-down, or an assembly that did not load, fails no test.
    return failedSuite !== undefined && tally.counts.failed === 0
      ? tally.addFault("crashed", failedSuite)
      : tally;
  },
};

function totalsOf({
  total,
  failed,
  failures,
  errors,
  invalid,
  skipped,
  ignored,
  inconclusive,
}: Attributes): Totals {
  const sum = (...counts: (string | undefined)[]): number =>
    counts.reduce((all, count) => all + countOf(count), 0);
  return {
    total: countOf(total),
    failed: sum(failed, failures, errors, invalid),
    skipped: sum(skipped, ignored, inconclusive),
  };
}

/** Before version 2.5 a case had no `result`, only `executed` and `success`. */
function statusOf({ result, label, executed, success }: Attributes): Status {
  if (label === "Invalid") return "failed";
  if (result !== undefined) return statusIn(RESULTS, result);
  if (executed?.toLowerCase() === "false") return "skipped";
  return (success ?? executed)?.toLowerCase() === "true" ? "passed" : "failed";
}
