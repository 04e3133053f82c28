import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { lint } from "../../../../src/core/engine/lint.ts";
import { plan } from "../../../../src/core/engine/run.ts";
import { checkAll, checkOne, offline } from "../../../support/engine.ts";
import { bytes, GREEN, PASSING, RED, ran, sarif } from "./samples.ts";

const beside = (sentence, more, options) => checkOne(sentence, { ...PASSING, ...more }, options);
const outcomes = (more, options) =>
  Promise.all(
    ["all tests pass", "coverage is at least 80%", "lint passes", "typecheck passes"].map(async (sentence) =>
      (await beside(sentence, more, options)).met
        ? "-"
        : sentence.split(" ").at(sentence.startsWith("all") ? 1 : 0),
    ),
  ).then((stopped) => stopped.filter((job) => job !== "-").join(" "));
const EVERY = "tests coverage lint typecheck";

test.for([
  [{ backend: ran("./run.sh", 1) }, EVERY],
  [{ backend: ran("./gradlew build", 1) }, EVERY],
  [{ lint2: ran("make check", 2) }, EVERY],
  [{ style: ran("npm run lint && ./run.sh", 1) }, EVERY],
  [{ backend: ran("./ci.sh | tee out", 0) }, EVERY],
  [{ backend: { exit_code: null } }, EVERY],
  [{ backend: { cmd: "./run.sh", code: 2 } }, EVERY],
  [{ backend: { status: null, signal: "SIGTERM", stdout: "" } }, EVERY],
  [{ backend: { command: "./run.sh", timed_out: true } }, EVERY],
  [{ backend: { status: 0, signal: null, stdout: "" } }, ""],
  [{ backend: { exit_status: 1 } }, EVERY],
  [{ exit_codes: [0, 1] }, EVERY],
  [{ steps: JSON.stringify([ran("./a", 0), ran("./b", 1)]) }, EVERY],
  [{ steps: `${JSON.stringify(ran("./a", 0))}\n${JSON.stringify(ran("./b", 1))}` }, EVERY],
  [{ backend: { exit_code: 0, output: bytes(gzipSync(RED)) } }, EVERY],
  [{ backend_log: bytes(gzipSync(RED)) }, EVERY],
  [{ failures: ["a"] }, EVERY],
  [{ passed: false }, EVERY],
  [{ error_count: "2" }, EVERY],
  [{ backend: ran("pytest", 1, RED) }, "tests"],
  [{ backend: "FAILURES!\nTests: 4, Assertions: 6, Failures: 1.\n" }, "tests"],
  [{ backend: { ...ran("./a", 0), report: RED } }, "tests"],
  [{ "a.b": GREEN, a: { b: RED } }, "tests"],
  [{ "$.tests": RED }, "tests"],
  [{ "": RED }, "tests"],
  [{ ["k".repeat(2_000)]: RED }, "tests"],
  [{ build: { exit_code: 1, output: "12 tests completed, 2 failed" } }, "tests"],
  [{ backend: "Name Stmts Miss Cover\nTOTAL   100   90   10%\n" }, "coverage"],
  [{ web: ran("npx eslint .", 1) }, "lint"],
  [{ web: sarif("error") }, "lint"],
  [{ web: "✖ 3 problems (3 errors, 0 warnings)\n" }, "lint"],
  [{ lint: ran("npm run lint", 0, "✖ 3 problems (3 errors, 0 warnings)\n") }, "lint"],
  [{ lint_errors: 3 }, "lint"],
  [{ lint_api: ran("./run.sh", 1) }, "lint"],
  [{ web: "a.ts(1,1): error TS2304: Cannot find name 'x'.\n" }, "typecheck"],
  [{ web: ran("npm run build", 1, "BUILD FAILED\n") }, ""],
  [{ web: ran("npm audit", 1) }, ""],
  [{ web: ran("npm run build", 0, "✔ Docs updated (19.33ms)\n") }, ""],
  [{ web: ran("npm run build", 0, "✔ adds (1.2ms)\n✖ rounds (1.2ms)\n") }, "tests"],
  [{ web: ran("./run.sh", 0, "✔ adds (1.2ms)\n") }, "tests"],
  [{ deploy: ran("./run.sh", 1) }, ""],
  [{ log: ran("git log --oneline | head -3", 0), server: ran("node app.js & sleep 1", 0) }, ""],
  [{ version: ran("pytest --version", 0, "pytest 8.3.2\n") }, ""],
  [{ failed: 0, failures: [], max_failures: 3, error_code: 7, failure_rate: 0.01 }, ""],
  [{ import: { rows: 10, failed: 2 }, screenshot: bytes(Buffer.from([0x89, 0x50, 0xff, 0])) }, ""],
  [{ reports: { eslint: sarif("warning"), junit: GREEN } }, ""],
])("%j stops: %s", async ([more, stopped]) => {
  expect(await outcomes(more)).toBe(stopped);
});

test("the item names the key and roles, and stores nothing of the value", async () => {
  const item = await beside("tests pass", { backend: ran("./secret.sh", 1, "s3cr3t") });
  expect(item).toMatchObject({ outcome: "could_not_run", code: "unaccounted_evidence" });
  for (const words of [item.missing, item.next]) expect(words).toMatch(/backend.*roles/);
  expect(item.missing).not.toMatch(/secret|s3cr3t/);
});

test.for([
  "no tests fail",
  "no failing tests",
  "at least 2 tests",
  "unit tests pass",
  "测试全部通过",
  "no lint errors",
  "no type errors",
])("%s accounts for everything too", async (sentence) => {
  expect((await beside(sentence, {})).met).toBe(true);
  expect((await beside(sentence, { backend: ran("./run.sh", 1) })).code).toBe("unaccounted_evidence");
});

test.for([
  "the tests in tests pass",
  "`pytest` passes",
  "`lint` passes",
  "ruff passes",
  { type: "tests_pass", path: "tests" },
])("%j names its own value, and looks at nothing else", async (criterion) =>
  expect((await beside(criterion, { backend: ran("./run.sh", 1), failed: 3 })).met).toBe(true),
);

test("a claim about a suite or a part leaves out what is named for another", async () => {
  const evidence = { unit: GREEN, frontend_tests: GREEN, e2e: ran("./run.sh", 1) };
  expect((await checkAll(["unit tests pass", "frontend tests pass"], evidence)).ok).toBe(true);
});

test("each step of a list is judged for its own job", async () => {
  const steps = [ran("npm run lint", 0), ran("pytest", 0, GREEN)];
  expect((await checkAll(["lint passes", "all tests pass"], { steps })).ok).toBe(true);
  expect((await checkOne("at least 18 tests pass", { junit: [GREEN, GREEN] })).met).toBe(true);
  expect((await checkOne("tests pass", { runs: [GREEN, "timed out"] })).met).toBe(false);
});

describe("roles", () => {
  test.for([
    ["data", ""],
    ["build", ""],
    ["tests", "tests"],
    ["coverage", "coverage"],
    ["lint", "lint"],
    ["typecheck", "typecheck"],
  ])("%s settles whose failure a key is", async ([role, stopped]) => {
    expect(await outcomes({ backend: ran("./run.sh", 1) }, { roles: { backend: role } })).toBe(stopped);
    expect(await outcomes({ ci: { a: [ran("./run.sh", 1)] } }, { roles: { ci: role } })).toBe(stopped);
  });

  test("a key that is given a job must show that it was done", async () => {
    const roles = { backend: "tests" };
    expect((await beside("tests pass", { backend: "timed out" }, { roles })).code).toBe("unknown_format");
    expect((await beside("tests pass", {}, { roles })).code).toBe("unaccounted_evidence");
    expect((await checkOne("lint passes", { x: ran("./x.sh", 0) }, { roles: { x: "lint" } })).met).toBe(true);
  });

  test("data is no report, green or red", async () => {
    expect((await beside("tests pass", { before: RED }, { roles: { before: "data" } })).met).toBe(true);
    expect((await checkOne("tests pass", { old: GREEN }, { roles: { old: "data" } })).met).toBe(false);
  });

  test("lint shows each key's", () => {
    const evidence = {
      ...PASSING,
      backend: ran("./run.sh", 1),
      notes: "x",
      ci: { build: ran("make", 0) },
      old: RED,
    };
    const { roles, ok } = lint(plan({ criteria: ["tests pass"], evidence, roles: { old: "data" } }), {
      lang: "en",
      ...offline,
    });
    expect(ok).toBe(false);
    expect(roles).toEqual({
      ...{ tests: "tests", "lcov.info": "coverage", lint: "lint", types: "typecheck", backend: "unknown" },
      ...{ notes: "data", ci: "data", "ci.build": "build", old: "data" },
    });
  });
});

describe("a value that could not be brought", () => {
  test.for([
    [{ backend: "stale" }, EVERY],
    [{ junit: "absent" }, "tests"],
    [{ coverage: "absent" }, "coverage"],
    [{ tests: "too_long" }, "tests"],
    [{ lint: "too_long" }, ""],
    [{ lint: "stale" }, "lint"],
    [{ types: "stale" }, "typecheck"],
  ])("%j stops: %s", async ([unreadable, stopped]) => {
    expect(await outcomes({}, { unreadable })).toBe(stopped);
  });

  test.for(["stale", "too_long"])("a clean lint report that is %s proves nothing", async (lint) => {
    for (const sentence of ["lint passes", "no warnings"]) {
      const { code } = await checkOne(sentence, { lint: sarif("note") }, { unreadable: { lint } });
      expect(code).toBe("unaccounted_evidence");
    }
  });

  test("may hold what a search of all the evidence did not find", async () => {
    const none = { type: "compare", path: "$..signal", of: "count", op: "eq", value: 0 };
    expect((await checkOne(none, {}, { unreadable: { dump: "stale" } })).outcome).toBe("could_not_run");
    expect((await checkOne(none, PASSING, { unreadable: { lint: "too_long" } })).met).toBe(true);
  });

  test.for([
    ["log does not contain 'FATAL'", "could_not_run"],
    ["no errors", "could_not_run"],
    [{ type: "compare", path: "$.errors[*]", of: "count", op: "eq", value: 0 }, "could_not_run"],
    ["app.output does not contain 'FATAL'", "could_not_run"],
    ["log contains 'started'", "met"],
    ["app exits with 0", "met"],
    ["quiet.exit_code is 0", "met"],
  ])("part of a value leaves %j %s", async ([criterion, outcome]) => {
    const evidence = { log: "started", errors: [], app: ran("./app", 0, "started"), quiet: { exit_code: 0 } };
    const unreadable = Object.fromEntries(Object.keys(evidence).map((key) => [key, "too_long"]));
    expect((await checkOne(criterion, evidence, { unreadable })).outcome).toBe(outcome);
  });

  test("is not shown to be absent, unless it is", async () => {
    const gone = { type: "evidence_present", key: "dump", negate: true };
    for (const key of ["dump", "dump[0]", "$.dump", "$['dump'].signal"]) {
      const { outcome } = await checkOne({ ...gone, key }, {}, { unreadable: { dump: "stale" } });
      expect(outcome, key).toBe("could_not_run");
    }
    expect((await checkAll([gone, "tests pass"], PASSING, { unreadable: { dump: "absent" } })).ok).toBe(true);
  });
});

describe("a failure that another criterion expects", () => {
  const evidence = {
    ...PASSING,
    probe: ran("./app --bad-flag", 2),
    before: ran("pytest -k bug", 1, RED),
    failed: 3,
  };
  const expecting = ["`./app --bad-flag` exits with 2", "`pytest -k bug` fails", "failed is at most 5"];

  test("is accounted for, in any order", async () => {
    expect((await checkAll(["all tests pass", ...expecting, "lint passes"], evidence)).ok).toBe(true);
  });

  test.for([
    "`./app --bad-flag` exits with 3",
    "probe exists",
    { type: "count_min", path: "probe", min: 1 },
    { type: "json_path", path: "probe.exit_code" },
    "probe does not exit with 137",
    { type: "compare", path: "probe.exit_code", op: "lt", value: 128 },
    { type: "compare", path: "probe.exit_code", op: "ne", other: "failed" },
    { type: "json_path", path: "probe.exit_code", equals: 137, negate: true },
  ])("%j expects none", async (other) => {
    const { items } = await checkAll(["all tests pass", other, ...expecting.slice(1)], evidence);
    expect(items[0].code).toBe("unaccounted_evidence");
  });

  test.for([
    [{ probe: evidence.probe }, "probe does not exit with 0", true],
    [{ probe: evidence.probe }, { type: "compare", path: "probe.exit_code", op: "gt", value: 0 }, true],
    [{ failed: 3, known: 3 }, { type: "compare", path: "failed", op: "lte", other: "known" }, true],
    [{ failed: 3 }, { type: "count_min", path: "failed", min: 1 }, true],
    [{ passed: false }, { type: "json_path", path: "passed", equals: false }, true],
    [{ failed: 3 }, { type: "compare", path: "failed", op: "ne", value: 7 }, false],
    [{ failed: 3 }, { type: "compare", path: "failed", op: "gte", value: 0 }, false],
  ])("%j is expected by %j: %s", async ([more, other, isExpected]) => {
    const { items } = await checkAll(["all tests pass", other], { ...PASSING, ...more });
    expect(items.map(({ met }) => met)).toEqual([isExpected, true]);
  });
});

describe("a lint report", () => {
  test.for([
    ["no lint errors", "warning", "met"],
    ["no lint errors", "error", "not_met"],
    ["lint passes", "error", "not_met"],
    ["no warnings", "note", "met"],
    ["no warnings", "warning", "not_met"],
    ["no lint errors or warnings", "note", "met"],
    ["no lint errors or warnings", "warning", "not_met"],
    ["lint reports no warnings", "warning", "not_met"],
    ["no lint findings", "note", "not_met"],
    ["没有警告", "warning", "not_met"],
  ])("%s, with one %s, is %s", async ([sentence, level, outcome]) => {
    expect(await checkOne(sentence, { report: sarif(level) })).toMatchObject({ outcome });
  });

  test("speaks for one run that printed none", async () => {
    const evidence = { report: sarif("note"), ruff: ran("ruff check .", 0) };
    expect((await checkOne("no warnings", evidence)).met).toBe(true);
    expect((await checkOne("no warnings", { ...evidence, web: ran("eslint .", 0) })).met).toBe(false);
    expect((await checkOne("no warnings", { ...evidence, warnings: ["a"] })).met).toBe(false);
  });
});

test("branch coverage is read from the reports that have it", async () => {
  const lcov = "SF:a.ts\nDA:1,1\nBRDA:1,0,0,1\nBRDA:1,0,1,0\nend_of_record\n";
  expect((await checkOne("branch coverage is at least 50%", { lcov })).met).toBe(true);
  expect((await checkOne("branch coverage is at least 51%", { lcov })).outcome).toBe("not_met");
  expect((await checkOne("branch coverage is at least 50%", { lcov, branch_coverage: 9 })).met).toBe(false);
});

test.for(["No production behavior changes", "no breaking changes", "No data loss", "没有行为变更"])(
  "%s asks for no key, but is read if there is one",
  async (sentence) => {
    expect(await checkOne(sentence, PASSING)).toMatchObject({ kind: "unverifiable" });
    expect((await checkOne(sentence, { [sentence.replace(/^(?:no |没有)/i, "")]: [] })).met).toBe(true);
  },
);
