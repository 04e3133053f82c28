import type { Budget } from "../../budget.ts";
import { type Contents, type Document, documentsIn, holdsOtherDocument } from "../documents.ts";
import * as registry from "./formats/registry.ts";
import { faultsInOutput, readLog } from "./log.ts";
import { Tally, tallyOf, totalOf } from "./tally.ts";

/** Reads a text that mixes XML or JSON reports with console output. A failure in either part counts. */
export function readJoined({ documents, gaps }: Contents, budget: Budget): Tally | undefined {
  const reports = readDocuments(documents);
  const around = gaps.join("\n");
  const log = readLog(around, budget);
  if (!reports) return log;
  if (!log) {
    // Text before the first report may be a banner. Text after it may be the remains of a truncated report.
    const hasRemains = holdsOtherDocument(around) || gaps.slice(1).some((gap) => /\S/.test(gap));
    return hasRemains ? reports.addFault("malformed") : reports.addFaults(faultsInOutput(around));
  }
  if (totalOf(log.counts) === 0 && log.faults.size === 0) log.addFault("empty_run");
  // Equal counts suggest one run with two reporters, which must not be counted twice.
  const isSameRun = (["passed", "failed", "skipped"] as const).every(
    (key) => log.counts[key] === reports.counts[key],
  );
  if (totalOf(reports.counts) === 0 && reports.faults.size === 0) log.addFault("empty_run");
  return isSameRun ? mergeSameRun(reports, log) : reports.add(log);
}

/** Sums the documents that are test reports. Undefined if none is. */
export function readDocuments(documents: readonly Document[]): Tally | undefined {
  const byFormat = new Map<string, Tally>();
  for (const { format, result } of documentsIn(registry, documents)) {
    const sum = byFormat.get(format.name) ?? tallyOf(format.name);
    byFormat.set(format.name, result ? sum.add(result) : sum.addFault("malformed"));
  }
  const sums = [...byFormat.values()];
  if (sums.length <= 1) return sums[0];
  // One empty file is normal for a tool that writes a file per class, so only a format with no tests at all
  // is an empty run.
  const hasEmptyRun = sums.some(({ counts, faults }) => totalOf(counts) === 0 && faults.size === 0);
  const tally = sums.reduce((all, sum) => all.add(sum));
  return hasEmptyRun ? tally.addFault("empty_run") : tally;
}

/**
 * Merges a report with the console output of the same run. Counts are not summed, but a fault, or an extra
 * failure or skip, in the output is kept.
 */
export function mergeSameRun(report: Tally, printed: Tally): Tally {
  const tally = new Tally().add(report);
  if (printed.formats.size === 0) return tally;
  if (printed.counts.failed > report.counts.failed) tally.addFault("header_failures");
  tally.counts.skipped = Math.max(report.counts.skipped, printed.counts.skipped);
  return tally.addFaults(printed);
}
