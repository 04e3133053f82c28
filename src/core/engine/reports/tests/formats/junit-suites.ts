import { type Attributes, countOf } from "../../xml.ts";

interface Stated {
  total?: number;
  skipped: number;
}

interface Suite {
  name: string;
  file?: string;
  attributes: Attributes;
  /** The running count of failures in the file that this suite's header implies by the time it closes. */
  impliedFailures: number;
  /** The sum of the totals that its child suites state. */
  inner: Stated;
}

/** Tracks the open `<testsuite>` elements of a JUnit file, and sums the totals in their headers. */
export class Suites {
  readonly stated: Stated = { skipped: 0 };
  /** What `<testsuites>` says was skipped. It is kept apart, since it may count tests that were filtered out. */
  outerSkipped = 0;
  /** The first suite whose header counts more failures than the suite lists. */
  understated: string | undefined;
  readonly #open: Suite[] = [];

  get innermost(): Pick<Suite, "name" | "file"> | undefined {
    return this.#open.at(-1);
  }

  open(attributes: Attributes, failedSoFar: number): void {
    const { name = "", file = this.innermost?.file, failures, errors } = attributes;
    const impliedFailures = failedSoFar + countOf(failures) + countOf(errors);
    this.#open.push({ name, file, attributes, impliedFailures, inner: { skipped: 0 } });
  }

  close(element: string, failedSoFar: number): void {
    const { name, attributes, impliedFailures, inner } = this.#open.pop() as Suite;
    if (impliedFailures > failedSoFar) this.understated ??= name;
    const { tests, skipped, skips, disabled, ignored } = attributes;
    const ownSkipped = Math.max(...[skipped, skips, disabled, ignored].map(countOf));
    const ownTotal = tests === undefined ? undefined : countsOtherThings(attributes) ? 0 : countOf(tests);
    // Tools that merge or filter reports leave stale totals on `<testsuites>`, so the inner totals win.
    const defersToInner = element === "testsuites" && inner.total !== undefined;
    if (defersToInner) this.outerSkipped += ownSkipped;
    const outer = this.#open.at(-1)?.inner ?? this.stated;
    outer.skipped += Math.max(inner.skipped, defersToInner ? 0 : ownSkipped);
    if (ownTotal !== undefined || inner.total !== undefined)
      outer.total = (outer.total ?? 0) + Math.max(inner.total ?? 0, defersToInner ? 0 : (ownTotal ?? 0));
  }
}

/**
 * Whether `tests` counts more than test cases: pytest includes unlisted subtests, and Catch2
 * (`hostname="tbd"`) and doctest count assertions.
 */
function countsOtherThings({ name, hostname, doctest_version }: Attributes): boolean {
  return name === "pytest" || hostname === "tbd" || doctest_version !== undefined;
}
