import { expect, test } from "vitest";
import { commandResult, grouped } from "../../../../src/node/repository/replay/facts.ts";
import { Moves } from "../../../../src/node/repository/replay/moves.ts";
import { matchIn } from "../../../../src/node/repository/replay/outcomes.ts";
import { checkOne } from "../../../support/engine.ts";

const testNamed = (name, status = "passed", file = "a.py") => ({ package: "", file, name, status });
const runOf = (tests, errors = []) => ({ commands: [{ tests, errors }] });
const statuses = (...args: Parameters<typeof matchIn>) =>
  matchIn(...args).outcomes.map(({ status }) => status);

test("a linter's excerpt starts at the message, where that stands above its place", () => {
  const output =
    "Linting\nD417 Missing description\n  --> a.py:12:5\n   |\n12 | def a(b):\n\nFound 1 error.\n";
  const run = { command: { line: "ruff check" }, exitCode: 1, output, runners: [], tests: [], errors: [] };
  expect(commandResult(run).message).toMatch(/^D417 Missing description\n--> a.py:12:5/);
});

test("a name that ran twice must run twice", () => {
  expect(statuses(runOf([testNamed("a")]), [testNamed("a"), testNamed("a")])).toEqual(["passed", "absent"]);
});

test("names may differ in their parameters, but a test that is there stands in for no other", () => {
  const base = [testNamed("t[/tmp/x1]"), testNamed("u[1]"), testNamed("u[2]")];
  const run = runOf([testNamed("t[/tmp/y2]"), testNamed("u[2]")]);
  expect(statuses(run, base)).toEqual(["passed", "absent", "passed"]);
  expect(statuses(run, base, undefined, true)).toEqual(["absent", "absent", "passed"]);
});

test("a test moves with its package, whatever words its title has", () => {
  const inPackage = (folder) => ({
    ...testNamed("a cart holds a basket", "passed", `${folder}/cart.test.js`),
    package: folder,
  });
  const [old, moved] = [inPackage("cart"), inPackage("basket")];
  const moves = new Moves([{ from: old.file, to: moved.file }]);
  expect(statuses(runOf([moved]), [old], moves)).toEqual(["passed"]);
  expect(statuses(runOf([inPackage("till")]), [old], moves)).toEqual(["absent"]);
});

test("a file that doesn't load stops its own tests alone, and is one finding", () => {
  const run = runOf([], [{ kind: "load", package: "", file: "a.py", message: "ImportError" }]);
  const { outcomes, others } = matchIn(run, [
    testNamed("a"),
    testNamed("b"),
    testNamed("c", "passed", "b.py"),
  ]);
  expect(others).toEqual([]);
  expect(grouped(outcomes.map((shown) => ({ statuses: { replay: shown.status }, shown })))).toMatchObject([
    { replay: "not_loaded", count: 1, listed: [{ file: "a.py", message: "ImportError" }] },
    { replay: "absent", count: 1 },
  ]);
});

test("20,000 failing tests make a small request, and each is counted", async () => {
  const rows = Array.from({ length: 20_000 }, (_, n) => ({
    statuses: { base: "passed", replay: "failed", today: "passed" },
    shown: { ...testNamed("x".repeat(500), "failed", `test/${n}.py`), message: "y".repeat(500) },
    disclose: [`test/${n}.py`],
  }));
  const replay = {
    base: "named",
    tests: grouped(rows),
    commands: [{ command: "pytest", exit_code: 1, failures: 20_000 }],
  };
  const sent = JSON.stringify({ replay });
  expect(sent.length).toBeLessThan(20_000);
  const item = await checkOne("the original checks still pass", {}, { change: JSON.parse(sent) });
  expect(item.missing).toBe("20000 of the base's tests did not pass on today's code");
});
