import { cut, setOf } from "../../../lib/text.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import type { Entry } from "../../inventory/entry.ts";
import { doubtsAbout, entriesOf, wholeOf } from "../../inventory/inventory.ts";
import { SUITES } from "../../inventory/key-names.ts";
import { termsOf } from "../words/terms.ts";

const TIERS = setOf("unit integration e2e");

/** The reports named for every word of the scope. With an empty scope, all of them. */
export function reportsFor(scope: readonly string[], evidence: Evidence): Entry[] {
  const entries = entriesOf("tests", evidence).filter(({ result }) => !result?.isBare);
  const reports = withoutWriters([...new Set(entries.map(wholeOf))]);
  const named = reports.filter((report) => isNamedFor(scope, report));
  // A report that names no suite is, by custom, of the unit tests.
  return named.length === 0 && scope.join() === "unit" ? reports.filter((report) => !suiteOf(report)) : named;
}

export function isNamedFor(scope: readonly string[], entry: Entry): boolean {
  return scope.every((term) => labelsOf(entry).includes(term));
}

export function suiteOf(entry: Entry): string | undefined {
  return labelsOf(entry).find((term) => SUITES.has(term));
}

function labelsOf({ result, labels: ofKeys }: Entry): string[] {
  const ran = termsOf(cut(result?.command ?? "", 200));
  // A run of `test:unit` is not of the e2e tests, whatever its key says.
  const isOverruled = (term: string): boolean => TIERS.has(term) && ran.some((word) => TIERS.has(word));
  const labels = [...ofKeys.filter((term) => !isOverruled(term)), ...ran];
  return labels.some((term) => term === "playwright" || term === "cypress") ? [...labels, "e2e"] : labels;
}

/**
 * Drops a successful test command that printed no report if a report file of the same suite can be judged
 * instead. Each file covers one command.
 */
function withoutWriters(entries: readonly Entry[]): Entry[] {
  const isReport = ({ reports }: Entry): boolean => reports.includes("tests");
  const files = new Map<string | undefined, number>();
  for (const suite of entries.filter((entry) => isReport(entry) && !entry.result).map(suiteOf))
    files.set(suite, (files.get(suite) ?? 0) + 1);
  return entries.filter((entry) => {
    const endedWell =
      doubtsAbout(entry, "tests").length === 0 && !/fail|error|失[败敗]/i.test(entry.result?.output ?? "");
    const left = entry.result && !isReport(entry) && endedWell ? files.get(suiteOf(entry)) : 0;
    if (left) files.set(suiteOf(entry), left - 1);
    return !left;
  });
}
