import { type TestReport, type TestResult, testKey } from "./run.ts";

/** These may report a test that only holds others. Elsewhere "parses" and "parses/prints" are two tests. */
const NESTS_TESTS = ["go test", "node --test", "report"];

/** How many tests passed or failed. One that two commands run counts once. */
export function countNamed(commands: readonly Pick<TestReport, "runners" | "tests">[]): number {
  const keys = commands.flatMap(({ runners, tests }) => {
    const seen = new Map<string, number>();
    return (runners.some((runner) => NESTS_TESTS.includes(runner)) ? withoutParents(tests) : tests)
      .filter(({ name, status }) => name !== "" && status !== "skipped")
      .flatMap((test) => Array<TestResult>(test.subtests ?? 1).fill(test))
      .map((test) => {
        const key = testKey(test);
        seen.set(key, (seen.get(key) ?? 0) + 1);
        return `${key}${seen.get(key)}`;
      });
  });
  return new Set(keys).size;
}

/** Drops the tests that have subtests: they act as suites, and suites aren't counted. */
function withoutParents(tests: readonly TestResult[]): TestResult[] {
  const parents = new Set(
    tests.flatMap((test) =>
      [...test.name.matchAll(/ > |\//g)].map(({ index }) =>
        testKey({ ...test, name: test.name.slice(0, index) }),
      ),
    ),
  );
  return tests.filter((test) => !parents.has(testKey(test)));
}
