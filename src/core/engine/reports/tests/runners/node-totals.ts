import type { TestCounts } from "../../../finding.ts";
import { noTests, totalOf } from "../tally.ts";
import { vocabulary } from "../vocabulary.ts";

/** The closing lines of `node --test`, such as "pass 3" and "fail 0", in its spec or TAP reporter. */
export type NodeTotals = Map<string, number>;

const WORDS = vocabulary({ passed: ["pass"], failed: ["fail", "cancelled"], skipped: ["skipped", "todo"] });

export function countTotals(totals: NodeTotals): TestCounts {
  const counts = noTests();
  for (const [word, amount] of totals) {
    const status = WORDS.get(word);
    if (status) counts[status] += amount;
  }
  return counts;
}

/** False where a line is missing that may have counted failures. */
export function areComplete(totals: NodeTotals): boolean {
  const isAccountedFor = totalOf(countTotals(totals)) >= (totals.get("tests") ?? 0);
  return totals.has("pass") && totals.has("fail") && isAccountedFor;
}

/** `node --test` reports a file that ran no test as one test that passed, named by the file's path. */
export function isScriptName(name: string): boolean {
  return /^(?:\S+|(?:\/|[A-Za-z]:\\).*|.*[._-]test)\.[cm]?[jt]s$/.test(name);
}
