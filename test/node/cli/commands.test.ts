import { existsSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { expectNoVerdict, isRunning, newProject } from "./project.ts";

const REPORT = '<testsuite tests="1"><testcase name="adds"/></testsuite>';
const STUBBORN = "a=trap '' TERM; sleep 600 & echo $! > pid; wait";

test("commands run in the order written, with both streams in the order printed", async () => {
  const { json } = newProject({
    "nodcheck.json": `{
      "criteria": [{"type": "json_path", "path": "1.output", "equals": "a\\nb\\nc\\n"}, "the build succeeds"],
      "run": {"2": "echo a > log", "1": "cat log; echo b >&2; echo c", "build": "kill -SEGV $$"}}`,
  });
  expect((await json(["check"])).items).toMatchObject([
    { met: true },
    { outcome: "not_met", actual: expect.stringContaining("139") },
  ]);
});

test("a check with no base gives its commands a run id too", async () => {
  const { run, read } = newProject();
  await run(["check", "-c", "the build succeeds", "--run", 'build=printf %s "$NODCHECK_RUN_ID" > id']);
  expect(read("id")).toMatch(/^n[\da-f]{12}$/);
});

test("no command is taken from a sentence", async () => {
  const { json, path } = newProject();
  expect(await json(["check", "-c", "`touch ran` succeeds"])).toMatchObject({ status: 1 });
  expect(existsSync(path("ran"))).toBe(false);
});

test.each([
  ["nothing", "true", false],
  ["a change of mode", "chmod 600 junit.xml", false],
  ["an old report moved into place", "mv old.xml junit.xml", false],
  ["the same bytes again", "cat old.xml > junit.xml", true],
])("an output is fresh only if it was written: %s", async (_, command, isFresh) => {
  const { json, read, path } = newProject({ "junit.xml": REPORT, "old.xml": REPORT });
  utimesSync(path("old.xml"), 1e9, 1e9);
  const { items } = await json([
    "check",
    "-c",
    "tests pass",
    "--run",
    `a=${command}`,
    "--output",
    "junit=junit.xml",
  ]);
  expect(items).toMatchObject([isFresh ? { met: true } : { code: "key_missing" }]);
  expect(read("junit.xml")).toBe(REPORT);
});

test("where times have no fraction, a rewrite within the same second still counts", async () => {
  const rewrite =
    'const now = Math.floor(Date.now() / 1000); require("fs").utimesSync("junit.xml", now, now);';
  const { run, path } = newProject({ "junit.xml": REPORT, "rewrite.cjs": rewrite });
  const now = Math.floor(Date.now() / 1000);
  utimesSync(path("junit.xml"), now, now);
  const args = ["check", "-c", "tests pass", "--run", "a=node rewrite.cjs", "--output", "junit=junit.xml"];
  expect((await run(args)).status).toBe(0);
});

test("a hung command is no verdict, and all that it started is stopped", async () => {
  const { run, read } = newProject();
  expectNoVerdict(
    await run(["check", "-c", "there is a", "--run", STUBBORN, "--timeout", "1"]),
    /timed out after 1 s/,
  );
  await expect.poll(() => isRunning(Number(read("pid"))), { timeout: 10_000 }).toBe(false);
});

test("Ctrl-C stops the command and all that it started, and runs no other", async () => {
  const { start, read, path } = newProject();
  const { child, ended } = start(["check", "-c", "there is a", "--run", STUBBORN, "--run", "b=touch ran"]);
  await expect.poll(() => read("pid"), { timeout: 60_000 }).toMatch(/\d\n/);
  child.kill("SIGINT");
  expectNoVerdict(await ended, /Interrupted/);
  await expect.poll(() => isRunning(Number(read("pid"))), { timeout: 10_000 }).toBe(false);
  expect(existsSync(path("ran"))).toBe(false);
});

test("what a command leaves in the background lives until the check ends", async () => {
  const { run, read } = newProject({ "build.sh": "kill -0 $(cat pid)" });
  const commands = ["--run", "server=sleep 600 & echo $! > pid", "--run", "build=sh build.sh"];
  expect((await run(["check", "-c", "the build succeeds", ...commands])).status).toBe(0);
  await expect.poll(() => isRunning(Number(read("pid"))), { timeout: 10_000 }).toBe(false);
});

test("a log that is too long is never judged in part", async () => {
  const flood = "yes compiling | head -c 20000000";
  const silent = { type: "text_contains", path: "build", contains: "warning", negate: true };
  const { json } = newProject({ "c.json": ["the build succeeds", silent], "junit.xml": REPORT });
  const { items } = await json(["check", "c.json", "--run", `build=ls warning; ${flood}`]);
  expect(items).toMatchObject([{ met: true }, { outcome: "could_not_run" }]);
  const hidden = ["--run", `e2e=${flood}; echo; echo '=== 1 failed, 2 passed in 0.1s ==='`];
  const flooded = await json(["check", "-c", "tests pass", ...hidden, "--file", "junit=junit.xml"]);
  expect(flooded).toMatchObject({ status: 1, notes: [expect.stringContaining("over 8 MiB")] });
  const failed = ["--run", `backend=${flood}; exit 1`, "--file", "junit=junit.xml"];
  expect((await json(["check", "-c", "tests pass", ...failed])).items[0].code).toBe("unaccounted_evidence");
});
