import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newProject } from "../project.ts";

const FAILING = { "nodcheck.json": { criteria: ["there is a changelog"] } };

function withHook(files) {
  const project = newProject(files);
  const stop = async (isContinuing, { env, ...event } = {}) => {
    const common = { hook_event_name: "Stop", session_id: "one", cwd: project.folder };
    const input = JSON.stringify({ ...common, stop_hook_active: isContinuing, ...event });
    const { status, stdout } = await project.run(["hook"], { input, env, cwd: ".." });
    expect(status).toBe(0);
    return stdout ? JSON.parse(stdout) : {};
  };
  const states = join(project.home, ".local/state/nodcheck/stop");
  return { ...project, stop, statePath: () => join(states, readdirSync(states)[0]) };
}

test("a failing test blocks with the fix, a passing one lets go, and an earlier report doesn't pass", async () => {
  const config = { criteria_file: "PRD.md#Acceptance", outputs: { junit: "junit.xml" } };
  const tests = "node --test --test-reporter=junit --test-reporter-destination=junit.xml";
  const { stop, write } = withHook({
    "PRD.md": "# Sums\n\n## Acceptance\n\n- [ ] Adding works => test 'adds two numbers' passes\n",
    "nodcheck.json": { ...config, run: { runner: tests } },
    "sum.cjs": "module.exports = (a, b) => a - b;",
    "sum.test.cjs": `require("node:test")("adds two numbers", () => require("assert").equal(require("./sum.cjs")(1, 2), 3));`,
  });
  const blocked = await stop(false);
  expect(blocked).toEqual({
    decision: "block",
    reason: expect.stringMatching(/PRD\.md:5.*fix .*adds two numbers/s),
  });

  write("sum.cjs", "module.exports = (a, b) => a + b;");
  expect(await stop(true)).toEqual({});

  write("nodcheck.json", { ...config, run: { runner: "node --no-such-option" } });
  expect((await stop(false)).reason).toContain("junit.xml was not written by this run");
});

test("a pass still tells the person what evidence was left out", async () => {
  const config = {
    criteria: ["there is a changelog"],
    evidence: { changelog: "v1" },
    files: { logo: "a.png" },
  };
  expect(await withHook({ "nodcheck.json": config }).stop(false)).toEqual({
    systemMessage: expect.stringContaining("a.png does not exist"),
  });
});

test("after three blocks running it lets go with NOT VERIFIED, and counts each session and turn apart", async () => {
  const { stop } = withHook(FAILING);
  for (const isContinuing of [false, true, false, true, true])
    expect((await stop(isContinuing)).decision).toBe("block");
  expect((await stop(true, { session_id: "../two" })).decision).toBe("block");
  expect(await stop(true)).toEqual({
    systemMessage: expect.stringMatching(/^NOT VERIFIED.*there is a changelog/s),
  });
  expect((await stop(false)).decision).toBe("block");
});

test("state of version 1 is read, and broken state blocks", async () => {
  const { stop, statePath } = withHook(FAILING);
  await stop(false);
  writeFileSync(statePath(), '{"v":1,"blo');
  expect((await stop(true)).reason).toContain("block 1 of 3");
  cpSync("test/fixtures/formats/stop-v1/blocks.json", statePath());
  expect((await stop(true)).systemMessage).toContain("NOT VERIFIED");
});

test("with nowhere to keep a count it blocks once, and never loops", async () => {
  const { stop, path } = withHook(FAILING);
  const env = { XDG_STATE_HOME: path("nodcheck.json") };
  expect((await stop(false, { env })).decision).toBe("block");
  expect(await stop(true, { env })).toEqual({ systemMessage: expect.stringContaining("NOT VERIFIED") });
});

test.each([
  [{}, /no nodcheck\.json/],
  [{ "nodcheck.json": "{" }, /not valid JSON/],
  [{ "nodcheck.json": { criteria_file: "gone.md" } }, /gone\.md/],
  [{ "nodcheck.json": { criteria: ["a"], run: { a: "sleep 600" }, timeout: 0.2 } }, /timed out/],
])("no verdict blocks: %j", async (files, cause) => {
  expect(await withHook(files).stop(false)).toEqual({
    decision: "block",
    reason: expect.stringMatching(cause),
  });
});

test("the project's own nodcheck.json is run wherever the agent stands, and NODCHECK_URL is not used", async () => {
  const easy = { criteria: ["there is a changelog"], evidence: { changelog: "v1" } };
  const { stop, path, folder } = withHook({ ...FAILING, ".git/HEAD": "", "example/nodcheck.json": easy });
  const env = { CLAUDE_PROJECT_DIR: folder, NODCHECK_URL: "not a URL" };
  expect((await stop(false, { cwd: path("example"), env })).reason).toContain("0 of 1 criteria met");
});

test("input that is no event never looks like a pass, and a Stop counts towards standing", async () => {
  const { run, json, stop } = withHook(FAILING);
  for (const input of ["", "{", "null", "{}"]) {
    expect(await run(["hook"], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("NOT VERIFIED"),
    });
  }
  await run(["standing", "init"]);
  expect((await json(["hook"], { input: "{" })).hookSpecificOutput.permissionDecision).toBe("ask");
  expect((await run(["hook"], { input: '{"hook_event_name": "Stop", "cw' })).status).toBe(2);
  await stop(false);
  expect(await json(["standing"])).toMatchObject({ level: "L0", fails: 1 });
});

test("a command has a run id where no change is judged", async () => {
  const line = 'test -n "$NODCHECK_RUN_ID"';
  const { stop } = withHook({ "nodcheck.json": { criteria: ["id succeeds"], run: { id: line } } });
  expect(await stop(false)).toEqual({});
});
