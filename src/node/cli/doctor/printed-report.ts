import { Budget, TooCostly } from "../../../core/engine/budget.ts";
import { Evidence } from "../../../core/engine/evidence/evidence.ts";
import { readTests } from "../../../core/engine/reports/tests/read.ts";

/**
 * What a check would take a command's output for. A build's "✔ Updated (19.3ms)" is `unfinished`: it reads as
 * the start of a test run that never ends.
 */
export function printedReport(output: string): "none" | "unfinished" | "other" {
  try {
    const { formats, runs, faults } = readTests(output, new Evidence({}, new Budget()));
    if (formats.size === 0) return "none";
    return runs === 0 && faults.has("unfinished") ? "unfinished" : "other";
  } catch (error) {
    if (error instanceof TooCostly) return "other";
    throw error;
  }
}
