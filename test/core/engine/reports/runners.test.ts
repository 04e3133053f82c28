import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fixture, fixtures, judgeTests } from "./support.ts";

const GREEN = fixtures("pass");
const RED = fixtures("fail", "crash", "hidden");
const isLog = (name) => /\.(?:log|tap)$/.test(name);

/** Passed and skipped, where they are not 3 and 1. */
const COUNTS = {
  "cargo/pass.log": [4, 1],
  "cargo/pass-quiet.log": [4, 1],
  "cargo/pass-printing-colour.log": [4, 1],
  "deno/pass-parallel.log": [4, 1],
  "deno/pass-steps.log": [1, 0],
  "go/pass.log": [2, 0],
  "go/pass-cached.log": [2, 0],
  "go/pass-cover.log": [2, 0],
  "go/pass-json.log": [4, 1],
  "go/pass-verbose.log": [4, 1],
  "jest/pass-suites.log": [4, 1],
  "mocha/pass.xml": [2, 0],
  "node/pass-nested.log": [2, 1],
  "node/pass-nested.tap": [1, 1],
  "npm/pass-three-runners.log": [9, 3],
  "unittest/pass-expected-failure.log": [1, 1],
  "vitest/pass.log": [4, 1],
};

function countsOf(name) {
  const [passed, skipped] = COUNTS[name] ?? [3, 1];
  return { passed, failed: 0, skipped };
}

describe("real output", () => {
  test.for(GREEN)("%s passes", async (name) => {
    expect(await judgeTests(fixture(name))).toMatchObject({ met: true, counts: countsOf(name) });
  });

  test.for(fixtures("fail"))("%s names a failing test, but not in what is stored", async (name) => {
    const { code, actual, missing, next } = await judgeTests(fixture(name));
    const [, first] = /^\d+ failed: ([^;]+)/.exec(actual);
    expect(code).toBe("tests_failed");
    expect(next).toContain(first);
    expect(missing).not.toContain(first);
  });

  test.for([
    ...fixtures("crash").map((name) => [name, /^run_(?:crashed|incomplete)$/]),
    ...fixtures("empty").map((name) => [name, /^no_tests$/]),
    ...fixtures("unknown").map((name) => [name, /^unknown_format$/]),
  ])("%s is %s", async ([name, code]) => {
    expect((await judgeTests(fixture(name))).code).toMatch(code);
  });
});

describe("output as it is saved", () => {
  const prefixed = (prefix) => (log) => log.replace(/^/gm, prefix);
  test.for([
    ["CRLF and a BOM", (log) => `\uFEFF${log.replaceAll("\n", "\r\n")}`],
    ["trimmed", (log) => log.trim()],
    ["trailing blanks", (log) => log.replaceAll("\n", " \t\n")],
    ["a progress line", (log) => `installing 10%\rinstalling 99%\r${log}`],
    ["npm's banner", (log) => `\n> project@1.0.0 test\n> run\n\n${log}`],
    ["GitHub's timestamps", prefixed("2026-01-05T10:11:12.1234567Z ")],
    ["gh run view", prefixed("test\tRun tests\t2026-01-05T10:11:12.1234567Z ")],
    ["Turborepo's prefix", prefixed("@acme/web:test: ")],
    ["pnpm's prefix", prefixed("packages/web test: ")],
    ["docker compose's prefix", prefixed("app-1  | ")],
  ])("%s changes nothing", async ([, save]) => {
    for (const name of [...GREEN, ...RED].filter(isLog)) {
      const { code, counts } = await judgeTests(fixture(name));
      expect({ name, ...(await judgeTests(save(fixture(name)))) }).toMatchObject({
        name,
        counts,
        met: !code,
      });
    }
  });
});

describe("several runs in one log", () => {
  test("any two green runs add up", async () => {
    for (const first of GREEN.filter(isLog)) {
      for (const second of GREEN.filter(isLog)) {
        const { code, counts } = await judgeTests(`${fixture(first)}\n${fixture(second)}`);
        const passed = countsOf(first).passed + countsOf(second).passed;
        expect([first, second, code, counts.passed]).toEqual([first, second, undefined, passed]);
      }
    }
  });

  test("tasks whose lines are interleaved are read as if they ran in turn", async () => {
    const sideBySide = (...names) =>
      names
        .flatMap((name, task) =>
          fixture(name)
            .split(/\r*\n|\r/)
            .map((line, index) => ({ index, line: `packages/p${task} test: ${line}` })),
        )
        .sort((one, other) => one.index - other.index)
        .map(({ line }) => line)
        .join("\n");
    for (const name of GREEN.filter(isLog)) {
      const { code, counts } = await judgeTests(sideBySide(name, name));
      expect([name, code, counts.passed]).toEqual([name, undefined, 2 * countsOf(name).passed]);
    }
    for (const red of RED.filter(isLog))
      expect([red, (await judgeTests(sideBySide(red, GREEN.find(isLog)))).met]).toEqual([red, false]);
  });

  test("no green run hides a red one, before it or after", async () => {
    for (const red of RED.filter(isLog)) {
      for (const green of GREEN.filter(isLog)) {
        const before = await judgeTests(`${fixture(green)}\n${fixture(red)}`);
        const after = await judgeTests(`${fixture(red)}\n${fixture(green)}`);
        expect([red, green, before.met, after.met]).toEqual([red, green, false, false]);
      }
    }
  });

  test.for([
    "npm ERR! code ELIFECYCLE",
    "npm ERR! Test failed.  See above for more details.",
    " ELIFECYCLE  Test failed. See above for more details.",
    "make: *** [Makefile:4: test] Error 2",
    "Segmentation fault (core dumped)",
    "Killed",
    "panic: runtime error: index out of range",
    'Traceback (most recent call last):\n  File "a.py", line 1\nOSError',
    "Error: late\n    at Timeout._onTimeout (/home/dev/project/a.js:1:9)",
    "exit code: 1",
    "> shop@1.0.0 test:jest\n> jest\n\nsh: 1: jest: not found",
    "bash: line 1: jest: command not found",
    "zsh: command not found: jest",
    "/bin/sh: 1: ./more.sh: Permission denied",
    "./test.sh: line 4: ./more: No such file or directory",
    "env: ‘node’: No such file or directory",
    "'jest' is not recognized as an internal or external command,",
    "/usr/bin/python3: No module named pytest",
    "No tests found, exiting with code 1",
    "No test files found, exiting with code 1",
    'Error: No test files found: "test"',
    "ERROR: file or directory not found: tests",
    "Could not find '/home/dev/project/test'",
    "  2 failed",
  ])("no run passes with %j after it", async (ending) => {
    for (const name of GREEN.filter(isLog)) {
      expect([name, (await judgeTests(`${fixture(name)}\n${ending}\n`)).met]).toEqual([name, false]);
    }
  });
});

describe("properties", () => {
  // What Go prints for its first packages is all that it would print if there were no others.
  const oneRun = fixtures("fail").filter((name) => !/^(?:go|node\/fail-late)/.test(name));

  test("a failing run does not pass when it is cut at any line", async () => {
    for (const name of oneRun) {
      const lines = fixture(name).split("\n");
      for (let kept = 0; kept < lines.length; kept++) {
        expect([name, kept, (await judgeTests(lines.slice(0, kept).join("\n"))).met]).toEqual([
          name,
          kept,
          false,
        ]);
      }
    }
  });

  test("nor when it is cut at any character", () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...oneRun), fc.nat(), async (name, at) => {
        const log = fixture(name);
        expect((await judgeTests(log.slice(0, at % log.length))).met).toBe(false);
      }),
    ));

  test("a failing run does not pass when it is put between any two lines of a green one", () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...GREEN.filter(isLog)),
        fc.constantFrom(...fixtures("fail").filter(isLog)),
        fc.nat(),
        async (green, red, at) => {
          const lines = fixture(green).split("\n");
          const mixed = lines.toSpliced(at % lines.length, 0, fixture(red)).join("\n");
          expect((await judgeTests(mixed)).met).toBe(false);
        },
      ),
    ));

  test("any lines in any order get a finding, with whole counts", () => {
    const lines = [...new Set([...GREEN, ...RED].flatMap((name) => fixture(name).split("\n")))];
    const log = fc.array(fc.oneof(fc.constantFrom(...lines), fc.string({ unit: "binary" })), {
      maxLength: 40,
    });
    const value = fc.oneof(
      log.map((picked) => picked.join("\n")),
      fc.jsonValue(),
    );
    return fc.assert(
      fc.asyncProperty(value, async (tests) => {
        const { met, counts = {} } = await judgeTests(tests);
        expect(Object.values(counts).every((count) => Number.isInteger(count) && count >= 0)).toBe(true);
        expect(met && !(counts.passed > 0 && counts.failed === 0)).toBe(false);
      }),
    );
  });
});
