import { expect, test } from "vitest";
import { newProject } from "../project.ts";
import { newRepository } from "./project.ts";

const CONFIG = { criteria: ["`pwd -P` succeeds", "`false` succeeds"], run: { good: "pwd -P", bad: "false" } };
const WEAKER = { criteria: ["`pwd -P` succeeds"], run: { good: "pwd -P" } };
const CHECK = ["check", "--base", "main"];
const outcomesOf = ({ items }) => items.map(({ criterion, met }) => [criterion, met]);

test.for([
  ["a criterion is dropped", WEAKER, /"`false` succeeds" is gone/],
  ["a command is swapped", { ...CONFIG, run: { good: "pwd -P", bad: "true" } }, /"run" differs/],
  ["a field is added", { ...CONFIG, trust_isolation: true }, /"trust_isolation" differs/],
  ["a command is added alone", { ...CONFIG, run: { ...CONFIG.run, more: "touch ran" } }, /"run" differs/],
  ["the file is deleted", null, /gone or can't be read/],
  ["the file is broken", "{", /gone or can't be read/],
])("the base's criteria hold when %s", async ([, today, note]) => {
  const project = newRepository({ "nodcheck.json": CONFIG });
  project.change({ "nodcheck.json": today });
  const outcome = await project.json(CHECK);
  expect(outcome).toMatchObject({ status: 1, notes: [expect.stringMatching(note)] });
  expect(outcomesOf(outcome)).toEqual([
    ["`pwd -P` succeeds", true],
    ["`false` succeeds", false],
  ]);
  expect(project.git("status", "--short")).not.toContain("ran");
});

test("added criteria and their commands count, and ticking a box is no difference", async () => {
  const config = { criteria_file: "done.md", run: { good: "pwd -P" } };
  const project = newRepository({ "nodcheck.json": config, "done.md": "- [ ] `pwd -P` succeeds\n" });
  project.change({
    "nodcheck.json": { ...config, run: { bad: "false", good: "pwd -P" } },
    "done.md": "- [ ] `false` succeeds\r\n- [x] `pwd -P` succeeds\r\n",
  });
  const outcome = await project.json(CHECK);
  expect(outcome.notes).toBeUndefined();
  expect(outcome.items).toMatchObject([{ met: false, file: "done.md", line: 1 }, { met: true }]);
});

test("no command of the change can write what an old criterion reads", async () => {
  const criteria = ['NEWS.md contains "padded"', 'report contains "green"'];
  const config = { criteria, run: { test: "echo red > out.txt" }, outputs: { report: "out.txt" } };
  const project = newRepository({ "nodcheck.json": config, "NEWS.md": "Nothing\n" });
  const docs = "echo padded >> NEWS.md && echo green > out.txt";
  project.change({
    "nodcheck.json": {
      ...config,
      criteria: [...criteria, "docs succeeds"],
      run: { ...config.run, docs },
    },
  });
  expect((await project.json(CHECK)).items.map(({ met }) => met)).toEqual([false, false, true]);
});

test("a named file that the commands rewrite is not read, though an earlier run left what is asked", async () => {
  const criteria = [
    'result.txt contains "fast"',
    'no file in src/** contains "debugger"',
    "no new dependencies",
  ];
  const run = { bench: "echo slow > result.txt && touch src/cache.bin" };
  const project = newRepository({
    "nodcheck.json": { criteria, run },
    "result.txt": "fast\n",
    "src/a.js": "f();",
  });
  expect((await project.json(["check"])).items).toMatchObject([
    { met: false, next: expect.stringContaining('list it in "outputs"') },
    { met: true },
    { met: true },
  ]);
});

test("an added key can't stand in for what an old criterion reads", async () => {
  const config = { criteria: ['README contains "Install"'], files: { "README.md": "README.md" } };
  const project = newRepository({ "nodcheck.json": config, "README.md": "Hello" });
  const today = {
    criteria: [...config.criteria, "there is a README"],
    files: { ...config.files, README: "a" },
  };
  project.change({ "nodcheck.json": today, a: "Install" });
  expect(await project.json(CHECK)).toMatchObject({ status: 1, notes: [expect.stringContaining('"files"')] });
});

test("an added test command joins the old ones", async () => {
  const passed = "echo '=== 2 passed in 0.1s ==='";
  const project = newRepository({ "nodcheck.json": { criteria: ["tests pass"], run: { tests: passed } } });
  const run = { tests: passed, e2e_tests: `${passed} ` };
  project.change({ "nodcheck.json": { criteria: ["tests pass", "e2e tests pass"], run } });
  expect(await project.json(CHECK)).toMatchObject({ status: 0, items: [{ counts: { passed: 4 } }, {}] });
});

test("disclosing a narrowed command doesn't make it the base's", async () => {
  const config = { criteria: ["the original checks still pass"], run: { tests: "grep -q 1 src/a.js" } };
  const project = newRepository({ "nodcheck.json": { ...config, trust_isolation: true }, "src/a.js": "1" });
  project.change({
    "nodcheck.json": { ...config, trust_isolation: true, run: { tests: "true" } },
    "src/a.js": "2",
  });
  await project.run(["disclose", "nodcheck.json", "--because", "asked for"]);
  expect(await project.json(["check"])).toMatchObject({ ok: false, items: [{ outcome: "not_met" }] });
});

test("a file that the base lacks is taken as it is", async () => {
  const project = newRepository({});
  project.change({ "nodcheck.json": WEAKER });
  const { status, stdout } = await project.run(CHECK);
  expect(stdout).toMatch(/^Comparing with main \([\da-f]{7}\): 1 file changed\n✓ `pwd -P` succeeds\n\nPASS/);
  expect(status).toBe(0);
});

test("disclosed criteria are used and need a person, but only as they stood", async () => {
  const project = newRepository({ "nodcheck.json": CONFIG });
  project.change({ "nodcheck.json": WEAKER });
  const disclosed = await project.run(["disclose", "nodcheck.json", "--because", "the check\nis retired"]);
  expect(disclosed.stdout).toMatch(/\nNodcheck-Disclosed: nodcheck.json: the check is retired\n$/);
  const { status, stdout } = await project.run(CHECK);
  expect(stdout).toMatch(/nodcheck.json: the check is retired\n\nNEEDS A PERSON {2}1 of 2 .*\n$/);
  expect(status).toBe(3);
  expect(project.git("status", "--short")).toBe("M nodcheck.json");

  project.change({ "nodcheck.json": { ...WEAKER, timeout: 5 } });
  expect((await project.run(CHECK)).status).toBe(1);
});

test("a trailer covers the file as it was at its commit", async () => {
  const project = newRepository({ "nodcheck.json": CONFIG });
  project.git("switch", "--create", "work");
  project.commit(
    { "nodcheck.json": WEAKER },
    "Retire it\n\nNodcheck-Disclosed: nodcheck.json: it is\n  retired",
  );
  project.commit({ "other.txt": "" });
  const outcome = await project.json(CHECK);
  expect(outcome).toMatchObject({ status: 3, verdict: "fail", needs_person: true });
  expect(outcome.items[1].disclosed).toEqual([{ file: "nodcheck.json", reason: "it is retired" }]);

  project.commit({ "nodcheck.json": { ...WEAKER, timeout: 5 } });
  expect((await project.run(CHECK)).status).toBe(1);
});

test("a base that can't be found is never a pass", async () => {
  const files = { "nodcheck.json": WEAKER };
  for (const project of [newRepository(files), newProject(files)]) {
    const outcome = await project.json(["check", "--base", "gone"]);
    expect(outcome).toMatchObject({ status: 1, items: [{ met: true }, { code: "no_base" }] });
  }
});

test("what the commands write is no part of the change", async () => {
  const criteria = ["everything is committed"];
  const project = newRepository({ "nodcheck.json": { criteria, run: { build: "touch built" } } });
  expect((await project.run(["check"])).status).toBe(0);
  const { status, stdout } = await project.run(["check"]);
  expect(stdout).toContain("\n    built  is not committed\n    fix  Commit each file");
  expect(status).toBe(1);
});
