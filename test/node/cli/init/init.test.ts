import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { describeLeak } from "../../../../src/node/cli/init/trial.ts";
import { describeInstalledCopy } from "../../../../src/node/repository/runs/installed-copies.ts";
import { lacks, RUNNER_VARIABLES } from "../../../support/runners.ts";
import { newRepository } from "../change/project.ts";
import { SUMS, WRONG_SUM } from "../hook/session.ts";
import { expectNoVerdict, newProject } from "../project.ts";

test("what it writes passes with the repository's tests, fails with them, and is never replaced", async () => {
  const { run, json, read, write } = newProject({
    "package.json": { scripts: { test: "node --test" } },
    "a.test.cjs": 'require("node:test")("adds", () => {});',
  });
  expect((await run(["init"])).stdout).toMatch(/`npm test` passed in [\d.]+ s.*init --agent/s);
  expect(await json(["check"])).toMatchObject({ status: 0, items: [{ counts: { passed: 1 } }] });
  write("a.test.cjs", 'require("node:test")("adds", () => { throw new Error(); });');
  expect((await run(["check"])).status).toBe(1);

  write("nodcheck.json", "mine");
  expectNoVerdict(await run(["init"]), /already exists/);
  expect(read("nodcheck.json")).toBe("mine");
});

test("with no command to find, it checks the readme", async () => {
  const placeholder = { scripts: { test: 'echo "Error: no test specified" && exit 1' } };
  const { run } = newProject({ "package.json": placeholder, "Readme.rst": "Hello" });
  expect((await run(["init"])).stdout).not.toContain("will fail");
  expect((await run(["check"])).status).toBe(0);
});

test("in a repository with no command and no readme, it asks for no readme", async () => {
  const { run, read } = newRepository({ "notes.txt": "Hello" });
  expect((await run(["init"])).stdout).not.toMatch(/readme/i);
  expect(JSON.parse(read("nodcheck.json")).criteria).toEqual(["no new skips, suppressions or stubs"]);
  expect((await run(["check"])).status).toBe(0);
});

test("in an empty folder it says what the check needs, and doing as it says passes", async () => {
  const { run, json, write } = newProject({ ".git/HEAD": "" });
  const { stdout } = await run(["init"]);
  expect(stdout).toContain("will fail until you write README.md");
  expect((await run(["check"])).status).toBe(1);

  write("README.md", "Hello");
  expect(await json(["check"])).toMatchObject({ status: 0 });
});

test("a test command that it can't find is given with --test, and is guarded like any other", async () => {
  const fee = (amount) => ({
    "fee.js": `module.exports = ${amount};`,
    "tests/run.js": `require("assert").equal(require("../fee.js"), ${amount});`,
  });
  const { run, change } = newRepository(fee(5));
  expect((await run(["init"])).stdout).toContain('run this again with --test "YOUR COMMAND"');
  const again = ["init", "--agent", "claude", "--test", "node tests/run.js"];
  expectNoVerdict(await run(again), /remove it first/);
  change({ "nodcheck.json": null });
  expectNoVerdict(await run(["init", "--test", " "]), /needs a command/);
  expect((await run(again)).stdout).toContain("`node tests/run.js` passed");

  change(fee(6));
  expect((await run(["check"])).stdout).toMatch(/✓ `node tests.*✗ the original checks still pass/s);
});

test("a build whose output reads as the start of a test run is judged by its exit code", async () => {
  const { run } = newProject({ Makefile: "build:\n\t@echo '✔ Docs updated (19.33ms)'\n" });
  await run(["init"]);
  expect((await run(["check"])).status).toBe(0);
});

test("a Go module that the test command passes over is named", async () => {
  const { run } = newProject({ "go.mod": "", "sub/go.mod": "", "testdata/a/go.mod": "" });
  const { stdout } = await run(["init", "--no-try"]);
  expect(stdout.match(/\S+(?= is a Go module)/g)).toEqual(["sub"]);
});

test("in a member with no scripts, it names the folder above that has a test command", async () => {
  const { run, read } = newRepository({
    "package.json": { workspaces: ["packages/*"], scripts: { test: "node --test" } },
    "packages/a/package.json": { name: "a" },
  });
  const { stdout } = await run(["init", "--agent", "claude"], { cwd: "packages/a" });
  expect(stdout).toContain("The folder ../.. has a test command");
  expect(read("packages/a/.claude/settings.json")).toContain("hook");
});

test("the trial leaves out a missing tool and whatever rewrites files, and touches none of the user's", async () => {
  const scripts = {
    lint: "echo tidied > sum.js",
    "lint:check": "node --check sum.js",
    typecheck: "no-such-tsc",
    build: "mkdir dist && cp sum.js .env dist",
    test: "test -f dist/sum.js && node --test",
  };
  const { json, git, path } = newRepository({
    ...SUMS,
    "package.json": JSON.stringify({ scripts }, null, "\t"),
    ".gitignore": ".env\ndist\n",
    ".env": "A=1",
  });
  const { config, trials, next } = await json(["init"]);
  expect(next).toContainEqual(expect.stringContaining('"$schema" is a path on this machine'));
  expect(trials).toMatchObject([
    { command: "npm run lint", outcome: "left_out", reason: "it rewrites source files (sum.js)" },
    { command: "npm run lint:check", outcome: "passed", seconds: expect.any(Number) },
    { command: "npm run typecheck", outcome: "left_out", reason: expect.stringContaining("no-such-tsc") },
    { command: "npm run build", outcome: "passed" },
    { command: "npm test", outcome: "passed", reason: "2 tests" },
  ]);
  expect(config).toMatchObject({ keep: [".env"], timeout: expect.any(Number) });
  expect(config.criteria).toEqual([
    ...["npm run lint:check", "npm run build", "npm test"].map((command) => `\`${command}\` succeeds`),
    ...["the original checks still pass", "no tests are removed", "no new skips, suppressions or stubs"],
  ]);
  expect([git("status", "--porcelain"), existsSync(path("dist"))]).toEqual(["?? nodcheck.json", false]);
  expect(readFileSync(path("nodcheck.json"), "utf8")).toContain('\n\t"keep": [".env"]');

  const isValid = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(fileURLToPath(config.$schema), "utf8")),
  );
  expect(
    [config, { ...config, hook: { mode: "loud" } }, { ...config, rnu: {} }].map((it) => isValid(it)),
  ).toEqual([true, false, false]);
});

test("outside a repository too, the trial is in a copy", async () => {
  const { json, read } = newProject({
    "package.json": { scripts: { lint: "echo tidied > a.js" } },
    "a.js": "mine",
  });
  expect((await json(["init"])).trials).toMatchObject([{ outcome: "left_out" }]);
  expect(read("a.js")).toBe("mine");
});

test("where tests fail already it names --allow-failing, which then lets only those fail", async () => {
  const { run, json, write } = newRepository({
    ...SUMS,
    "sum.js": WRONG_SUM,
    "package.json": { scripts: { test: "node --test" } },
  });
  expect((await run(["init"])).stdout).toMatch(/2 tests, 1 failed.*--allow-failing/s);
  expect((await json(["init", "--allow-failing"])).config.criteria[0]).toBe("no new test failures");
  expect((await run(["check"])).status).toBe(0);
  write("sum.js", "module.exports = () => 0;");
  expect((await run(["check"])).status).toBe(1);
});

test("it doesn't offer --allow-failing as the way out where the command fails before any test", async () => {
  const { run } = newRepository({ Makefile: "test:\n\t@echo could not resolve a plugin; exit 1\n" });
  const { stdout } = await run(["init"]);
  expect(stdout).toContain("--allow-failing won't help");
  expect(stdout).not.toContain("Tests fail already");
});

const ONE_UNLOADED = { "test_a.py": "def test_a():\n    pass\n", "test_b.py": "import absent\n" };

test.skipIf(lacks("pytest"))(
  "nor where a file that doesn't load keeps a script's pytest from running the others",
  async () => {
    const { run } = newRepository({ ...ONE_UNLOADED, Makefile: "test:\n\tpython3 -m pytest\n" });
    const { stdout } = await run(["init", "--test", "make test"], { env: RUNNER_VARIABLES });
    expect(stdout).toMatch(
      /even with --allow-failing.*test_b.py doesn't load.*--continue-on-collection-errors/,
    );
  },
);

test.skipIf(lacks("pytest"))("pytest itself is told to go on, so --allow-failing is enough", async () => {
  const { run, commit, change } = newRepository({ ...ONE_UNLOADED, ".gitignore": "__pycache__\n" });
  const options = { env: RUNNER_VARIABLES };
  expect((await run(["init"], options)).stdout).toContain("Tests fail already");
  await run(["init", "--allow-failing"], options);
  commit();
  change({ "a.py": "" });
  expect(await run(["check"], options)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("their tests check nothing: test_b.py"),
  });
});

test("a green command whose output reads as red is asked for its exit code, and doctor would say so", async () => {
  const { run, read, write, commit } = newRepository({
    "package.json": { scripts: { test: "node --test a.test.js && ! node --test sample.js" } },
    "a.test.js": 'require("node:test")("a", () => {});\n',
    "sample.js": 'require("node:test")("red", () => { throw Error(); });\n',
  });
  expect((await run(["init"])).stdout).toContain(
    "only to exit with 0, since its output tells of tests that failed",
  );
  commit();
  write("b.js", "");
  expect((await run(["check"])).status).toBe(0);
  write("nodcheck.json", read("nodcheck.json").replace("exits with 0", "succeeds"));
  expect(await run(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("exits with 0") });
});

test("an installed copy of a package is said to spoil only changes to that package", () => {
  const trial = { command: "npm test", leak: describeInstalledCopy("packages/lib") };
  expect(describeLeak(trial)).toMatch(/^No change to packages\/lib can be judged yet/);
});

test("--agent works beside a nodcheck.json and other settings, twice, and writes nothing if it can't merge", async () => {
  const config = '{"criteria": ["tests pass"], "run": {"tests": "exit 1"}, "timeout": "10m"}';
  const { run, read, write, path } = newProject({
    "nodcheck.json": config,
    ".gemini/settings.json": { theme: "dark" },
  });
  const args = ["init", "--agent", "Gemini", "--mcp"];
  expect((await run(args)).stdout).toMatch(/Added the hook.*Added the MCP server.*trust this folder/s);
  const settings = read(".gemini/settings.json");
  expect(JSON.parse(settings)).toMatchObject({
    theme: "dark",
    hooks: { AfterAgent: [{ hooks: [{ timeout: 3_600_000 }] }] },
    mcpServers: { nodcheck: {} },
  });
  expect((await run(args)).stdout).toContain("already");
  expect([read(".gemini/settings.json"), read("nodcheck.json")]).toEqual([settings, config]);

  write(".mcp.json", "{");
  expectNoVerdict(await run(["init", "--agent", "claude", "--mcp"]), /\.mcp\.json was left as it is/);
  expect(existsSync(path(".claude"))).toBe(false);
  expectNoVerdict(await run(["init", "--agent", "claud"]), /Did you mean claude/);
  expectNoVerdict(await run(["init", "--mcp"]), /--agent/);
});

test("--agent says so if git ignores the hook's file", async () => {
  const { run } = newRepository({ ".gitignore": ".claude\n" });
  expect((await run(["init", "--agent", "claude"])).stdout).toContain("Git ignores .claude/settings.json");
  expect((await run(["init", "--agent", "codex"])).stdout).not.toContain("Git ignores");
});

test.for([
  ["yarn tsc", "npx --no -- tsc --noEmit"],
  ["yarn test", undefined],
])("where CI runs `%s` and no script checks types, the type check is %s", async ([step, typecheck]) => {
  const { json } = newProject({
    "package.json": { scripts: { test: "node --test" } },
    "tsconfig.json": {},
    ".github/workflows/ci.yml": `steps:\n  - run: ${step}\n`,
  });
  expect((await json(["init", "--no-try"])).config.run).toEqual({ typecheck, test: "npm test" });
});
