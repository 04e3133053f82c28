import { TooCostly } from "../../../core/engine/budget.ts";
import { FAULTS } from "../../../core/engine/reports/tests/faults.ts";
import { listTests } from "../../../core/engine/reports/tests/list.ts";
import type { ShellResult } from "../../system/shell.ts";
import { hushedFailures } from "../evidence/hushed-failures.ts";

interface Reading {
  isReport: boolean;
  /** Why it would not pass, as the end of a sentence that starts with "its output". Having no tests is no fault. */
  fault?: string;
}

/**
 * What a check would make of a run that exits with 0. A harness may print the failures of its own samples, and a
 * build's "✔ Updated (19.3ms)" reads as the start of a test run that never ends.
 */
export function readOutput(ran: ShellResult): Reading {
  try {
    const { formats, counts, faults } = listTests({
      exit_code: 0,
      output: ran.output,
      ...hushedFailures(ran),
    });
    if (formats.length === 0) return { isReport: false };
    if (counts.failed > 0) return { isReport: true, fault: "tells of tests that failed" };
    const fault = faults.find((name) => name !== "empty_run");
    return { isReport: true, fault: fault && `${FAULTS[fault].cause.en} (read as ${formats.join(" and ")})` };
  } catch (error) {
    if (error instanceof TooCostly) return { isReport: true };
    throw error;
  }
}
