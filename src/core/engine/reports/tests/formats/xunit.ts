import type { XmlFormat } from "../../format.ts";
import { type Attributes, countOf, readXml } from "../../xml.ts";
import { explain } from "../failure.ts";
import { inClass } from "../names.ts";
import type { Tally, TestCase } from "../tally.ts";
import { reconcile } from "../totals.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";

const RESULTS = vocabulary({ passed: ["Pass"], failed: ["Fail"], skipped: ["Skip", "NotRun"] });

/** Version 1's root is `assembly`, as in .NET manifests and Maven files, so `sign` checks its attributes. */
export const xunit: XmlFormat<Tally> = {
  name: "xUnit.net XML",
  syntax: "xml",
  sign: /^<assembl(?:ies(?![\w-])|y [^>]*\b(?:total|run-date|test-framework)=)/,
  read(xml, budget): Tally | undefined {
    const cases: TestCase[] = [];
    const totals = { total: 0, failed: 0, skipped: 0 };
    let test: TestCase | undefined;
    let error: string | undefined;
    let message: string | undefined;

    function open(element: string, attributes: Attributes): void {
      const { name = "", type: scope = "", result, "source-file": file, "source-line": line } = attributes;
      if (element === "assembly") {
        totals.total += countOf(attributes.total);
        totals.failed += countOf(attributes.failed);
        totals.skipped += countOf(attributes.skipped);
        if (countOf(attributes.errors) > 0) error ??= name;
      } else if (element === "test") {
        test = {
          ...inClass(name, scope),
          status: statusIn(RESULTS, result),
          file,
          line: countOf(line) || undefined,
        };
        cases.push(test);
      } else if (element === "failure" && test) test.status = "failed";
      else if (element === "error" || element === "failure") error ??= name;
    }

    function close(element: string, text?: string): void {
      if (element === "message") message = text;
      else if (element === "test") [test, message] = [undefined, undefined];
      else if (test && (element === "stack-trace" || element === "failure")) explain(test, message, text);
    }

    if (!readXml(xml, { open, close, textElements: ["message", "stack-trace"] }, budget)) return undefined;
    const tally = reconcile(cases, totals);
    return error === undefined ? tally : tally.addFault("crashed", error);
  },
};
