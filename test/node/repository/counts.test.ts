import { expect, test } from "vitest";
import { countNamed } from "../../../src/node/repository/runs/count.ts";
import { printedCount } from "../../../src/node/repository/runs/printed-count.ts";

test.for([
  ["uvu", "  Total:     2\u001b[31m\n  Passed:    1\u001b[39m\n  Skipped:   1\n", 2],
  ["Jasmine, twice", "3 specs, 1 failure, 1 pending spec\nRan 1 of 4 specs\n1 spec, 0 failures\n", 3],
  ["AVA", "  - [skip] c\n  ✔ a\n  ✘ [fail]: b\n  ✔ [expected fail] e\n\n  1 test failed\n", 2],
  ["any other program", "  ✔ built\nTotal: 3\n", undefined],
])("counts the tests that ran in the log of %s", ([, log, count]) => {
  expect(printedCount(log)).toBe(count);
});

test.for([
  ["go test", 1],
  ["vitest", 2],
])("in %s, tests called a and a/b count as %i", ([runner, count]) => {
  const tests = ["a", "a/b"].map((name) => ({ package: "", name, status: "passed" }));
  expect(countNamed([{ runners: [runner], tests }])).toBe(count);
});
