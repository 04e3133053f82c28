import type { TestCounts } from "../../finding.ts";

export type Status = keyof TestCounts;

export interface TestCase {
  /** The file, class or suites that hold it, outermost first. */
  scope: string;
  name: string;
  status: Status;
  /** As the report writes it, which may be absolute or only a file's name. */
  file?: string;
  /** Where it failed, or else where it is declared. */
  line?: number;
  /** Its first assertion message, if it failed. */
  message?: string;
}

/** A problem that fails a report regardless of its counts. */
export type Fault =
  | "exit_code"
  | "crashed"
  | "trailing_error"
  | "stray_failure"
  | "header_failures"
  | "bailed_out"
  | "unmet_plan"
  | "unfinished"
  | "empty_run"
  | "malformed"
  | "unknown";

export const SCOPE_SEPARATOR = " > ";
/** What reports call the status of a test, or of a run, that did not succeed. */
export const FAILED = /^(?:fail|error|broken|crash|abort|cancel|timed?[ _-]?out)/i;

/** Everything that one or more reports say. */
export class Tally {
  readonly formats = new Set<string>();
  readonly counts: TestCounts = noTests();
  /** The tests that are listed by name, which may be fewer than are counted. */
  readonly cases: TestCase[] = [];
  /** Each fault, with the first line or test name that showed it. */
  readonly faults = new Map<Fault, string | undefined>();
  /** Incremented whenever a run ends. */
  runs = 0;
  /** The counts are only a lower bound on passes and skips, as with `go test` without -v. */
  isUndercount = false;

  markRunEnd(): void {
    this.runs++;
  }

  /** A run's summary, and the tests that it listed before that. */
  addRun(counts: TestCounts, cases: Iterable<TestCase> = []): void {
    this.markRunEnd();
    addCounts(this.counts, counts);
    for (const test of cases) {
      this.cases.push(test);
      if (test.status === "failed" && counts.failed === 0) this.addFault("crashed", fullName(test));
    }
  }

  /** A run that has no summary, but lists every test. */
  addCases(cases: readonly TestCase[]): void {
    this.addRun(countCases(cases), cases);
  }

  addFault(fault: Fault, shownBy?: string): this {
    if (!this.faults.has(fault)) this.faults.set(fault, shownBy?.trim());
    return this;
  }

  addFaults(other: Tally): this {
    for (const [fault, shownBy] of other.faults) this.addFault(fault, shownBy);
    return this;
  }

  add(other: Tally): this {
    this.addRun(other.counts, other.cases);
    for (const format of other.formats) this.formats.add(format);
    this.isUndercount ||= other.isUndercount;
    return this.addFaults(other);
  }
}

export function tallyOf(format: string): Tally {
  const tally = new Tally();
  tally.formats.add(format);
  return tally;
}

export function noTests(): TestCounts {
  return { passed: 0, failed: 0, skipped: 0 };
}

export function addCounts(sum: TestCounts, { passed, failed, skipped }: TestCounts): void {
  sum.passed += passed;
  sum.failed += failed;
  sum.skipped += skipped;
}

export function totalOf({ passed, failed, skipped }: TestCounts): number {
  return passed + failed + skipped;
}

export function countCases(cases: Iterable<TestCase>): TestCounts {
  const counts = noTests();
  for (const { status } of cases) counts[status]++;
  return counts;
}

export function fullName({ scope, name }: TestCase): string {
  return scope && name ? `${scope}${SCOPE_SEPARATOR}${name}` : scope || name;
}
