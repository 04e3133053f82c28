import { expect, test } from "vitest";
import { checkOne } from "../../../support/engine.ts";

test("the claim counts the old tests that no longer run, and the new ones that did not", async () => {
  const ending = (today, count) => ({ base: "passed", replay: "passed", today, count });
  const replay = {
    base: "named",
    tests: [ending("passed", 5), ending("absent", 2)],
    commands: [{ command: "npm test", exit_code: 0, failures: 0 }],
    new_not_run: 3,
  };
  expect(await checkOne({ type: "original_checks" }, {}, { change: { replay } })).toMatchObject({
    met: true,
    criterion: expect.stringMatching(/^7 of the base's.*; 2 of them no longer run.*; 3 of the change's new/),
  });
});
