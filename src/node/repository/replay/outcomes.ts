import type { TestStatus } from "../../../core/engine/change/test-groups.ts";
import { type RunError, type TestResult, testKey } from "../runs/run.ts";
import { Moves } from "./moves.ts";
import type { Run } from "./project.ts";

/** How a test ended in one run. One with no name stands for an error outside any test. */
export interface TestOutcome extends Omit<TestResult, "status"> {
  status: TestStatus;
}

/** What differs from run to run in a name that is made of a test's parameters. */
const PARAMETERS = /\[.*\]$|\S*[\d/]\S*/g;

const NO_MOVES = new Moves([]);

export function outcomesOf({ commands }: Run): TestOutcome[] {
  return commands.flatMap(({ tests, errors }) => [
    ...tests,
    ...errors.map(
      ({ kind, ...error }): TestOutcome => ({
        ...error,
        name: "",
        status: kind === "other" ? "failed" : "not_loaded",
      }),
    ),
  ]);
}

/** The run as its exit codes tell it: a failure in a command that exits with 0 counts as skipped. */
export function byExitCodes({ commands }: Run): Run {
  const unheard = (test: TestResult): TestResult =>
    test.status === "failed" ? { ...test, status: "skipped" } : test;
  return {
    commands: commands.map((command) =>
      command.exitCode === 0 ? { ...command, tests: command.tests.map(unheard), errors: [] } : command,
    ),
  };
}

export function hasNames({ commands }: Run): boolean {
  return commands.some(({ runners }) => runners.length > 0);
}

export interface Matched {
  /** One for each of the given tests, in order. */
  outcomes: TestOutcome[];
  /** The run's outcomes that matched none of them. */
  others: TestOutcome[];
}

/**
 * How each of `tests` ended in another run. A name that occurs twice is matched twice. Tests left over on both
 * sides are matched if only a move sets them apart or, unless `isExact`, their parameters.
 */
export function matchIn(run: Run, tests: readonly TestOutcome[], moves = NO_MOVES, isExact = false): Matched {
  const moved = (test: TestOutcome): TestOutcome => ({
    ...test,
    file: test.file && moves.destination(test.file),
  });
  const pairing = new Pairing(tests, outcomesOf(run));
  if (!moves.isEmpty) pairing.by((test) => testKey(moved(test)), testKey);
  pairing.by(testKey, testKey);
  if (!moves.isEmpty) {
    // A file that moved may be in another package now.
    const inAnyPackage = (test: TestOutcome): string => testKey({ ...test, package: "" });
    pairing.by(
      (test) => inAnyPackage(moved(test)),
      inAnyPackage,
      (test, other) => test.file !== other.file,
    );
    const remainder = (test: TestOutcome): string => moves.remainder(fullName(test));
    pairing.by(remainder, remainder, (test, other) => moves.follows(fullName(test), fullName(other)));
  }
  // A report in which every test fails names no files.
  const inAnyFile = (test: TestOutcome): string => testKey({ ...test, file: undefined });
  pairing.by(inAnyFile, inAnyFile, (test, other) => test.name !== "" && !(test.file && other.file));
  if (!isExact) pairing.by((test) => looseKeyOf(moved(test)), looseKeyOf);
  const errors = run.commands.flatMap(({ errors }) => errors.filter(({ kind }) => kind !== "other"));
  const outcomes = tests.map((test) => pairing.found.get(test) ?? unmatchedOutcome(moved(test), errors));
  const blamed = new Set(outcomes.filter(({ status }) => status === "not_loaded").map(testKey));
  return { outcomes, others: [...pairing.unmatched].filter((other) => !blamed.has(testKey(other))) };
}

type KeyOf = (test: TestOutcome) => string;

/** Pairs two lists of tests, one rule after another. Each rule sees only what the earlier ones left. */
class Pairing {
  readonly found = new Map<TestOutcome, TestOutcome>();
  readonly unmatched: Set<TestOutcome>;
  readonly #tests: readonly TestOutcome[];

  constructor(tests: readonly TestOutcome[], others: readonly TestOutcome[]) {
    [this.#tests, this.unmatched] = [tests, new Set(others)];
  }

  by(keyOfTest: KeyOf, keyOfOther: KeyOf, fits?: (test: TestOutcome, other: TestOutcome) => boolean): void {
    const waiting = new Map<string, TestOutcome[]>();
    for (const other of this.unmatched) {
      const key = keyOfOther(other);
      waiting.get(key)?.push(other) ?? waiting.set(key, [other]);
    }
    for (const test of this.#tests.filter((test) => !this.found.has(test))) {
      const others = waiting.get(keyOfTest(test)) ?? [];
      const index = others.findIndex((other) => fits?.(test, other) ?? true);
      for (const other of index < 0 ? [] : others.splice(index, 1)) {
        this.found.set(test, other);
        this.unmatched.delete(other);
      }
    }
  }
}

function unmatchedOutcome(test: TestOutcome, errors: readonly RunError[]): TestOutcome {
  const cause = errors.find(({ file, kind, package: folder }) =>
    file && test.file && kind === "load" ? file === test.file : folder === test.package,
  );
  if (cause)
    return {
      package: cause.package,
      file: cause.file,
      name: "",
      status: "not_loaded",
      message: cause.message,
    };
  // An entry with no name is an error outside any test. If it doesn't recur, it counts as passed.
  return { ...test, status: test.name === "" ? "passed" : "absent", message: undefined };
}

function looseKeyOf(test: TestOutcome): string {
  return testKey({ ...test, name: test.name.replace(PARAMETERS, "*") });
}

function fullName(test: TestOutcome): string {
  return `${test.package} ${test.file ?? ""} ${test.name}`;
}
