import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { locatorFor } from "../../../../src/node/cli/change/coverage/locate.ts";
import { lacks, RUNNER_VARIABLES } from "../../../support/runners.ts";
import { newRepository } from "./project.ts";

const CHANGED = "changed lines have at least 80% coverage";
const KEPT = "coverage does not decrease";
const outcomes = ({ items }) => items.map(({ code }) => code ?? "met");

const fn = (name) => `export function ${name}(n) {\n  n++;\n  return n;\n}\n`;
const testOf = (...names) =>
  `import test from "node:test";\nimport * as cart from "../src/cart.js";\ntest("runs", () => { ${names.map((name) => `cart.${name}(1);`).join(" ")} });\n`;

test("new code counts as covered once a test runs it, and a file that no test loads does not", async () => {
  const reporters =
    "--test-reporter=spec --test-reporter-destination=stdout --test-reporter=lcov --test-reporter-destination=lcov.info";
  const project = newRepository({
    ".gitignore": "lcov.info\n",
    "package.json": { type: "module" },
    "nodcheck.json": {
      criteria: [CHANGED, KEPT],
      run: { tests: `node --test --experimental-test-coverage ${reporters}` },
      outputs: { coverage: "lcov.info" },
    },
    "src/cart.js": fn("add"),
    "test/cart.test.js": testOf("add"),
  });
  project.change({ "src/cart.js": fn("add") + fn("remove") });
  const untested = await project.json(["check"]);
  expect(outcomes(untested)).toEqual(["changed_lines_uncovered", "coverage_decreased"]);
  expect(untested.items[1].missing).toMatch(/ of 8 lines are covered, against 4 of 4 at the base/);
  expect(untested.items[0].findings).toMatchObject([
    { file: "src/cart.js", message: expect.stringMatching(/lines [56]-8/) },
  ]);

  project.change({ "test/cart.test.js": testOf("add", "remove"), "README.md": "A cart.\n" });
  expect(outcomes(await project.json(["check"]))).toEqual(["met", "met"]);

  project.change({ "src/tax.js": `// Not loaded.\n${fn("tax")}` });
  const unloaded = await project.json(["check"]);
  expect(outcomes(unloaded)).toEqual(["changed_lines_uncovered", "coverage_decreased"]);
  expect(unloaded.items[0].actual).toBe("57.14% (4 of 7 changed lines)");
  expect(unloaded.items[1].findings).toMatchObject([{ file: "src/tax.js" }]);

  project.change({
    "src/tax.js": 'import "./test-rates.js";\n',
    "src/test-rates.js": fn("rate"),
    "bin/cart": "#!/usr/bin/env node\nrun();\n",
    "bin/NOTES": "run();\n",
  });
  const { findings } = (await project.json(["check"])).items[0];
  expect(findings.map(({ file }) => file)).toEqual(["bin/cart", "src/tax.js", "src/test-rates.js"]);
}, 120_000);

test.skipIf(lacks("go"))(
  "Go's profile names files by their module",
  async () => {
    const sum = "package sum\n\nfunc Add(n int) int {\n\treturn n + 1\n}\n";
    const project = newRepository({
      ".gitignore": "cover.out\n",
      "nodcheck.json": {
        criteria: [CHANGED],
        run: { tests: "cd api && go test -coverprofile=../cover.out ./..." },
        outputs: { coverage: "cover.out" },
      },
      "api/go.mod": "module example.com/shop\n\ngo 1.19\n",
      "api/sum/sum.go": "package sum\n",
      "api/sum/sum_test.go": 'package sum\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) { Add(1) }\n',
    });
    project.change({ "api/sum/sum.go": sum });
    expect(outcomes(await project.json(["check"], { env: RUNNER_VARIABLES }))).toEqual(["met"]);
  },
  300_000,
);

/** Its one command prints the report that is kept in the repository. */
const printing = (report) =>
  newRepository({
    "nodcheck.json": { criteria: [KEPT], run: { coverage: "cat report.txt" }, trust_isolation: true },
    "report.txt": report,
    "a.js": "a();\n",
    "b.js": "b();\n",
  });
const [A, B] = ["SF:a.js\nDA:1,1\nend_of_record\n", "SF:b.js\nDA:1,0\nDA:2,1\nend_of_record\n"];

test("leaving a file out of the report does not keep coverage up, though deleting it may", async () => {
  const project = printing(A + B);
  project.change({ "report.txt": A });
  expect((await project.json(["check"])).items).toMatchObject([
    { code: "coverage_decreased", findings: [{ file: "b.js" }] },
  ]);
  project.change({ "b.js": null });
  expect(outcomes(await project.json(["check"]))).toEqual(["met"]);
}, 60_000);

test("with no report at the base there is nothing to compare with", async () => {
  const project = printing("");
  project.change({ "report.txt": A });
  expect(outcomes(await project.json(["check"]))).toEqual(["coverage_not_measured"]);
}, 60_000);

test("a report must be there, list lines, and be newer than the change", async () => {
  const project = newRepository({ ".gitignore": "report\n", "a.js": "" });
  const check = async (...args) => (await project.json(["check", "-c", CHANGED, ...args])).items[0].missing;
  project.change({ "a.js": "a();\n", report: { total: { lines: { covered: 1, total: 1 } } } });
  expect(await check()).toBe("There is no coverage report");
  expect(await check("--file", "coverage=report")).toBe("The coverage report does not list lines");
  project.change({ report: "" });
  expect(await check("--file", "coverage=report")).toMatch(/malformed or empty/);
  project.change({ report: A });
  expect(await check("--file", "coverage=report")).toBeUndefined();
  utimesSync(project.path("report"), 1, 1);
  expect(await check("--file", "coverage=report")).toBe("A coverage report is older than the changed code");
}, 60_000);

test.for([
  ["/repo/src/index.js", [""], "src/index.js"],
  ["/repo/dist/src/index.js", [""], undefined],
  ["src/index.js", ["web/coverage", "web", ""], "web/src/index.js"],
  ["src\\index.js", ["/repo/web", ""], "web/src/index.js"],
  ["index.js", [""], undefined],
  ["/app/web/src/index.js", [""], "web/src/index.js"],
  ["/usr/lib/node_modules/a/src/index.js", [""], undefined],
  ["com/shop/Cart.java", [""], "api/src/main/java/com/shop/Cart.java"],
])("%s, from %j, is %s", ([reported, folders, file]) => {
  const files = new Set(["src/index.js", "web/src/index.js", "api/src/main/java/com/shop/Cart.java"]);
  expect(locatorFor("/repo", files, folders)(reported)).toBe(file);
});
