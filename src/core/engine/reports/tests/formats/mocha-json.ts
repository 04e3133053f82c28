import type { Json } from "../../../../lib/json.ts";
import type { JsonFormat } from "../../format.ts";
import { countAt, listAt, textAt } from "../../json-fields.ts";
import { explain } from "../failure.ts";
import { scopeBefore } from "../names.ts";
import type { Status, Tally, TestCase } from "../tally.ts";
import { reconcile } from "../totals.ts";

/** Mocha's `json` reporter. Also reads Mochawesome reports, but only their `stats`. */
export const mochaJson: JsonFormat<Tally> = {
  name: "Mocha JSON",
  syntax: "json",
  sign: /"stats"\s*:\s*\{\s*"(?:suites|tests|passes|failures)"/,
  read(object): Tally | undefined {
    const [passed, failed] = [countAt(object, "stats", "passes"), countAt(object, "stats", "failures")];
    if (passed === undefined || failed === undefined) return undefined;
    const casesAt = (key: string, status: Status): TestCase[] =>
      listAt(object, key).map((entry) => caseOf(entry, status));
    return reconcile(
      [...casesAt("passes", "passed"), ...casesAt("failures", "failed"), ...casesAt("pending", "skipped")],
      {
        total: countAt(object, "stats", "tests"),
        passed,
        failed,
        skipped: countAt(object, "stats", "pending"),
      },
    );
  },
};

function caseOf(entry: Json, status: Status): TestCase {
  const fullTitle = textAt(entry, "fullTitle");
  const name = textAt(entry, "title") ?? fullTitle ?? "";
  const test = { scope: scopeBefore(name, fullTitle), name, status, file: textAt(entry, "file") };
  if (status === "failed") explain(test, textAt(entry, "err", "message"), textAt(entry, "err", "stack"));
  return test;
}
