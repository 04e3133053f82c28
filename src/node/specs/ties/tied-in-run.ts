import type { TestResult } from "../../repository/runs/run.ts";
import type { BoundCriterion } from "./at-base.ts";
import type { Citations } from "./citations.ts";
import { type Cited, citedBy } from "./cited.ts";
import { TestNames } from "./test-names.ts";

/** The tests of one run, by the criteria that they are tied to. */
export class TiedInRun {
  readonly cited: Cited<TestResult>;
  readonly #names: TestNames<TestResult>;

  constructor(tests: readonly TestResult[], subjects: readonly BoundCriterion[], citations: Citations) {
    this.cited = citedBy(citations, tests);
    this.#names = new TestNames(
      tests,
      subjects.flatMap(({ binding }) => binding?.tests ?? []),
    );
  }

  /** The tests in the criterion's binding or, if it has none, those that cite both its id and its spec. */
  testsOf({ spec, item, binding }: BoundCriterion): TestResult[] {
    if (!binding) return this.cited.named.get(spec, item.id);
    return [...new Set(binding.tests?.flatMap((name) => this.#names.find(name)))];
  }

  /** The names in the criterion's binding that match no test of this run. */
  missingOf({ binding }: BoundCriterion): string[] {
    return binding?.tests?.filter((name) => this.#names.find(name).length === 0) ?? [];
  }
}
