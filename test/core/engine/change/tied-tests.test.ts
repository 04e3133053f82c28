import { expect, test } from "vitest";
import { checkAll, checkOne } from "../../../support/engine.ts";

const TIED = { type: "tied_tests", id: "a FR-1" };
const GREEN = { without_change: "failed" };

async function judged(tests, { tie, ...change } = {}) {
  const ties = {
    [TIED.id]: { tests: tests.map((test) => ({ name: "secret name", status: "passed", ...test })), ...tie },
  };
  const { met, code, needs_person, missing = "" } = await checkOne(TIED, {}, { change: { ties, ...change } });
  // The reason is stored.
  expect(missing).not.toMatch(/secret/);
  return met ? "met" : `${code}${needs_person ? ", person" : ""}`;
}

test.for([
  [[GREEN, { without_change: "passed" }], {}, "met"],
  [[{ stood: true }], {}, "met"],
  [[{ without_change: "not_loaded", runs_added_line: true }], {}, "met"],
  [[{}], { no_base: { cause: "shallow" } }, "met"],
  [[{}], { no_base: { cause: "merge_in_progress" } }, "no_base"],
  [[{}], {}, "weak_proof, person"],
  [[{ without_change: "not_loaded" }], {}, "weak_proof, person"],
  [[{ without_change: "skipped" }], {}, "weak_proof, person"],
  [[{ without_change: "passed", runs_added_line: true }], {}, "passed_before, person"],
  [[GREEN, { status: "skipped" }], {}, "tied_test_failed"],
  [[{ stood: true, status: "failed" }], { tie: { pending: true } }, "tied_test_failed"],
  [[GREEN, { status: "absent" }], {}, "bound_test_missing"],
  [[GREEN], { tie: { not_isolated: "secret path" } }, "not_isolated"],
  [[GREEN], { tie: { stale: { file: "secret.json", line: 1 }, pending: true } }, "stale_binding"],
  [[], { tie: { manual: "secret reason" } }, "new_binding, person"],
  [[], { no_base: { cause: "no_repository" } }, "unproved"],
  [[], { tie: { pending: true } }, "unproved, person"],
])("%j with %j is %s", async ([tests, change, expected]) => {
  expect(await judged(tests, change)).toBe(expected);
});

test("an id that the facts lack is never met", async () => {
  expect(await checkOne({ ...TIED, id: "constructor" }, {}, { change: { ties: {} } })).toMatchObject({
    code: "change_incomplete",
  });
});

test("a new binding turns a met check into one for a person, and leaves a failure as it is", async () => {
  const change = { new_bindings: [1] };
  expect(await checkOne("there must be a log", { log: "x" }, { change })).toMatchObject({
    met: false,
    needs_person: true,
  });
  expect(await checkOne("there must be a log", {}, { change })).not.toHaveProperty("needs_person");
});

test("a claim says so where its one proof is another criterion's too", async () => {
  const tie = (...names) => ({ tests: names.map((name) => ({ name, status: "passed", ...GREEN })) });
  const ties = { a: tie("one"), b: tie("one"), c: tie("one", "two"), d: tie("three") };
  const criteria = Object.keys(ties).map((id) => ({ ...TIED, id }));
  const { items } = await checkAll(criteria, {}, { change: { ties } });
  expect(items.map(({ criterion }) => criterion.includes("another criterion"))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
