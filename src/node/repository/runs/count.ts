import { type TestResult, testKey } from "./run.ts";

/** How many tests passed or failed, given each command's. One that two commands run counts once. */
export function countNamed(byCommand: readonly (readonly TestResult[])[]): number {
  const keys = byCommand.flatMap((tests) => {
    const seen = new Map<string, number>();
    return withoutParents(tests)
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
