import { isJsonObject, type Json, type JsonObject, ownValue } from "../../../lib/json.ts";
import { countAt, listAt, textAt } from "../json-fields.ts";
import { FAILED, noTests, type Status, type Tally, type TestCase, tallyOf, totalOf } from "./tally.ts";

const KEYS: Record<Status, string[]> = {
  passed: ["passed", "xpassed"],
  failed: [
    "failed",
    "failures",
    "errors",
    "error",
    "errored",
    "broken",
    "cancelled",
    "timedOut",
    "timed_out",
  ],
  skipped: ["skipped", "pending", "todo", "ignored", "xfailed"],
};
const STATUSES = ["passed", "failed", "skipped"] as const;
/** How deep to search for a nested failure count, as in `{"suites": [{"failed": 2}]}`. */
const PART_DEPTH = 3;

export function startsCounts(content: string): boolean {
  return /^\s*\{\s*"(?:passed|failed)":\s*\d/.test(content);
}

/** Reads `{passed, failed}`, the fallback format for runners that we don't parse. */
export function readCounts(object: JsonObject): Tally | undefined {
  if (amountAt(object, "passed") === undefined || amountAt(object, "failed") === undefined) return undefined;
  const tally = tallyOf("JSON");
  const counts = noTests();
  for (const status of STATUSES) {
    for (const key of KEYS[status]) {
      const amount = amountAt(object, key);
      // `failures` beside `failed` usually lists the same tests.
      if (key === "failures") counts[status] = Math.max(counts[status], amount ?? 0);
      else counts[status] += amount ?? 0;
      if (amount === undefined && ownValue(object, key))
        tally.addFault(status === "failed" ? "crashed" : "malformed", key);
    }
  }
  tally.addRun(
    counts,
    STATUSES.flatMap((status) => casesOf(object, status)),
  );
  if (["total", "tests"].some((key) => (amountAt(object, key) ?? 0) > totalOf(counts)))
    tally.addFault("unmet_plan");
  return counts.failed === 0 && showsFailure(object) ? tally.addFault("crashed") : tally;
}

function showsFailure(object: JsonObject): boolean {
  return (
    ["success", "ok", "complete", "completed"].some((key) => ownValue(object, key) === false) ||
    ["status", "result", "outcome"].some((key) => FAILED.test(textAt(object, key) ?? "")) ||
    hasFailedPart(object, PART_DEPTH)
  );
}

function hasFailedPart(value: Json, depth: number): boolean {
  if (depth < 0 || typeof value !== "object" || value === null) return false;
  const hasFailures = isJsonObject(value) && (amountAt(value, "failed") ?? 0) > 0;
  return hasFailures || Object.values(value).some((part) => hasFailedPart(part, depth - 1));
}

/** A count, or the length of a list of tests. */
function amountAt(object: JsonObject, key: string): number | undefined {
  const value = ownValue(object, key);
  return Array.isArray(value) ? value.length : countAt(value);
}

function casesOf(object: JsonObject, status: Status): TestCase[] {
  return listAt(object, status)
    .map((entry) => ({ scope: "", name: textAt(entry) ?? textAt(entry, "name") ?? "", status }))
    .filter(({ name }) => name);
}
