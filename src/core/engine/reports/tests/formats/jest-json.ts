import type { Json } from "../../../../lib/json.ts";
import type { JsonFormat } from "../../format.ts";
import { countAt, listAt, textAt } from "../../json-fields.ts";
import { explain } from "../failure.ts";
import { scopeBefore } from "../names.ts";
import { SCOPE_SEPARATOR, type Tally, type TestCase } from "../tally.ts";
import { reconcile } from "../totals.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";

const STATUSES = vocabulary({
  passed: ["passed"],
  failed: ["failed"],
  skipped: ["pending", "skipped", "todo", "disabled", "focused"],
});

/** `jest --json`, and Vitest's `json` reporter. */
export const jestJson: JsonFormat<Tally> = {
  name: "Jest JSON",
  syntax: "json",
  sign: /"num[A-Z]\w{1,20}Test(?:Suite)?s"\s*:/,
  read(object): Tally | undefined {
    const [passed, failed] = [countAt(object, "numPassedTests"), countAt(object, "numFailedTests")];
    if (passed === undefined || failed === undefined) return undefined;
    const files = listAt(object, "testResults");
    const tally = reconcile(files.flatMap(casesOf), {
      total: countAt(object, "numTotalTests"),
      passed,
      failed,
      skipped: (countAt(object, "numPendingTests") ?? 0) + (countAt(object, "numTodoTests") ?? 0),
    });
    const failedFiles = files.filter((file) => textAt(file, "status") === "failed");
    const broken = failedFiles.find((file) => listAt(file, "assertionResults").length === 0);
    const reportsFailure =
      object.success === false || Boolean(object.numFailedTestSuites) || failedFiles.length > 0;
    if (broken || object.numRuntimeErrorTestSuites || (reportsFailure && tally.counts.failed === 0))
      tally.addFault("crashed", textAt(broken, "name"));
    return object.wasInterrupted ? tally.addFault("unfinished") : tally;
  },
};

function casesOf(file: Json): TestCase[] {
  return listAt(file, "assertionResults").map((result) => {
    const [status, fullName] = [statusIn(STATUSES, textAt(result, "status")), textAt(result, "fullName")];
    const name = textAt(result, "title") ?? fullName ?? "";
    const suites = listAt(result, "ancestorTitles").filter((title) => title && typeof title === "string");
    const test: TestCase = {
      scope: suites.join(SCOPE_SEPARATOR) || scopeBefore(name, fullName),
      name,
      status,
      file: textAt(file, "name"),
      line: countAt(result, "location", "line"),
    };
    if (status === "failed") explain(test, textAt(listAt(result, "failureMessages")[0]));
    return test;
  });
}
