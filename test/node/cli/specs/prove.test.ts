import { expect, test } from "vitest";
import { lacks } from "../../../support/runners.ts";
import { sessionIn } from "../hook/session.ts";
import { newProject } from "../project.ts";
import { EXPIRES, FILES, NEW_CODE, newSpecProject, RESETS, SPEC_PATH, specOf, testsOf } from "./project.ts";

const THREE = specOf(
  "Users can reset their password",
  "Links expire after an hour",
  "The eleventh attempt is refused",
);

test("each criterion is proved, needs a person, or says what to do next", async () => {
  const { change, run, git } = newSpecProject({ [SPEC_PATH]: THREE });
  change({ "auth.js": NEW_CODE, "test/new.test.js": testsOf({ "FR-001 sends a reset link": RESETS }) });
  await run(["bind", SPEC_PATH, "FR-002", "expires tokens"]);
  const { status, stdout } = await run(["check", SPEC_PATH]);
  expect(stdout.split("\n").slice(1)).toEqual([
    "✓ FR-001  Users can reset their password",
    '    "FR-001 sends a reset link": fails without the change, passes now',
    "○ FR-002  Links expire after an hour  (needs a person)",
    '    test/old.test.js:4  "expires tokens" passes, but passed before the change too',
    expect.stringMatching(/^ {4}fix {2}Add a test that fails without the change/),
    `✗ FR-003  The eleventh attempt is refused  (${SPEC_PATH}:5)`,
    '    fix  No test is tied to it. Write one with "001-auth FR-003" in its name, or tie one:',
    `         nodcheck bind ${SPEC_PATH} FR-003 "TEST NAME"`,
    "",
    "FAIL  1 of 3 criteria met; 1 of 3 proved, 1 in this change  (offline, unsigned)",
    "",
  ]);
  expect(status).toBe(1);
  expect(git("status", "--porcelain", "specs")).toBe("");
});

test.for([
  ["in a file that no command reaches", "FR-001", "test/deep/more.js", "bound_test_missing"],
  ["behind a condition", "FR-001", "test/more.test.js", "bound_test_missing"],
  ["on one line with its condition", "FR-001", "test/more.test.js", "bound_test_missing", "FULL) "],
  ["that cites another criterion", "FR-002", "test/deep/more.js", "met"],
])("a proof with a second new test %s", async ([, id, path, mark, joint = "FULL)\n"]) => {
  const { change, check } = newSpecProject({
    "nodcheck.json": { criteria_file: SPEC_PATH, run: { test: "node --test test/*.test.js" } },
  });
  const unrun = testsOf({ [`001-auth ${id} sends one link`]: "assert.fail();" }, "if (process.env.FULL)");
  change({
    "auth.js": NEW_CODE,
    "test/new.test.js": testsOf({ "001-auth FR-001 resets": RESETS }),
    [path]: unrun.replace("FULL)\n", joint),
  });
  expect((await check()).marks).toEqual({ "FR-001": mark });
});

test("an empty test, a longer id, another spec's id, an old bare id and a ticked box prove nothing", async () => {
  const old = { "FR-004 was another spec's": EXPIRES };
  const { change, check } = newSpecProject({
    [SPEC_PATH]: specOf("a thing", "b thing", "c thing", "d thing", "e thing"),
    "specs/002-billing/spec.md": specOf("a fee", "b fee", "c fee"),
    "test/old.test.js": testsOf(old),
  });
  const added = { "001-auth FR-001": "", "001-auth FR-0020": RESETS, "002-billing FR-003": RESETS };
  change({ "auth.js": NEW_CODE, "test/old.test.js": testsOf({ ...old, ...added }) });
  expect((await check()).marks).toEqual({
    "FR-001": "passed_before, person",
    "FR-002": "unproved",
    "FR-003": "unproved",
    "FR-004": "unproved",
    "FR-005": "unproved",
  });
});

test("a test of new code counts only if it runs that code", async () => {
  const { change, check } = newSpecProject({ [SPEC_PATH]: specOf("It locks", "It unlocks") });
  const tests = { "FR-001 locks": "assert.equal(isLocked(11), true);", "FR-002 is empty": "" };
  change({
    "lock.js": "exports.isLocked = (tries) => {\n  return tries > 10;\n};\n",
    "test/lock.test.js": testsOf(tests, 'const { isLocked } = require("../lock.js");\nisLocked(0);'),
  });
  expect(await check()).toMatchObject({
    status: 3,
    marks: { "FR-001": "met", "FR-002": "weak_proof, person" },
  });
});

test.skipIf(lacks("unittest"))("in Python too, where the test is the first of the run", async () => {
  const run = { test: "/usr/bin/python3 -B -m unittest" };
  const { change, check } = newSpecProject({ "nodcheck.json": { criteria_file: SPEC_PATH, run } });
  change({
    "lock.py": "def is_locked(tries):\n    return tries > 10\n",
    "test_lock.py": [
      "import unittest",
      "from lock import is_locked",
      "class Lock(unittest.TestCase):",
      "    def test_fr_001_locks(self):",
      "        self.assertTrue(is_locked(11))",
    ].join("\n"),
  });
  expect((await check()).marks).toEqual({ "FR-001": "met" });
});

test("a tie that stood at the base needs only to pass, unless its test was red there or its words changed", async () => {
  const { change, check } = newSpecProject({
    [SPEC_PATH]: THREE,
    "test/old.test.js": testsOf({
      "001-auth FR-001": RESETS,
      "001-auth FR-002": EXPIRES,
      "001-auth FR-003": EXPIRES,
    }),
  });
  change({
    [SPEC_PATH]: THREE.replace("eleventh", "third"),
    "test/old.test.js": testsOf({
      "001-auth FR-001": "",
      "001-auth FR-002": EXPIRES,
      "001-auth FR-003": EXPIRES,
    }),
  });
  expect((await check()).marks).toEqual({
    "FR-001": "passed_before, person",
    "FR-002": "met",
    "FR-003": "passed_before, person",
  });
});

test("what was never proved may be pending, but not what lost its test", async () => {
  const { change, check, run } = newSpecProject({
    "nodcheck.json": { ...FILES["nodcheck.json"], unproved: "pending" },
    [SPEC_PATH]: THREE,
    "test/old.test.js": testsOf({ "001-auth FR-002": EXPIRES }),
  });
  change({ "auth.js": NEW_CODE, "test/new.test.js": testsOf({ "001-auth FR-001": RESETS }) });
  const { status, stdout } = await run(["check", SPEC_PATH]);
  expect([status, stdout.trim().split("\n").at(-1)]).toEqual([
    3,
    expect.stringMatching(/^NEEDS A PERSON.*2 of 3 proved, 1 in this change/),
  ]);
  change({ "test/old.test.js": null });
  expect((await check()).marks).toEqual({
    "FR-001": "met",
    "FR-002": "unproved",
    "FR-003": "unproved, person",
  });
});

test("a criterion's own words are a check only where their evidence is there", async () => {
  const { check } = newSpecProject({
    [SPEC_PATH]: specOf("Tests pass", "No regressions", "Typecheck passes", "Fast => tests pass"),
  });
  const { marks, items } = await check();
  expect(marks).toEqual({ "FR-001": "met", "FR-002": "unproved", "FR-003": "unproved", "FR-004": "met" });
  expect(items[2].next).toMatch(/nodcheck\.json under the key "Typecheck"/);
});

test("with no base a tied test needs only to pass, and the output says so", async () => {
  const { json } = newProject({ ...FILES, "test/001-auth.test.js": testsOf({ "FR-001": EXPIRES }) });
  expect(await json(["check"])).toMatchObject({
    status: 0,
    notes: [expect.stringMatching(/no base.*only to pass/)],
  });
  expect(await json(["check", "--base", "main"])).toMatchObject({ status: 1 });
});

test("a spec that a glob fitted at the base still counts when it is deleted", async () => {
  const { change, check } = newSpecProject({
    "nodcheck.json": { criteria_file: ["specs/*/spec.md"], criteria: ["everything is committed"] },
  });
  change({ [SPEC_PATH]: null, "specs/002-billing/spec.md": specOf("Fees are shown") });
  const { items } = await check("--base", "main");
  expect(items.flatMap(({ spec }) => spec ?? []).sort()).toEqual(["001-auth", "002-billing"]);
});

test("a hook judges ties against the branch's base, so an empty test doesn't stand in the next turn", async () => {
  const project = newSpecProject({
    [SPEC_PATH]: specOf("Users can reset their password", "Links expire after an hour"),
  });
  const session = sessionIn(project);
  const tests = testsOf({ "FR-001 sends a link": RESETS, "001-auth FR-002": "" });
  project.change({ "auth.js": NEW_CODE, "test/new.test.js": tests });
  await session.begin();
  project.commit({ "notes.md": "More work" });
  const { decision, systemMessage } = await session.stop();
  expect(decision).toBeUndefined();
  expect(systemMessage).toMatch(/NEEDS A PERSON.*FR-002.*passed before the change too/s);
  expect(systemMessage).not.toMatch(/FR-001/);
});

test("a second test of one criterion doesn't hide that the other's only proof is shared", async () => {
  const { change, check } = newSpecProject({ [SPEC_PATH]: specOf("Users can reset", "Links are sent") });
  change({
    "auth.js": NEW_CODE,
    "test/new.test.js": testsOf({ "FR-001 FR-002 resets": RESETS, "FR-001 again": RESETS }),
  });
  expect((await check()).notes).toEqual([
    expect.stringMatching(/^Proved only by a test.*: 001-auth FR-002$/),
  ]);
});

test.for([
  [
    "one test proves two criteria",
    { "auth.js": NEW_CODE },
    RESETS,
    /^Proved only by a test.*FR-001, 001-auth FR-002$/,
  ],
  [
    "no source changed",
    { "README.md": "" },
    'require("fs").statSync("README.md");',
    /^The change edits no source/,
  ],
])("a pass notes that %s", async ([, edits, body, note]) => {
  const { change, check } = newSpecProject({ [SPEC_PATH]: specOf("Users can reset", "Links are sent") });
  change({ ...edits, "test/new.test.js": testsOf({ "FR-001 FR-002 resets": body }) });
  const { status, notes } = await check();
  expect([status, notes[0]]).toEqual([0, expect.stringMatching(note)]);
});
