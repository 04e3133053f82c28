import type { Json } from "../../../../lib/json.ts";
import type { JsonFormat } from "../../format.ts";
import { countAt, listAt, objectAt, textAt } from "../../json-fields.ts";
import { explain } from "../failure.ts";
import { SCOPE_SEPARATOR, type Tally, type TestCase } from "../tally.ts";
import { reconcile } from "../totals.ts";
import { statusIn, vocabulary } from "../vocabulary.ts";

const OUTCOMES = vocabulary({ passed: ["expected", "flaky"], failed: ["unexpected"], skipped: ["skipped"] });
const SCOPE_CHARACTERS = 300;

/** `playwright test --reporter=json`. A spec has one test for each project that ran it. */
export const playwrightJson: JsonFormat<Tally> = {
  name: "Playwright JSON",
  syntax: "json",
  sign: /"(?:forbidOnly|expectedStatus)"\s*:|"specs"\s*:\s*\[/,
  read(object): Tally | undefined {
    if (!objectAt(object, "config") || !Array.isArray(object.suites) || !Array.isArray(object.errors))
      return undefined;
    const cases: TestCase[] = [];
    let unfinished: string | undefined;

    function readSuite(suite: Json, outer: string): void {
      const scope = [outer, textAt(suite, "title")]
        .filter(Boolean)
        .join(SCOPE_SEPARATOR)
        .slice(-SCOPE_CHARACTERS);
      for (const spec of listAt(suite, "specs"))
        for (const run of listAt(spec, "tests")) {
          const test = caseOf(scope, spec, run);
          cases.push(test);
          // An interrupted or unstarted test is reported as skipped, but is still expected to pass.
          if (textAt(run, "status") === "skipped" && textAt(run, "expectedStatus") === "passed")
            unfinished ??= test.name;
        }
      for (const inner of listAt(suite, "suites")) readSuite(inner, scope);
    }

    for (const suite of object.suites) readSuite(suite, "");
    const count = (key: string): number => countAt(object, "stats", key) ?? 0;
    const tally = reconcile(cases, {
      total: count("expected") + count("flaky") + count("unexpected") + count("skipped"),
      failed: count("unexpected"),
      skipped: count("skipped"),
    });
    if (object.errors.length > 0) tally.addFault("crashed", textAt(object.errors[0], "message"));
    return unfinished === undefined || tally.counts.failed > 0
      ? tally
      : tally.addFault("unfinished", unfinished);
  },
};

function caseOf(scope: string, spec: Json, run: Json): TestCase {
  const status = statusIn(OUTCOMES, textAt(run, "status"));
  const test: TestCase = {
    scope,
    name: textAt(spec, "title") ?? "",
    // An expected failure (`test.fail()`) proves nothing, so it counts as skipped.
    status: status === "passed" && textAt(run, "expectedStatus") === "failed" ? "skipped" : status,
    file: textAt(spec, "file"),
    line: countAt(spec, "line"),
  };
  const error = objectAt(listAt(run, "results").at(-1), "error");
  if (status === "failed") explain(test, textAt(error, "message"), textAt(error, "stack"));
  return test;
}
