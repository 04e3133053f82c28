import type { Json } from "../../../lib/json.ts";
import { Evidence } from "../../evidence/evidence.ts";
import type { TestCounts } from "../../finding.ts";
import { readTests } from "./read.ts";
import type { Fault, TestCase } from "./tally.ts";

export interface TestList {
  /** Empty where the value is no test report. */
  formats: string[];
  counts: TestCounts;
  /** Problems that fail the run regardless of its counts, such as a crash. */
  faults: Fault[];
  /** The tests that the report lists by name, which may be fewer than it counts. */
  tests: TestCase[];
}

/** Parses a test report outside of any check. Throws `TooCostly` if that exceeds one call's budget. */
export function listTests(report: Json): TestList {
  const { formats, counts, faults, cases } = readTests(report, new Evidence(report));
  return { formats: [...formats], counts, faults: [...faults.keys()], tests: cases };
}
