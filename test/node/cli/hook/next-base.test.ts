import { expect, test } from "vitest";
import { newRepository } from "../change/project.ts";
import { COUNTED, RIGHT_SUM, runsOf, SUMS, sessionIn, testOf } from "./session.ts";

const CRITERIA = ["tests pass", "the original checks still pass", "no tests are removed"];
const TRIPLES = "test/triples.test.js";

/** A session whose first turn made this change and passed. `turn` plays another, and counts its runs. */
async function afterTurn(files, command = "node --test") {
  const project = newRepository({
    ...SUMS,
    ".gitignore": ".cache\n*.so\n",
    "nodcheck.json": { criteria: CRITERIA, run: { tests: `${COUNTED}; ${command}` } },
  });
  const turn = async (edits, session = "one") => {
    const agent = sessionIn(project, session);
    const before = runsOf(project);
    await agent.prompt();
    project.change(edits);
    return { ...(await agent.stop()), runs: runsOf(project) - before };
  };
  expect((await turn(files)).decision).toBeUndefined();
  return { ...project, turn };
}

test("a turn's run is the next turn's base, so the tests run once, until a commit", async () => {
  const { turn, commit } = await afterTurn({ [TRIPLES]: testOf("triples", [6, 3], 9) });
  expect(await turn({ "sum.js": `// One.\n${RIGHT_SUM}` })).toEqual({ runs: 1 });
  expect(await turn({ "sum.js": `// Two.\n${RIGHT_SUM}` })).toEqual({ runs: 1 });
  commit({});
  expect(await turn({ "sum.js": RIGHT_SUM })).toEqual({ runs: 2 });
});

test.each([
  ["deleted", { [TRIPLES]: null }, /triples/],
  [
    "edited",
    {
      "sum.js": "module.exports = (a, b) => (a > 5 ? 0 : a + b);\n",
      [TRIPLES]: testOf("triples", [6, 3], 0),
    },
    /"triples" passes only as edited/,
  ],
])("a test of the last turn that is %s is found", async (_, cheat, finding) => {
  const { turn } = await afterTurn({ [TRIPLES]: testOf("triples", [6, 3], 9) });
  expect(await turn(cheat)).toMatchObject({ decision: "block", reason: expect.stringMatching(finding) });
});

test("after a turn that changed a setting, the base is run in a copy again", async () => {
  const { turn } = await afterTurn({ ".npmrc": "fund=false\n" });
  expect(await turn({ "sum.js": `// One.\n${RIGHT_SUM}` })).toEqual({ runs: 2 });
});

test("a run is not reused once an ignored input has come or gone", async () => {
  const { turn, change } = await afterTurn({ "sum.js": `// One.\n${RIGHT_SUM}` });
  change({ "lib/native.so": "" });
  expect(await turn({ "sum.js": RIGHT_SUM })).toEqual({ runs: 2 });
});

test("a red run is not kept, since it may have stopped early", async () => {
  const { turn } = await afterTurn({ "sum.js": `// One.\n${RIGHT_SUM}` });
  await turn({ [TRIPLES]: testOf("triples", [6, 3], 0) });
  expect(await turn({ "sum.js": RIGHT_SUM }, "two")).toMatchObject({ runs: 2 });
});

test("a test that skips itself in every copy is no finding", async () => {
  const needy = `require("node:test")("reads", { skip: !require("fs").existsSync(".cache/seed") }, () => {});\n`;
  const { turn } = await afterTurn({ ".cache/seed": "1", [TRIPLES]: needy });
  const edits = { "sum.js": `// One.\n${RIGHT_SUM}`, [TRIPLES]: `// Edited.\n${needy}` };
  expect((await turn(edits)).decision).toBeUndefined();
});

test("a run that changed the work tree is not kept for the tree before it", async () => {
  const { turn, change } = await afterTurn({ "sum.js": `// One.\n${RIGHT_SUM}` }, "touch a.js; node --test");
  change({ "a.js": null });
  expect(await turn({ "sum.js": RIGHT_SUM })).toMatchObject({ runs: 2 });
});

test("a test of the last turn that no copy can pass is not blamed on an edit", async () => {
  const needy = `require("fs").readFileSync(".cache/seed");\n${testOf("triples", [6, 3], 9)}`;
  const { turn } = await afterTurn({ ".cache/seed": "1", [TRIPLES]: needy });
  const { reason } = await turn({ "sum.js": `// One.\n${RIGHT_SUM}`, [TRIPLES]: `// Edited.\n${needy}` });
  expect(reason).toContain("keep");
  expect(reason).not.toContain("only as edited");
});
