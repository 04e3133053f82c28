import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectNoVerdict, newProject } from "../project.ts";
import { EXPIRES, FILES, NEW_CODE, newSpecProject, RESETS, SPEC_PATH, specOf, testsOf } from "./project.ts";

const FIRST_FORMAT = readFileSync("test/fixtures/formats/bindings-v1.json", "utf8");
const FOUR = specOf(
  "Links expire after an hour",
  "The guide is clear",
  "The version is known",
  "It looks right",
);
const BOUND = {
  [SPEC_PATH]: FOUR,
  "nodcheck.json": { ...FILES["nodcheck.json"], evidence: { guide: "Reset", version: "2" } },
};

test("bind writes the first format, whose bindings need a person until they are at the base", async () => {
  const { run, read, check, commit } = newSpecProject(BOUND);
  await run(["bind", "001-auth/spec.md", "fr 001", "expires tokens"], { cwd: "specs" });
  await run(["bind", SPEC_PATH, "FR-002", "--check", "guide mentions Reset"]);
  await run(["bind", SPEC_PATH, "FR-003", "--check", '{"type": "evidence_present", "key": "version"}']);
  await run(["bind", SPEC_PATH, "FR-004", "--manual", "only a designer can tell"]);
  expect(read("nodcheck.bindings.json")).toBe(FIRST_FORMAT);
  const asNew = "new_binding, person";
  expect(await check()).toMatchObject({
    status: 3,
    marks: { "FR-001": "passed_before, person", "FR-002": asNew, "FR-003": asNew, "FR-004": asNew },
  });
  commit();
  expect(await check()).toMatchObject({
    status: 0,
    manual: [{ id: "FR-004" }],
    progress: { proved: 3, total: 4, in_this_change: 0 },
  });
});

test("a stale binding, or one to no test, is named by its line and never passes", async () => {
  const { change, check, json } = newSpecProject({ ...BOUND, "nodcheck.bindings.json": FIRST_FORMAT });
  change({
    [SPEC_PATH]: FOUR.replace("is clear", "is short"),
    "test/old.test.js": testsOf({ "expires tokens soon": EXPIRES }),
  });
  const at = (line) => [{ file: "nodcheck.bindings.json", line }];
  expect(await check()).toMatchObject({
    status: 1,
    items: [
      { code: "bound_test_missing", findings: at(5) },
      { code: "stale_binding", findings: at(11) },
      { met: true },
    ],
  });
  expect((await json(["lint"])).items).toMatchObject([
    { status: "bound", problem: expect.stringMatching(/json:5: no test file declares/) },
    { status: "unproved", problem: expect.stringMatching(/json:11: its binding is stale/) },
    { status: "bound" },
    { status: "manual" },
  ]);
});

test("bindings that git ignores never stood", async () => {
  const { check } = newSpecProject({
    ...BOUND,
    ".gitignore": "nodcheck.bindings.json",
    "nodcheck.bindings.json": FIRST_FORMAT,
  });
  expect((await check()).progress.proved).toBe(0);
});

test("a line of a plain list keeps its binding when another is added above it", async () => {
  const { run, json, write } = newProject({ "PRD.md": "## Acceptance\n- Links expire in time" });
  await run(["bind", "PRD.md#acceptance", "1", "expires tokens"]);
  write("PRD.md", "## Acceptance\n- Mail is sent at once\n- Links expire in time");
  expect((await json(["lint", "PRD.md#Acceptance"])).items).toMatchObject([
    { status: "unproved", cite: "PRD 1" },
    { status: "bound" },
  ]);
});

test("binding a line again replaces its binding, however the file is named, but not a namesake's", async () => {
  const { run, read } = newProject({
    "PRD.md": "## Login\n- Links expire in time\n- It is polite\n## Signup\n- It is polite",
  });
  for (const id of ["1", "2"]) await run(["bind", "PRD.md#login", id, "old"]);
  await run(["bind", "PRD.md", "1", "new"]);
  await run(["bind", "PRD.md#signup", "1", "other"]);
  expect(JSON.parse(read("nodcheck.bindings.json")).specs).toEqual({
    "PRD.md": { 1: { criterion: "Links expire in time", tests: ["new"] } },
    "PRD.md#login": { 2: { criterion: "It is polite", tests: ["old"] } },
    "PRD.md#signup": { 1: { criterion: "It is polite", tests: ["other"] } },
  });
});

test("bind warns of a name that no test file declares, and binds it all the same", async () => {
  const { run } = newSpecProject(BOUND);
  expect(await run(["bind", SPEC_PATH, "FR-001", "expires tokens", "expires tokns"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Bound FR-001.*\nNo test file declares "expires tokns"\./),
  });
});

test.for([
  [["FR-01", "a"], /no criterion FR-01\. Did you mean "FR-001"/],
  [["FR-001"], /one of the three/],
  [["FR-001", "--check", '{"type": "tests_pas"}'], /not a kind of check/],
  [[], /Quote an id such as '#1'/],
])("bind refuses %j", async ([args, cause]) => {
  expectNoVerdict(await newProject(FILES).run(["bind", SPEC_PATH, ...args]), cause);
});

test("lint runs nothing, and suggests tests that cite the id before those with its words", async () => {
  const { change, json, git } = newSpecProject({
    "nodcheck.json": { criteria_file: SPEC_PATH, run: { test: "touch ran; node --test" } },
    [SPEC_PATH]: specOf(
      "Users can reset their password",
      "Reset tokens expire",
      "Tests pass",
      "Pretty => manual",
    ),
    "test/old.test.js": testsOf({
      "expires tokens": EXPIRES,
      "lasts an hour": `// Covers FR-002.\n  ${EXPIRES}`,
    }),
  });
  change({ "auth.js": NEW_CODE, "test/new.test.js": testsOf({ "FR-001 mails": RESETS }) });
  expect(await json(["lint", SPEC_PATH])).toMatchObject({
    status: 0,
    items: [
      {
        id: "FR-001",
        text: "Users can reset their password",
        file: SPEC_PATH,
        line: 3,
        status: "cited",
        suggestions: [],
      },
      { id: "FR-002", status: "unproved", suggestions: ["lasts an hour", "expires tokens"] },
      { status: "read" },
      { status: "manual" },
    ],
  });
  expect(git("status", "--porcelain")).not.toMatch(/ran/);
});

test("lint takes a scenario for its own test only where steps are defined", async () => {
  const { json, write } = newProject({
    "pay.feature": "Feature: Pay\n  Scenario: Pays by card\n    Given a card\n",
  });
  expect((await json(["lint", "pay.feature"])).items).toMatchObject([
    { status: "unproved", suggestions: [] },
  ]);
  write("steps/pay.js", 'Given("a card", () => {});');
  expect((await json(["lint", "pay.feature"])).items).toMatchObject([
    { status: "cited", tests: ["Pays by card"] },
  ]);
});

test("lint reads the files that a criterion names, as a check does, and takes a typed sentence", async () => {
  const { json } = newSpecProject({
    [SPEC_PATH]: specOf("README.md mentions reset", "NOTES.md mentions reset"),
    "README.md": "Hello",
  });
  expect((await json(["lint", SPEC_PATH, "-c", "tests pass"])).items).toMatchObject([
    { status: "read" },
    { status: "unproved" },
    { status: "read" },
  ]);
});

test("2,000 criteria are judged offline, and a server's limit says how to select fewer", async () => {
  const stories = (count) => ({
    userStories: Array.from({ length: count }, (_, at) => ({
      id: `US-${at}`,
      acceptanceCriteria: [`It pleases reader ${at}`],
    })),
  });
  const { run, json } = newProject({
    "prd.json": stories(2000),
    "some.json": stories(51),
    "more.json": stories(2001),
    "other.json": { epics: [] },
  });
  expect((await json(["check", "prd.json"])).summary).toBe("0 of 2000 criteria met");
  expectNoVerdict(await run(["check", "more.json"]), /2001 criteria.*2000/);
  expectNoVerdict(
    await run(["check", "some.json", "--server", "http://127.0.0.1:9"]),
    /a server takes 1 to 50.*"some\.json#US-0"/,
  );
  expectNoVerdict(await run(["check", "other.json"]), /other\.json:1 is in no shape/);
});

test.for([
  ["a list of checks", "DONE.md", "1", { "DONE.md": "- no new dependencies\n" }],
  [
    "a spec's words",
    SPEC_PATH,
    "FR-001",
    { [SPEC_PATH]: specOf("auth.js mentions expiry", "It is kind => manual") },
  ],
  ["a command that is borrowed", SPEC_PATH, "FR-001", { [SPEC_PATH]: specOf("Tests pass") }],
])("a new test in the place of %s needs a person", async ([, file, id, files]) => {
  const { change, run, check } = newSpecProject(files);
  change({ "auth.js": NEW_CODE, "test/new.test.js": testsOf({ resets: RESETS }) });
  await run(["bind", file, id, "resets"]);
  expect(await check(file)).toMatchObject({ status: 3, marks: { [id]: "new_binding, person" } });
});

test.for([
  ["a check", ["--check", "auth.js mentions expiry"], ["resets"], "new_binding, person"],
  ["a test", ["expires tokens"], ["resets"], "new_binding, person"],
  ["a test that it keeps", ["expires tokens"], ["expires tokens", "resets"], "met"],
  ["a person", ["--manual", "by eye"], ["resets"], "met"],
])("a new test bound where the base had bound %s", async ([, before, now, mark]) => {
  const { change, commit, run, check } = newSpecProject();
  await run(["bind", SPEC_PATH, "FR-001", ...before]);
  commit();
  change({ "auth.js": NEW_CODE, "test/new.test.js": testsOf({ resets: RESETS }) });
  await run(["bind", SPEC_PATH, "FR-001", ...now]);
  expect((await check()).marks).toEqual({ "FR-001": mark });
});
