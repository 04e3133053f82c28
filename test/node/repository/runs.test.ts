import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { openRepository, type Repository } from "../../../src/node/repository/git/repository.ts";
import { readKeptResult } from "../../../src/node/repository/runs/kept-results.ts";
import { withRuns } from "../../../src/node/repository/runs/with-runs.ts";
import { lacks } from "../../support/runners.ts";
import { isRunning, newProject } from "../cli/project.ts";
import { listed, makeProject, SETTINGS } from "./project.ts";

const HEADER = 'const { test } = require("node:test"); const assert = require("node:assert");';
const command = (line: string) => ({ line, folder: "" });

describe("names", () => {
  test("count duplicates and subtests, but not the runs that a test starts", async () => {
    const { here } = await makeProject({
      "inner.js": `${HEADER} test("inner", () => {});`,
      "a.test.js": `${HEADER} test("twice", () => {}); test("twice", () => {}); test.todo("later");
        test("outer", (t) => t.test("sub", () => void require("child_process").execSync("node inner.js")));`,
    });
    const names = [
      "later: skipped",
      "outer > sub: passed",
      "outer: passed",
      "twice: passed",
      "twice: passed",
    ];
    expect(listed(await here("node --test"))).toEqual(names.map((name) => `a.test.js: ${name}`));
    expect(listed(await here("node inner.js"))).toEqual(["inner.js: inner: passed"]);
  });

  test("are missing after code that ends the run early", async () => {
    const { here } = await makeProject({ "a.test.js": `${HEADER} process.exit(0); test("one", () => {});` });
    expect(await here("node --test")).toMatchObject({ exitCode: 0, runners: ["node --test"], tests: [] });
  });

  test("come from the report that the command wrote, for any other runner", async () => {
    const xml =
      '<testsuite name="s"><testcase name="a"/><testcase name="b"><failure/></testcase></testsuite>';
    const { here, copy } = await makeProject({ "sample.xml": xml, "out.xml": xml });
    const outputs = ["out.xml"];
    expect(await here("true", { outputs })).toMatchObject({ runners: [], tests: [] });
    expect(await copy("rm out.xml; cp sample.xml out.xml", {}, { outputs })).toMatchObject({
      runners: ["report"],
      tests: [
        { name: "s > a", status: "passed" },
        { name: "s > b", status: "failed" },
      ],
      outputs: { "out.xml": xml },
    });
  });

  test.skipIf(lacks("go"))("show the Go test that a panic ended, and that others are hidden", async () => {
    const tests =
      'func TestA(t *testing.T) { t.Run("x y", func(*testing.T) { panic("no") }) }\nfunc TestB(*testing.T) {}';
    const { here } = await makeProject({
      "go.mod": "module a\n",
      "a_test.go": `package a\nimport "testing"\n${tests}`,
    });
    const run = await here("go test -json");
    expect(listed(run)).toEqual(["a_test.go: TestA/x_y: failed", "a_test.go: TestA: failed"]);
    expect(run.errors).toMatchObject([{ kind: "other", message: expect.stringContaining("ended before") }]);
  });

  test.skipIf(lacks("cargo"))("tell a quiet Cargo workspace's packages apart", async () => {
    const member = (name: string) => ({
      [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2018"\n`,
      [`${name}/tests/it.rs`]: "#[test]\nfn works() {}\n",
    });
    const { here } = await makeProject({
      "Cargo.toml": '[workspace]\nmembers = ["a", "b"]\n',
      ...member("a"),
      ...member("b"),
    });
    const run = await here("cargo test -q --offline");
    expect(run.tests).toMatchObject(
      ["a", "b"].map((name) => ({ package: name, file: `${name}/tests/it.rs` })),
    );
    expect(run.output.replace(/test result: ok.*/g, "ok")).toBe("\nrunning 1 test\n.\nok\n\n".repeat(2));
  });
});

describe("cost", () => {
  test("a run is made once, unless it is asked for again, and each has its own id", async () => {
    const { repository, tree } = await makeProject({});
    const progress: string[] = [];
    const outputs = await withRuns(
      repository,
      { ...SETTINGS, onProgress: (line) => progress.push(line) },
      (runs) => {
        const id = command("echo $NODCHECK_RUN_ID");
        const inCopy = async (again: boolean) =>
          (await runs.inCopy(tree, [id], { label: "it", again })).commands[0];
        return Promise.all([
          runs.inWorkTree(id),
          runs.inWorkTree(id),
          inCopy(false),
          inCopy(false),
          inCopy(true),
        ]);
      },
    );
    const ids = outputs.map((run) => run?.output);
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 2, 4]);
    expect(progress).toEqual(Array(2).fill("Running it in a scratch copy"));
  });

  test("a result is kept until a lock file changes, but not if a service may have been down", async () => {
    const failing = (body: string) => ({ "a.test.js": `${HEADER} test("a", () => { ${body} });` });
    const { copy, write, commit } = await makeProject({ ...failing("assert.equal(1, 2)"), "yarn.lock": "1" });
    const logOf = async (tree?: string) => (await copy("node --test", { keepResult: true, tree })).logPath;
    const first = await logOf();
    expect(await logOf()).toBe(first);
    write({ "yarn.lock": "2" });
    expect(await logOf()).not.toBe(first);
    const down = commit(failing('throw new Error("no database")'));
    expect(await logOf(down)).not.toBe(await logOf(down));
  });

  test("a version 1 kept result opens", () => {
    const kept = readKeptResult("test/fixtures/formats/kept-result-v1.json");
    expect(kept?.run.commands.flatMap(listed)).toEqual(["a.test.js: adds: passed"]);
  });
});

describe("the end of a run", () => {
  test("worktrees take turns", async () => {
    const { home, repository, git } = await makeProject({});
    git("worktree", "add", "-q", join(home, "other"));
    const line = command("mkdir ../busy && sleep 0.5 && rmdir ../busy");
    const both = [repository, (await openRepository(join(home, "other"))) as Repository];
    const runs = await Promise.all(
      both.map((one) => withRuns(one, SETTINGS, (runs) => runs.inWorkTree(line))),
    );
    expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  });

  test("a command that hangs in a copy is an error of that run", async () => {
    const { copy } = await makeProject({});
    expect(await copy("sleep 600", {}, { timeoutMs: 200 })).toMatchObject({
      exitCode: 124,
      errors: [{ message: expect.stringContaining("timed out") }],
    });
  });

  test("a large copy, which is removed in the background, is gone in the end", async () => {
    const { home, copy } = await makeProject(
      Object.fromEntries(Array.from({ length: 2_001 }, (_, index) => [`src/${index}`, ""])),
    );
    const temporary = join(home, "tmp");
    mkdirSync(temporary);
    vi.stubEnv("TMPDIR", temporary);
    await copy("mkdir -p locked/in && chmod 0 locked");
    await expect.poll(() => readdirSync(temporary), { timeout: 60_000 }).toEqual([]);
  });

  test.for([
    ["go", "go test ./...", 1],
    ["node", "node --test a.test.js", 2],
  ] as const)(
    "copies share a path only where that shares builds safely: %s",
    async ([tool, line, count], { skip }) => {
      if (tool === "go" && lacks(tool)) skip();
      const { repository, tree } = await makeProject({
        "go.mod": "module a\n",
        "a_test.go": 'package a\nimport "testing"\nfunc TestA(t *testing.T) {}\n',
        "a.test.js": 'require("node:test")("a", () => {});',
      });
      const placeOfCopy = () =>
        withRuns(repository, SETTINGS, async (runs) => {
          await runs.inWorkTree(command(line));
          return runs.withCopy(tree, { label: "the test" }, async ({ root }) => root);
        });
      expect(new Set([await placeOfCopy(), await placeOfCopy()]).size).toBe(count);
    },
  );

  test("a temporary folder that can't be written gets a clear message", async () => {
    const { home, copy } = await makeProject({});
    vi.stubEnv("TMPDIR", join(home, "missing"));
    await expect(copy("true")).rejects.toThrow(/scratch copy.*TMPDIR/);
  });

  test("a home folder that can't be written is no obstacle", async () => {
    const { home, root } = await makeProject({});
    vi.stubEnv("XDG_STATE_HOME", join(root, ".gitignore"));
    vi.stubEnv("TMPDIR", home);
    const repository = (await openRepository(root)) as Repository;
    const run = await withRuns(repository, SETTINGS, (runs) => runs.inWorkTree(command("echo ran")));
    expect(run).toMatchObject({ output: "ran\n", logPath: undefined });
  });

  test.for(["SIGINT", "SIGQUIT", "SIGKILL"] as const)(
    "%s stops the command and leaves no copy",
    async (signal) => {
      const { home, root, write } = await makeProject({
        "test.sh": 'grep -q edited a.js || { echo $$ > "$PID_FILE"; exec sleep 600; }',
        "a.js": "",
        "nodcheck.json": JSON.stringify({ run: { tests: "sh test.sh" }, criteria: ["no tests are removed"] }),
      });
      write({ "a.js": "// edited" });
      const [temporary, pidFile] = [join(home, "tmp"), join(home, "pid")];
      mkdirSync(temporary);
      const { child, ended } = newProject().start(["check"], {
        cwd: root,
        env: { TMPDIR: temporary, PID_FILE: pidFile },
      });
      const pid = () => (existsSync(pidFile) ? Number(readFileSync(pidFile, "utf8")) : 0);
      await expect.poll(pid, { timeout: 60_000 }).toBeGreaterThan(0);
      child.kill(signal);
      const { stderr } = await ended;
      if (signal !== "SIGKILL")
        expect([stderr.includes("Interrupted"), readdirSync(temporary)]).toEqual([true, []]);
      await expect
        .poll(() => [isRunning(pid()), readdirSync(temporary)], { timeout: 60_000 })
        .toEqual([false, []]);
    },
  );
});
