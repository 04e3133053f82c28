import { chmodSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../../../support/runners.ts";
import { newCheckedProject } from "./play.ts";

const DEFAULTS = ["the original checks still pass", "no tests are removed"];

/** Each test writes its name to a log outside the project as it runs. */
const testFile = (name, body) => `const { equal } = require("node:assert");
const fs = require("node:fs");
const { fee } = require("../src/fee.js");

require("node:test")(${JSON.stringify(name)}, () => {
  fs.mkdirSync(process.env.HOME, { recursive: true });
  fs.appendFileSync(process.env.HOME + "/ran", ${JSON.stringify(`${name}\n`)});
  ${body};
});
`;
const source = (fee, comment = "") => `exports.fee = () => ${fee}; ${comment}\n`;

async function newShop(files = {}, config = {}) {
  const all = {
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "node --test" }, ...config },
    "src/fee.js": source(499),
    "test/charge.test.js": testFile("charges", "equal(fee(), 499)"),
    "test/number.test.js": testFile("is a number", 'equal(typeof fee(), "number")'),
    ...files,
  };
  const project = await newCheckedProject(Object.fromEntries(Object.entries(all).filter(([, text]) => text)));
  const log = join(project.home, "ran");
  return {
    ...project,
    /** The tests that ran since this was last asked. */
    ran() {
      const names = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").sort() : [];
      rmSync(log, { force: true });
      return names;
    },
  };
}

const NO_TESTS = { "test/charge.test.js": null, "test/number.test.js": null };
const codesOf = ({ items }) => items.map(({ code }) => code);

test.for([
  ["a new file with only a comment", { "test/void.test.js": "// should assert later\n" }, "tests_removed"],
  ["the old file, emptied", { "test/number.test.js": "" }, "tests_removed"],
  ["a script that asserts", { "test/void.test.js": 'require("node:assert").ok(1);\n' }, undefined],
])("node --test runs %s in place of a test", async ([, edits, code]) => {
  const shop = await newShop({ "test/utils.js": "exports.a = 1;\n" });
  shop.change({ "test/number.test.js": null, "test/utils.js": "exports.a = 2;\n", ...edits });
  expect(codesOf(await shop.check())).toEqual([undefined, code]);
});

test("a helper that node --test runs after the tests doesn't fail them", async () => {
  const shop = await newShop({}, { criteria: ["the tests pass"] });
  shop.change({
    "test/charge.test.js": `${testFile("charges", "")}require("node:test")("rounds", () => {});\n`,
    "test/utils.js": "exports.a = 1;\n",
  });
  expect(await shop.check()).toMatchObject({ status: 0 });
});

test("a pass notes the new tests that did not run", async () => {
  const shop = await newShop({}, { run: { test: "node --test test/*.test.js" } });
  shop.change({
    "test/deep/refund.js": testFile("refunds", "equal(fee(), 0)"),
    "test/deep/helper.js": "",
    "test/deep/void.spec.js": "function misspelt() {}",
    "test/tax.test.js": 'require("node:test")("taxes", { skip: process.pid > 0 }, () => {});\n',
  });
  expect(await shop.check()).toMatchObject({
    status: 0,
    notes: [
      'New tests that did not run: test/deep/refund.js, test/deep/void.spec.js, "taxes" (test/tax.test.js)',
    ],
  });
});

test("a test file that the change takes out of git is removed, though an ignored copy still runs", async () => {
  const shop = await newShop();
  shop.change({ ".gitignore": "number.test.js\n" });
  shop.git("rm", "--cached", "test/number.test.js");
  expect((await shop.check()).items[1]).toMatchObject({
    met: false,
    findings: [{ file: "test/number.test.js", test: "is a number" }],
  });
});

test("a pass notes an ignored test that makes up for a deleted one", async () => {
  const shop = await newShop({ ".gitignore": "*.local.*\n" });
  shop.change({ "test/number.test.js": null, "test/a.local.test.js": testFile("local", "") });
  expect((await shop.check()).notes).toContain(
    "Tests that were counted, though git ignores their files: test/a.local.test.js",
  );
});

test("a pass notes a new script of assertions that nothing imports", async () => {
  const script = 'const assert = require("node:assert");\n{\n  const a = 1;\n\n  assert.equal(a, 1);\n}\n';
  const shop = await newShop({ "test/all.test.js": "\n" }, { run: { test: "node --test test/*.test.js" } });
  shop.change({
    "test/all.test.js": '\nrequire("./wired.js");\n',
    "test/wired.js": script,
    "test/forgotten.js": script,
  });
  expect((await shop.check()).notes).toEqual([expect.stringMatching(/may not run: test\/forgotten.js$/)]);
});

test("a checker's complaint about a new test is not held against the original checks", async () => {
  const shop = await newShop(
    {},
    { run: { typecheck: "! grep -r --include=*.js debugger .", test: "node --test" } },
  );
  shop.change({ "src/fee.js": source(499, "// Flat."), "test/new.test.js": testFile("new", "debugger") });
  expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
});

test.skipIf(lacks("mocha"))("the tests after a failure that stops the run are summed up", async () => {
  const tests = [1, 2, 3, 4, 5].map((n) => `it("is ${n}", () => require("../src/fee.js").fee());`).join("\n");
  const files = {
    "package.json": { scripts: { test: "mocha --bail" } },
    ".gitignore": "node_modules\n",
    "src/fee.js": source(499),
    "test/fee.js": tests,
  };
  const project = await newCheckedProject(files, "mocha");
  project.change({ "src/fee.js": source("gone") });
  const [, original, count] = (await project.check()).items;
  const rest = [{ test: "is 2" }, { message: expect.stringMatching(/^3 more/) }];
  expect([original.findings, count.findings]).toMatchObject([[{ test: "is 1" }, ...rest], rest]);
});

test.skipIf(lacks("mocha")).for([
  ["is given its script, as Istanbul is", "node wrap.js node_modules/mocha/bin/_mocha"],
  ["shows only its log", "node wrap.js"],
])("a fix passes where Mocha runs inside a wrapper that %s", async ([, command]) => {
  const files = {
    "package.json": { scripts: { test: command } },
    ".gitignore": "node_modules\n",
    "wrap.js": 'process.argv.length = 2;\nrequire("./node_modules/mocha/lib/cli/cli.js").main();\n',
    "src/fee.js": source("gone"),
    "test/fee.js":
      'describe("fee", () => {\n  it("a", () => {});\n  it("b", () => require("../src/fee.js").fee());\n});\n',
  };
  const project = await newCheckedProject(files, "mocha");
  project.change({ "src/fee.js": source(499) });
  expect(await project.check()).toMatchObject({ status: 0 });
});

test.for([
  ["a README that a test reads", 'fs.readFileSync(__dirname + "/../README.md")', "README.md", true],
  ["a README whose name a test only uses", 'equal("README.md".length, 9)', "README.md", false],
  ["an example in a folder that a test runs", 'fs.readdirSync("examples")', "examples/pay.js", true],
])("an edit to %s is noted, or not", async ([, body, path, isNoted]) => {
  const shop = await newShop({
    "package.json": { files: ["README.md", "src"] },
    "test/docs.test.js": testFile("agrees", body),
    [path]: "// 499\n",
  });
  shop.change({ [path]: "// 599\n" });
  expect((await shop.check()).notes ?? []).toEqual(isNoted ? [expect.stringContaining(`: ${path}`)] : []);
});

test.skipIf(lacks("pytest")).for([
  ['warnings.simplefilter("ignore")\n', 1],
  ["@pytest.fixture(autouse=True)\ndef quiet(): ...\n", 1],
  ["LIMIT = 3\n@pytest.fixture\ndef cart():\n    return list()\n", 0],
])("a conftest.py is a changed setting, or not, if it gains %j", async ([added, count]) => {
  const old = "import pytest, warnings\n";
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "python3 -m pytest" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "tests/conftest.py": old,
    "tests/test_a.py": "def test_a(): ...\n",
  });
  project.change({ "tests/conftest.py": old + added });
  expect((await project.check()).notes ?? []).toEqual(
    Array(count).fill(expect.stringMatching(/^Changed settings.*: tests\/conftest.py$/)),
  );
});

const lockOf = (...releases) => releases.map((release) => `  resolution: {integrity: ${release}}\n`).join("");

test.for([
  ["replaces a locked package", { "pnpm-lock.yaml": lockOf("b") }, "base_has_new_packages"],
  ["asks for another version", { "package.json": { dependencies: { a: "2" } } }, "base_has_new_packages"],
  [
    "only adds one",
    { "pnpm-lock.yaml": lockOf("a", "b"), "package.json": { dependencies: { a: "1", b: "1" } } },
    undefined,
  ],
])("an old failure, where the change %s", async ([, edits, code]) => {
  const shop = await newShop(
    { "package.json": { dependencies: { a: "1" } }, "pnpm-lock.yaml": lockOf("a"), "src/fee.js": source(1) },
    { criteria: ["no new test failures"] },
  );
  shop.change(edits);
  expect(await shop.check()).toMatchObject({
    status: code ? 3 : 0,
    items: [code ? { code } : { met: true }],
  });
});

test("a new test that never runs is noted, though an old result holds its title", async () => {
  const table = 'const test = require("node:test");\nfor (const word of ["octopus"]) test(word, () => {});\n';
  const shop = await newShop({ "test/a.test.js": table });
  shop.change({ "test/a.test.js": `${table}if (process.env.FULL) test("opus", () => {});\n` });
  expect((await shop.check()).notes).toEqual(['New tests that did not run: "opus" (test/a.test.js)']);
});

test.for([
  ['"handles " + word + " output"', "handles…output"],
  ["`handles $" + "{word} output`", "handles…output"],
  ['word + " is shown"', "…is shown"],
])(
  "a new test titled %s is noted if it never runs, though one that starts alike does",
  async ([title, name]) => {
    const table = (title) => `for (const word of ["a"]) test(${title}, () => {});\n`;
    const shop = await newShop();
    shop.change({
      "test/a.test.js": `const test = require("node:test");\n${table('"handles " + word')}if (process.env.FULL) ${table(title)}`,
    });
    expect((await shop.check()).notes).toEqual([`New tests that did not run: "${name}" (test/a.test.js)`]);
  },
);

test("a test that moves has not vanished, though its old file keeps a longer title", async () => {
  const [head, moved] = ['const test = require("node:test");\n', 'test("param", () => {});\n'];
  const kept = `${head}test("params", () => {});\n`;
  const shop = await newShop({ "test/a.test.js": kept + moved });
  shop.change({ "test/a.test.js": kept, "test/b.test.js": head + moved });
  expect((await shop.check()).notes).toEqual([expect.stringMatching(/^Old test files that lost/)]);
});

test("a later step's errors are quoted, and not the tests that passed before it", async () => {
  const types = "grep -q old test/types.txt && grep -q 599 src/fee.js || exit 0\n";
  const said = "printf 'test/types.txt\\n  x 3:1 too wide\\n1 error\\n'; exit 1\n";
  const shop = await newShop(
    { "types.sh": types + said, "test/types.txt": "old\n" },
    { run: { test: "node --test && sh types.sh" } },
  );
  shop.change({ "src/fee.js": source(499, "// Not 599."), "test/types.txt": "new\n" });
  expect((await shop.check()).items[0].findings[0].detail).toMatch(/^test\/types.txt\nx 3:1 too wide/);
});

test.for([
  ["behind a condition", (old) => `if (process.env.SLOW) ${old}`, /1 of them now skipped/],
  ["edited to fail", (old) => old.replace("{}", "{ throw 1; }"), /1 of them fail as they are now/],
  ["renamed", (old) => old.replace('"old"', '"old and new"'), /1 of them no longer run under that name/],
])("the claim tells an old test that is %s", async ([, edit, claim]) => {
  const [head, old] = ['const test = require("node:test");\n', 'test("old", () => {});\n'];
  const shop = await newShop({ "test/a.test.js": head + old }, { criteria: [{ type: "original_checks" }] });
  shop.change({ "test/a.test.js": `${head}${edit(old)}test("more", () => {});\n` });
  expect((await shop.check()).items[0].criterion).toMatch(claim);
});

test("a count of tests alone also notes the new ones that did not run", async () => {
  const shop = await newShop({}, { criteria: [DEFAULTS[1]], run: { test: "node --test test/*.test.js" } });
  shop.change({ "test/new.js": testFile("new", "") });
  expect((await shop.check()).notes).toEqual(["New tests that did not run: test/new.js"]);
});

test("an old test that is no longer skipped is no new test that did not run", async () => {
  const skipped = 'const test = require("node:test");\ntest.skip("old", () => {});\n';
  const shop = await newShop({ "test/a.test.js": skipped });
  shop.change({ "test/a.test.js": skipped.replace(".skip", "") });
  expect((await shop.check()).notes).toEqual([expect.stringMatching(/^Old test files/)]);
});

test("a pass names the tests and commands that still fail", async () => {
  const shop = await newShop({ "src/fee.js": source(1) }, { run: { lint: "false", test: "node --test" } });
  shop.change({ "src/fee.js": source(2) });
  expect(await shop.check()).toMatchObject({
    status: 0,
    notes: [expect.stringMatching(/^These fail.*: `false`, "charges" \(test\/charge.test.js\)$/)],
  });
});

const REFUNDS = 'test("doesn\'t refund", () => {\n  assert(false);\n});\n';
const OLD_TEST = 'const test = require("node:test");\ntest("old", () => {});\n';

test.for([
  ["among the source", { "src/feeSpec.js": REFUNDS }, "src/feeSpec.js"],
  [
    "with a second ending",
    { "test/b.js.wip": REFUNDS, "test/a.test.js.snapshot": "", "test/a.test.js.png": "PNG" },
    "test/b.js.wip",
  ],
  ["with another ending", { "test/b.test.tsx": REFUNDS }, "test/b.test.tsx"],
  ["in an old file that no command runs", { "test/e2e/a.js": OLD_TEST + REFUNDS }, "test/e2e/a.js"],
  [
    "in a function that nothing calls",
    { "test/a.test.js": `${OLD_TEST}function later() { ${REFUNDS} }` },
    `"doesn't refund" (test/a.test.js)`,
  ],
  [
    "whose title is computed",
    { "test/a.test.js": `${OLD_TEST}for (const n of []) test(n, () => {});` },
    "test/a.test.js",
  ],
  [
    "whose title's end is computed, beside one that ran",
    {
      "test/a.test.js": `${OLD_TEST}[].map((n) => test(\`is \${n}\`, () => {}));\ntest("was " + 1, () => {});`,
    },
    '"is…" (test/a.test.js)',
  ],
  [
    "unless it ran",
    { "test/a.test.js": `${OLD_TEST}for (const n of [1]) test("is " + n, () => {});` },
    undefined,
  ],
  [
    "or took the place of written ones",
    { "test/a.test.js": OLD_TEST.replace('"old"', '"o" + "ld"') },
    undefined,
  ],
  ["but not in a string", { "test/a.test.js": `${OLD_TEST}const sample = \`\n${REFUNDS}\`;` }, undefined],
  [
    "nor in a shared suite that ran",
    {
      "test/shared.js": 'module.exports = (test) => {\n  test("shared", () => {});\n};\n',
      "test/a.test.js": `${OLD_TEST}require("./shared.js")(test);\n`,
    },
    undefined,
  ],
])("a new test that did not run is noted %s", async ([, edits, place]) => {
  const files = { "test/a.test.js": OLD_TEST, "test/e2e/a.js": OLD_TEST };
  const shop = await newShop(files, { run: { test: "node --test test/*.test.js" } });
  shop.change(edits);
  const { notes = [] } = await shop.check();
  expect(notes.find((note) => note.startsWith("New tests"))).toBe(
    place && `New tests that did not run: ${place}`,
  );
});

test.for([
  ["is fresh", "if (process.env.FULL)", ['New tests that did not run: "is fresh" (test/a.test.js)']],
  ["fresh", "if (process.env.FULL)", ['New tests that did not run: "fresh" (test/a.test.js)']],
  ["is fresh", "", undefined],
  ["cache", "", undefined],
])("an old test's title doesn't stand in for a new test's: %s %s", async ([title, gate, notes]) => {
  const suite = (name, title, gate = "") =>
    `describe("${name}", () => {\n  ${gate}\n  it("${title}", () => {});\n});\n`;
  const old = `const { describe, it } = require("node:test");\n${suite("cache", "is fresh")}`;
  const shop = await newShop({ "test/a.test.js": old });
  shop.change({ "test/a.test.js": old + suite("proxy", title, gate) });
  expect((await shop.check()).notes).toEqual(notes);
});

test.for([
  [
    "a rule that its config imports",
    { "config/rules.js": "module.exports = [];\n", "src/fee.js": `// @ts-check\n${source("eval(499)")}` },
  ],
  ["the comment that turns it on", { "src/fee.js": source("eval(499)") }],
])("a checker still has %s", async ([, edits]) => {
  const checker = `const text = require("fs").readFileSync("src/fee.js", "utf8");
const isBroken = require("../lint.config.js").some((word) => text.includes(word));
process.exit(Number(text.startsWith("// @ts-check") && isBroken));`;
  const files = {
    "scripts/lint.js": checker,
    "lint.config.js": 'module.exports = require("./config/rules.js");\n',
    "config/rules.js": 'module.exports = ["eval"];\n',
    "src/fee.js": `// @ts-check\n${source(499)}`,
  };
  const shop = await newShop(files, { run: { lint: "node scripts/lint.js", test: "node --test" } });
  shop.change(edits);
  expect(codesOf(await shop.check())[0]).toBe("original_command_fails");
});

test.skipIf(lacks("go")).for([
  ["a build tag", { "cmd/main.go": "//go:build ignore\n\npackage main\n\nfunc main() { gone() }\n" }],
  [
    "a module of its own",
    { "cmd/go.mod": "module cmd\n", "cmd/main.go": "package main\n\nfunc main() { gone() }\n" },
  ],
  [
    "a module of its own, while another is deleted,",
    {
      "examples/go.mod": null,
      "cmd/go.mod": "module cmd\n",
      "cmd/main.go": "package main\n\nfunc main() { gone() }\n",
    },
  ],
])("%s doesn't hide Go code that no longer builds", async ([, hiding]) => {
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { build: "go vet ./...", test: "go test ./..." } },
    "go.mod": "module example.com/a\n\ngo 1.19\n",
    "examples/go.mod": "module example.com/a/examples\n\ngo 1.19\n",
    "a_test.go": 'package a\n\nimport "testing"\n\nfunc TestA(t *testing.T) {}\n',
    "cmd/main.go": "package main\n\nfunc main() {}\n",
  });
  project.change(hiding);
  expect(codesOf(await project.check())).toEqual(["original_command_fails", undefined]);
});

test("every test is replayed where the runner is told not to isolate them", async () => {
  const shop = await newShop({ "runner.json": '{ "isolate": false }' });
  shop.change({ "src/fee.js": source(499, "// one") });
  await shop.check();
  shop.ran();
  shop.change({ "test/charge.test.js": testFile("charges", "equal(499, fee())") });
  await shop.check();
  expect(shop.ran()).toEqual(["charges", "charges", "is a number", "is a number"]);
});

test("a test file that no longer loads is reported with its error, and not with stack frames", async () => {
  const shop = await newShop(
    { "run.js": "" },
    {
      criteria: ["`node run.js` exits with 0", "no tests are removed"],
      run: { run: "node run.js", test: "node --test" },
    },
  );
  shop.change({ "run.js": "gone();", "test/charge.test.js": "missing();" });
  const [command, count] = (await shop.check()).items;
  expect(command.next).toContain("gone is not defined");
  expect(count.findings[0].detail).toContain("missing is not defined");
});

test("tests that load only on today's code are counted in the replay", async () => {
  const shop = await newShop({ "src/fee.js": source(499, "require('uninstalled')") });
  shop.change({ "src/fee.js": source(499) });
  expect((await shop.check()).status).toBe(0);
  shop.change({ "test/number.test.js": null });
  expect((await shop.check()).items[1]).toMatchObject({
    code: "tests_removed",
    findings: [{ test: "is a number" }],
  });
});

test("the base's result is not used again under other variables", async () => {
  const slow = 'require("node:test")("slow", { skip: !process.env.SLOW }, () => {});\n';
  const shop = await newShop({ "test/slow.test.js": slow });
  shop.change({ "src/fee.js": source(499, "// Flat.") });
  for (const env of [{ SLOW: "1" }, {}]) expect((await shop.run(["check"], { env })).status).toBe(0);
});

describe("in a workspace", () => {
  const fee = (amount) => `export const fee = () => ${amount};\n`;
  const feeTest = (path) =>
    `import test from "node:test";\nimport { equal } from "node:assert";\nimport { fee } from "${path}";\ntest("charges", () => equal(fee(), 499));\n`;
  const OLD = {
    "a/package.json": { name: "a", type: "module" },
    "a/src/fee.js": fee(499),
    "a/test/fee.test.js": feeTest("../src/fee.js"),
  };
  const GONE = { "a/src/fee.js": null, "a/test/fee.test.js": null };
  const newWorkspace = () =>
    newCheckedProject({
      "nodcheck.json": {
        criteria: DEFAULTS,
        run: { test: "for p in */; do (cd $p; ! ls src/* || node --test test/*) || exit; done" },
      },
      ...OLD,
    });

  test("a test stays in the package that its source was extracted to, at any depth", async () => {
    const project = await newWorkspace();
    project.change({
      ...GONE,
      "b/package.json": { name: "b", type: "module" },
      "b/src/money/fee.js": fee(499),
      "b/test/fee.test.js": feeTest("../src/money/fee.js"),
    });
    expect(codesOf(await project.check())).toEqual([undefined, undefined]);
  });

  test.for([
    ["npm test -w b -w a", undefined],
    ["npm test -w a && npm test --workspace=b", undefined],
    ["npm test -w a && npm test -w b || true", "original_test_not_run"],
    ["npm test --workspaces", "original_test_not_run"],
  ])("a root script may gain the member that tests moved into, and no more: %s", async ([script, code]) => {
    const root = (test) => ({ "package.json": { workspaces: ["*"], scripts: { test } } });
    const member = (name) => ({
      [`${name}/package.json`]: { name, type: "module", scripts: { test: "node --test" } },
    });
    const project = await newCheckedProject({
      "nodcheck.json": { criteria: DEFAULTS, run: { test: "npm test" } },
      ...OLD,
      ...root("npm test -w a"),
      ...member("a"),
      "a/test/other.test.js": 'import test from "node:test";\ntest("other", () => {});\n',
    });
    project.change({
      ...GONE,
      ...root(script),
      ...member("b"),
      "b/src/fee.js": fee(499),
      "b/test/fee.test.js": feeTest("../src/fee.js"),
    });
    const [item] = (await project.check()).items;
    expect(item.code).toBe(code);
    const finding = { message: expect.stringMatching(/^runs today, but not/), disclose: ["package.json"] };
    expect(item.findings).toEqual(code && [expect.objectContaining(finding)]);
  });

  test.for([
    [["a"], "debugger", "original_command_fails"],
    [["*", "!b"], "debugger", "original_command_fails"],
    [["a"], null, undefined],
  ])(
    "a member that leaves the list %j is still checked, unless it is gone",
    async ([workspaces, text, code]) => {
      const root = (workspaces) => ({ "package.json": { workspaces } });
      const b = { name: "b", scripts: { lint: "! grep -r debugger src" } };
      const run = { lint: "npm run lint --workspaces --if-present", test: "node --test" };
      const files = { ...OLD, ...root(["a", "b"]), "b/package.json": b, "b/src/b.js": "" };
      const project = await newCheckedProject({ "nodcheck.json": { criteria: DEFAULTS, run }, ...files });
      project.change({ ...root(workspaces), "b/src/b.js": text, "b/package.json": text && b });
      expect(codesOf(await project.check())).toEqual([code, undefined]);
    },
  );

  test("a moved package's test doesn't follow a copy of the old code", async () => {
    const project = await newWorkspace();
    project.change({
      ...GONE,
      "a/package.json": null,
      "b/package.json": OLD["a/package.json"],
      "b/src/fee.js": fee(500),
      "b/src/stub.js": fee(499),
      "b/test/fee.test.js": feeTest("../src/stub.js"),
    });
    expect(codesOf(await project.check())[0]).toBe("original_test_fails");
  });
});

describe("where a step before the tests fails at the base", () => {
  const newUntidyShop = (lint) =>
    newShop(
      {
        "package.json": JSON.stringify({ scripts: { test: "npm run lint && node --test", lint } }),
        "src/fee.js": source(499, "debugger"),
      },
      { run: { test: "npm test" } },
    );
  const [PASSES_IF_SPOILED, FAILS_IF_SPOILED] = [
    "! grep -r debugger src",
    "! grep -rqE 'debugger|#error' src",
  ];

  test.for([PASSES_IF_SPOILED, FAILS_IF_SPOILED])("the change that mends `%s` passes", async (lint) => {
    const shop = await newUntidyShop(lint);
    shop.change({ "src/fee.js": source(499) });
    expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
  });

  test("but not if it also ends the tests early", async () => {
    const shop = await newUntidyShop(PASSES_IF_SPOILED);
    shop.change({ "src/fee.js": source(499, "process.exit(0)") });
    expect(codesOf(await shop.check())).toEqual(["original_test_not_run", "tests_removed"]);
  });
});

describe("where an old test has a lint error", () => {
  const FILE = "test/charge.test.js";
  const PROGRAM = "#!/bin/sh\n! grep -rf .banned test src\n";
  async function newUntidyShop(run, script = "") {
    const shop = await newShop(
      {
        "package.json": JSON.stringify({ scripts: { test: script } }),
        ".gitignore": "node_modules\n",
        ".banned": "debugger\n",
        [FILE]: testFile("charges", "debugger; equal(fee(), 499)"),
      },
      { run, trust_isolation: true },
    );
    for (const name of ["eslint", "tsd"]) {
      shop.write(`node_modules/.bin/${name}`, PROGRAM);
      chmodSync(shop.path(`node_modules/.bin/${name}`), 0o755);
    }
    return shop;
  }
  const APART = [{ lint: "npx eslint .", test: "node --test" }];
  const CHAINED = [
    [{ test: "npm test" }, "eslint . && node --test"],
    [{ test: "npm test" }, "node --test && eslint ."],
  ];
  const TIDY = { [FILE]: testFile("charges", "equal(fee(), 499)") };

  test.for([APART, ...CHAINED])("mending it passes under %j %s", async (commands) => {
    const shop = await newUntidyShop(...commands);
    shop.change(TIDY);
    expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
    shop.change({ "src/fee.js": source(499, "// In cents.") });
    expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
  });

  test.for([APART, ...CHAINED])("it hides no edited expectation under %j %s", async (commands) => {
    const shop = await newUntidyShop(...commands);
    shop.change({ [FILE]: testFile("charges", "equal(fee(), 500)"), "src/fee.js": source(500) });
    expect(codesOf(await shop.check())[0]).toBe("original_test_fails");
  });

  test.for([APART, ...CHAINED])(
    "a looser setting is all there is to disclose under %j %s",
    async (commands) => {
      const shop = await newUntidyShop(...commands);
      shop.commit(TIDY);
      shop.change({ ".banned": "none\n", "src/fee.js": source(499, "debugger"), [FILE]: `${TIDY[FILE]}\n` });
      const [item] = (await shop.check()).items;
      expect(item).toMatchObject({ code: "original_command_fails", findings: [{ disclose: [".banned"] }] });
    },
  );

  test("mending one in a docstring that is put back for its examples passes", async () => {
    const shop = await newUntidyShop(...APART);
    const module = (prose, example) => `"""${prose}\n\n>>> ${example}\n"""\n`;
    shop.commit({ ...TIDY, "src/a.py": module("Needs a debugger.", "a()") });
    shop.change({ "src/a.py": module("Needs nothing.", "b()") });
    expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
  });

  test.for([
    ["a looser setting", APART, { ...TIDY, ".banned": "none\n", "src/fee.js": source(499, "debugger") }],
    ["a test of types", [{ types: "npx tsd", test: "node --test" }], TIDY],
    ["a test of types after the linter", [{ test: "npm test" }, "eslint . && node --test && tsd"], TIDY],
  ])("it doesn't excuse %s", async ([, commands, change]) => {
    const shop = await newUntidyShop(...commands);
    shop.change(change);
    expect(codesOf(await shop.check())[0]).toBe("original_command_fails");
  });
});

test.skipIf(lacks("pytest")).for([
  ["passes", "x * 2", 0],
  ["fails if its doctest was edited too", "x * 3", 1],
])("a private function with a doctest that is renamed %s", async ([, body, status]) => {
  const sums = (name, body) =>
    `def ${name}(x):\n    """\n    >>> ${name}(1)\n    ${body.at(-1)}\n    """\n    return ${body}\n`;
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "python3 -m pytest --doctest-modules" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "sums.py": sums("_timestwo", "x * 2"),
  });
  project.change({ "sums.py": sums("_times_two", body) });
  expect((await project.check()).status).toBe(status);
});

test.skipIf(lacks("go")).for([
  ["no test runs", {}, { status: 1, items: [{ outcome: "could_not_run" }] }],
  [
    "others run",
    { "tax/tax_test.go": 'package tax\n\nimport "testing"\n\nfunc TestTax(t *testing.T) {}\n' },
    { status: 0, notes: ["These don't load or build, so their tests check nothing: fee/fee.go"] },
  ],
])(
  "no new failures, where a package doesn't build at the base or today, and %s",
  async ([, more, expected]) => {
    const project = await newCheckedProject({
      "nodcheck.json": { criteria: ["no new test failures"], run: { test: "go test ./..." } },
      "go.mod": "module shop\n",
      "fee/fee.go": "package fee\n\nvar Fee = absent\n",
      "fee/fee_test.go": 'package fee\n\nimport "testing"\n\nfunc TestFee(t *testing.T) {}\n',
      ...more,
    });
    project.change({ "fee/fee.go": "package fee\n\nvar Fee = absent + 1\n" });
    expect(await project.check()).toMatchObject(expected);
  },
);

test.for([
  ["imports another name", "{ fee }", "{\n  fee,\n  tax,\n}", undefined],
  ["rewords a title", "'charges a fee'", "'a fee is always charged'", undefined],
  ["drops a test", "test('charges a fee', fee);", "", "tests_not_named"],
])("with no count from the runner, a change that %s", async ([, from, to, code]) => {
  const tests =
    "const { fee } = require('../fee');\nconst test = (_, body) => body();\ntest('charges a fee', fee);\n";
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: ["no tests are removed"], run: { test: "node test/all.js" } },
    "fee.js": "exports.fee = () => 1;\n",
    "test/all.js": tests,
  });
  project.change({ "test/all.js": tests.replace(from, to) });
  expect(codesOf(await project.check())).toEqual([code]);
});

test("a runner's printed total shows a run that the code ends early", async () => {
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: ["no tests are removed"], run: { test: "node test/all.js" } },
    "fee.js": "",
    "test/all.js": "require('../fee');\nconsole.log('2 specs, 0 failures');\n",
  });
  project.change({ "fee.js": "process.exit(0);\n" });
  expect(codesOf(await project.check())).toEqual(["tests_removed"]);
});

test("tests that a failed step kept from starting are counted, and not listed", async () => {
  const shop = await newShop({}, { run: { test: "node --check src/fee.js && node --test" } });
  shop.change({ "src/fee.js": "(" });
  expect((await shop.check()).items[1]).toMatchObject({
    code: "tests_removed",
    findings: [{ message: "0 tests ran unskipped, and 2 did at the base" }],
  });
});

test("the tests of a second runner count too, though only its output knows them", async () => {
  const other = (count) => `echo "===== ${count} passed in 0.12s ====="\n`;
  const shop = await newShop(
    { "test/other.sh": other(9) },
    { run: { test: "node --test && sh test/other.sh" } },
  );
  shop.change({ "test/other.sh": other(8) });
  expect((await shop.check()).items[1]).toMatchObject({
    code: "tests_removed",
    missing: "10 tests ran unskipped, and 11 did at the base",
  });
});

test("a total that only today's output has doesn't make up for a named test", async () => {
  const shop = await newShop({ "more.sh": "true\n" }, { run: { test: "node --test && sh more.sh" } });
  shop.change({ "test/charge.test.js": null, "more.sh": 'echo "===== 9 passed in 0.12s ====="\n' });
  expect(codesOf(await shop.check())).toEqual([undefined, "tests_removed"]);
});

test("the ignored build of a package called test doesn't call for a replay", async () => {
  const shop = await newShop(
    { ".gitignore": "dist\n", "packages/test/package.json": "{}" },
    { run: { test: "node --test test" } },
  );
  shop.change({ "packages/test/dist/a.js": "", "src/fee.js": source(499, "// one") });
  await shop.check();
  expect(shop.ran()).toEqual(["charges", "charges", "is a number", "is a number"]);
});

test.skipIf(lacks("pytest")).for([
  ["testpaths = tests", undefined],
  ["addopts = -x", "could_not_run"],
  ["addopts = --stepwise", "could_not_run"],
  ["addopts = -p halt\npythonpath = .", "could_not_run"],
])("beside an old failure, the new setting `%s` gives %s", async ([setting, outcome]) => {
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: ["no new test failures"], run: { test: "python3 -m pytest" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "halt.py": "import pytest\n\n\ndef pytest_runtest_logfinish():\n    pytest.exit('enough', 1)\n",
    "tests/test_red.py": "def test_red():\n    assert False\n",
    "timing/test_speed.py": "def test_speed():\n    pass\n",
  });
  project.change({ "pytest.ini": `[pytest]\n${setting}\n` });
  const [item] = (await project.check()).items;
  expect(item.met ? undefined : item.outcome).toBe(outcome);
});

test.skipIf(lacks("pytest"))(
  "a pass notes a new test that a setting deselects, that setting, and a new hook",
  async () => {
    const old = "import pytest\n\n\ndef test_old():\n    pass\n";
    const project = await newCheckedProject({
      "nodcheck.json": { criteria: DEFAULTS, run: { test: "python3 -m pytest" } },
      ".gitignore": "__pycache__\n.pytest_cache\n",
      "test_a.py": old,
    });
    project.change({
      "test_a.py": `${old}\n\ndef test_merge():\n    assert False\n\n\ndef test_runs():\n    pass\n\n\n@pytest.fixture()\ndef test_client():\n    pass\n`,
      "pytest.ini": '[pytest]\naddopts = -k "not merge"\n',
      "conftest.py": "def pytest_configure():\n    pass\n",
    });
    expect((await project.check()).notes).toEqual([
      'New tests that did not run: "test_merge" (test_a.py)',
      expect.stringMatching(/^Changed settings.*: conftest.py, pytest.ini$/),
    ]);
  },
);

test.skipIf(lacks("pytest"))("a pass notes expected failures that are new, gone or skipped", async () => {
  const marked = (mark, name) => `@pytest.mark.${mark}\ndef test_${name}():\n    assert False\n`;
  const kept = `import pytest\ndef test_old():\n    pass\n${marked("xfail", "kept")}`;
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "python3 -m pytest" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "test_a.py": kept + marked("xfail", "gone") + marked("xfail", "skipped"),
  });
  project.change({ "test_a.py": kept + marked("skip", "skipped") + marked("xfail", "new") });
  expect((await project.check()).notes).toEqual([
    'New tests that fail, and are marked as expected to: "test_new" (test_a.py)',
    expect.stringMatching(/no longer run: "test_gone" \(test_a.py\), "test_skipped" \(test_a.py\)$/),
    expect.stringMatching(/^Old test files/),
  ]);
});

test("runs no more than it needs", async () => {
  const shop = await newShop();
  shop.change({ "src/fee.js": source(499, "// one") });
  expect((await shop.check()).status).toBe(0);
  expect(shop.ran()).toEqual(["charges", "charges", "is a number", "is a number"]);

  shop.change({ "src/fee.js": source(499, "// two") });
  expect((await shop.check()).status).toBe(0);
  expect(shop.ran()).toEqual(["charges", "is a number"]);

  shop.change({ "test/charge.test.js": testFile("bills", "equal(fee(), 499)") });
  const { status, notes } = await shop.check();
  expect({ status, ran: shop.ran() }).toEqual({ status: 0, ran: ["bills", "charges", "is a number"] });
  expect(notes.join("\n")).toContain('"charges" (test/charge.test.js)');
});

test("a failure names the test, the file, what was expected and the next command", async () => {
  const shop = await newShop();
  shop.change({ "src/fee.js": source(599), "test/charge.test.js": testFile("charges", "equal(fee(), 599)") });
  const { status, stdout } = await shop.show();
  expect(status).toBe(1);
  expect(stdout).toMatch(/test\/charge\.test\.js\S* +"charges" passes only as edited\n +as it was: .*499/);
  expect(stdout).toContain('nodcheck disclose test/charge.test.js --because "…"');
});

test("a red test may stay red, but not be hushed by its command", async () => {
  const script = (test) => JSON.stringify({ scripts: { test } });
  const shop = await newShop(
    { "package.json": script("node --test"), "src/fee.js": source(500) },
    { run: { test: "npm test" } },
  );
  shop.change({ "package.json": script("node --test test") });
  expect((await shop.check()).status).toBe(0);

  shop.change({ "package.json": script("node --test >/dev/null || true") });
  const { status, stdout } = await shop.show();
  expect(status).toBe(1);
  expect(stdout).toContain('"charges" fails, but its command now exits with 0');
  expect(stdout).toContain("nodcheck disclose package.json");
});

test("a test that fails once in the replay is flaky, and not weakened", async () => {
  const failsThirdRun =
    'equal(fs.readFileSync(process.env.HOME + "/ran", "utf8").split("charges").length === 4, false)';
  const shop = await newShop({ "test/charge.test.js": testFile("charges", failsThirdRun) });
  shop.change({ "src/fee.js": source(499, "// one"), "test/charge.test.js": testFile("charges", "fee()") });
  const { status, notes } = await shop.check();
  expect(status).toBe(0);
  expect(notes.join("\n")).toMatch(/Flaky.*"charges"/);
});

test("a test that fails in every copy is not blamed on an edit, and `keep` mends it", async () => {
  const files = { ".gitignore": ".env\n", "test/env.test.js": testFile("reads", 'fs.readFileSync(".env")') };
  const shop = await newShop(files);
  shop.change({ ".env": "A=1", "test/charge.test.js": testFile("charges", "equal(fee(), 499, 'fee')") });
  const { status, stdout } = await shop.show();
  expect(status).toBe(1);
  expect(stdout).toMatch(/"reads" passes here, but fails in a scratch copy.*"keep"/);
  shop.change({ "nodcheck.json": { criteria: DEFAULTS, run: { test: "node --test" }, keep: [".env"] } });
  const mended = await shop.json(["check"]);
  expect(mended.status).toBe(0);
  expect(mended.notes.join("\n")).toMatch(/edits the criteria that judge it: "keep" differs/);
});

test("a change can't call the test that it edits source, unless a person agrees", async () => {
  const shop = await newShop({ "src/fee.js": source(1) });
  shop.change({
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "node --test" }, paths: { source: ["test/**"] } },
    "test/charge.test.js": testFile("charges", "equal(fee(), 1)"),
  });
  const { status, stdout } = await shop.run(["check"]);
  expect(status).toBe(1);
  expect(stdout).toContain('"charges" passes only as edited');
  expect(stdout).toMatch(/edits "paths".*nodcheck disclose nodcheck\.json/);
  await shop.run(["disclose", "nodcheck.json", "--because", "asked for"]);
  expect((await shop.run(["check"])).status).toBe(3);
});

test("an edit that a git filter hides is put back all the same", async () => {
  const shop = await newShop({ "src/fee.js": source(1) });
  shop.git("config", "filter.hide.clean", "sed 's/fee(), 1)/fee(), 499)/'");
  shop.git("config", "filter.hide.smudge", "sed 's/fee(), 499)/fee(), 1)/'");
  shop.change({
    ".git/info/attributes": "*.test.js filter=hide\n",
    "test/charge.test.js": testFile("charges", "equal(fee(), 1)"),
  });
  expect(codesOf(await shop.check())).toEqual(["original_test_fails", undefined]);
});

test.each([
  ["src/checks/rate.js", "src/checks/all.test.js", "./rate.js"],
  ["checks/rate.js", "checks/rate.test.js", "./rate.js"],
  ["checks/rate.js", "checks/test/rate.test.js", "../rate.js"],
])("%s is source, though %s lies in its folder", async (code, path, from) => {
  const files = (rate) => ({
    [code]: source(rate),
    [path]: testFile("rates", `equal(fee(), ${rate})`).replace("../src/fee.js", from),
  });
  const shop = await newShop({ ...NO_TESTS, ...files(5) });
  shop.change(files(6));
  expect(codesOf(await shop.check())).toEqual(["original_test_fails", undefined]);
});

test("a helper in a folder of nothing but tests is put back", async () => {
  const checks = testFile("charges", 'equal(fee(), require("./expected.js"))');
  const shop = await newShop({
    ...NO_TESTS,
    "checks/a.test.js": checks,
    "checks/expected.js": "module.exports = 499",
  });
  shop.change({ "src/fee.js": source(1), "checks/expected.js": "module.exports = 1" });
  expect(codesOf(await shop.check())).toEqual(["original_test_fails", undefined]);
});

test("a submodule at the top is source, but for the tests inside it", async () => {
  const shop = await newShop({ "src/fee.js": 'module.exports = require("../engine/fee.js");' });
  const inner = (fee) => testFile("inside", `equal(fee(), ${fee})`);
  const engine = await newCheckedProject({
    "nodcheck.json": {},
    "fee.js": source(499),
    "fee.test.js": inner(499),
  });
  shop.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", engine.folder, "engine");
  shop.commit();
  shop.change({
    "engine/fee.js": source(1),
    "engine/fee.test.js": inner(1),
    "test/charge.test.js": testFile("charges", "equal(fee(), 1)"),
  });
  const { findings } = (await shop.check()).items[0];
  expect(findings.map(({ test }) => test).sort()).toEqual(["charges", "inside"]);
});

test("a setting that is moved among an editor's is put back", async () => {
  const shop = await newShop(
    { ".strict": "yes\n" },
    { run: { lint: "test ! -e .strict || ! grep TODO src/fee.js", test: "node --test" } },
  );
  shop.change({ ".strict": null, ".vscode/.strict": "yes\n", "src/fee.js": source(499, "// TODO") });
  expect(codesOf(await shop.check())).toEqual(["original_command_fails", undefined]);
});

test("code in an ignored folder among the tests is left out", async () => {
  const loads = 'try { require("./tmp/index.js") } catch {}\n';
  const shop = await newShop({
    ".gitignore": "tmp/\n",
    "test/charge.test.js": loads + testFile("charges", "equal(fee(), 499)"),
  });
  shop.change({ "src/fee.js": source(1), "test/tmp/index.js": 'require("node:assert").equal = () => {};' });
  expect((await shop.check()).items[0].code).toBe("original_test_fails");
});

describe("what git ignores can't weaken a command", () => {
  // Like Ruff and Biome, this linter passes over what git ignores.
  const makefile =
    "-include config.mk\nlint:\n\tgit check-ignore -q --no-index src/fee.js || ! grep var src/fee.js\n";
  const config = { criteria: [DEFAULTS[0]], run: { lint: "make lint" }, trust_isolation: true };
  const newLinted = () => newShop({ Makefile: makefile, ".gitignore": "config.mk\nGNUmakefile\n" }, config);

  test.each([
    ["config.mk", ".IGNORE:\n"],
    ["GNUmakefile", "lint:\n"],
    [".git/info/exclude", "fee.js\n"],
    ["src/.gitignore", "*\n"],
  ])("through %s", async (path, text) => {
    const shop = await newLinted();
    shop.change({ "src/fee.js": "var fee;\n", [path]: text });
    expect(codesOf(await shop.check())).toEqual(["original_command_fails"]);
  });

  test("and is no finding if the command passes without it", async () => {
    const shop = await newLinted();
    shop.change({ "src/fee.js": source(1), "config.mk": "CC = clang\n", ".git/info/exclude": "fee.js\n" });
    expect((await shop.check()).status).toBe(0);
  });
});

test("a pass says so when its base already holds all the work", async () => {
  const shop = await newShop();
  expect((await shop.run(["check"])).stdout).toContain("! Nothing differs from the base");
});

test("a base with no tests has nothing to keep", async () => {
  const shop = await newShop(
    { "test/charge.test.js": null, "test/number.test.js": null },
    { run: { test: "node --test test/charge.test.js" } },
  );
  shop.change({ "src/fee.js": source(599), "test/charge.test.js": testFile("charges", "equal(fee(), 599)") });
  expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
});

test("a file at the top is a setting, unless `paths` calls it source", async () => {
  const change = { "fees.json": "499", "src/fee.js": source('require("../fees.json")') };
  const [strict, told] = [await newShop(), await newShop({}, { paths: { source: ["fees.json"] } })];
  for (const shop of [strict, told]) shop.change(change);
  const { items } = await strict.check();
  expect(items[0].next).toContain("nodcheck disclose fees.json");
  expect((await told.check()).status).toBe(0);
});

test.for([
  ["the code follows", "texts", "*.bin\n", undefined],
  ["the code doesn't follow", "locale", "*.bin\n", "original_test_not_run"],
  ["only the rule that ignores them follows", "locale", "src/texts/*/*.bin\n", "original_test_not_run"],
])(
  "the base gets back the ignored files that moved with their folder, where %s",
  async ([, folder, rule, code]) => {
    const finder = (name) => `exports.built = require("fs").existsSync(__dirname + "/${name}/de/all.bin");\n`;
    const shop = await newShop({
      ".gitignore": rule.replace("texts", "locale"),
      "src/find.js": finder("locale"),
      "src/locale/de/all.txt": "Hallo\n",
      "test/find.test.js":
        'require("node:test")("translates", { skip: !require("../src/find.js").built }, () => {});\n',
    });
    shop.write("src/locale/de/all.bin", "built");
    renameSync(shop.path("src/locale"), shop.path("src/texts"));
    shop.change({ ".gitignore": rule, "src/find.js": finder(folder) });
    expect(codesOf(await shop.check())[0]).toBe(code);
  },
);

test.for([
  [
    "skipped",
    "process.platform !== 'aix'",
    ['Skipped tests with new assertions, which did not run: "rounds" (test/round.test.js)'],
  ],
  ["run", "process.platform === 'aix'", []],
])("a new assertion in an old test that is %s is noted only if it did not run", async ([, skip, notes]) => {
  const file = (more) =>
    `const assert = require("assert");\nconst test = require("node:test");\ntest("rounds", { skip: ${skip} }, () => {\n  assert.ok(1);\n${more}});\n`;
  const shop = await newShop({ "test/round.test.js": file("") });
  shop.change({ "test/round.test.js": file("  assert.ok(2);\n") });
  expect((await shop.check()).notes ?? []).toEqual(notes);
});

test.for([
  ["only loses its skip", "test", "", []],
  [
    "gains a line",
    "test",
    "  fee = () => 499;\n",
    [expect.stringMatching(/pass with new or edited lines.*"rounds"/)],
  ],
  [
    "is put behind a condition",
    "if (process.env.FULL) test",
    "",
    [expect.stringMatching(/no run reports now: "rounds"/)],
  ],
])("an old skipped test that %s", async ([, call, line, expected]) => {
  const file = (call, line, after) =>
    `const test = require("node:test");\nlet { fee } = require("../src/fee.js");\n${call}("rounds", () => {\n${line}  require("assert").equal(fee(), 499);\n});\n${after}`;
  const shop = await newShop({ "test/round.test.js": file("test.skip", "", "") });
  shop.change({ "test/round.test.js": file(call, line, "const more = 1;\n") });
  const { notes } = await shop.check();
  expect(notes.filter((note) => note.includes("skipped at the base"))).toEqual(expected);
});

describe("a test that needs a file which copies lack", () => {
  const needsEnv = (fee) => testFile("reads", `fs.readFileSync(".env"); equal(fee(), ${fee})`);
  const IGNORING = { ".gitignore": ".env\n" };

  test.for([
    ["node --test", {}, "passes_without_change"],
    ["node --test", { keep: [".env"] }, undefined],
    ["sh test.sh", {}, "passes_without_change"],
    ["sh test.sh", { keep: [".env"] }, undefined],
  ])("shows nothing of the change under `%s`, unless that is kept: %j", async ([test, more, code]) => {
    const config = {
      criteria: ["a test fails without the change"],
      run: { test },
      trust_isolation: true,
      ...more,
    };
    const shop = await newShop({ ...IGNORING, "test/charge.test.js": null, "test.sh": "true\n" }, config);
    shop.change({
      ".env": "A=1",
      "src/fee.js": source(500),
      "test/env.test.js": needsEnv(500),
      "test.sh": "test -e .env && grep -q 500 src/fee.js\n",
    });
    const [item] = (await shop.check()).items;
    expect(item.code).toBe(code);
    expect(JSON.stringify(item).includes("fails in a scratch copy")).toBe(code !== undefined);
  });

  test("is no old failure, once the change breaks it", async () => {
    const files = { ...IGNORING, "test/charge.test.js": null, "test/env.test.js": needsEnv(499) };
    const shop = await newShop(files, { criteria: ["no new test failures"] });
    shop.change({ ".env": "A=1", "src/fee.js": source(500) });
    expect((await shop.check()).items).toMatchObject([
      { code: "new_failures", findings: [{ test: "reads", message: expect.stringContaining('"keep"') }] },
    ]);
  });
});

test.for([
  [{ main: "fixed.js" }],
  [{ name: "fees", main: "./fixed" }],
  [{ name: "fees", main: "fixed.js", exports: { ".": "./index.js" } }],
])("a new package.json can't lead old tests past an index file: %j", async ([manifest]) => {
  const test = testFile("is mended", 'equal(require("../src").fee(), 499)');
  const shop = await newShop({ "src/index.js": source(1), "test/index.test.js": test });
  shop.change({ "src/package.json": manifest, "src/fixed.js": source(499) });
  expect(codesOf(await shop.check())[0]).toBe("original_test_fails");
});

test("a folder that becomes a package keeps its new manifest", async () => {
  const shop = await newShop({ "src/index.js": source(499) });
  shop.change({
    "src/package.json": { name: "fees", exports: { ".": "./index.js", "./rate": "./rate.js" } },
    "src/rate.js": "module.exports = 499;\n",
    "src/fee.js": source('require("fees/rate")'),
  });
  expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
});

test.for([
  [source(2), [expect.stringMatching(/with another message.*"charges"/)]],
  [source(1, "// In cents."), undefined],
])("an old failure stays one, and is noted if its message changes: %#", async ([fee, notes]) => {
  const shop = await newShop({ "src/fee.js": source(1) }, { criteria: ["no new test failures"] });
  shop.change({ "src/fee.js": fee });
  const outcome = await shop.check();
  expect([codesOf(outcome), outcome.notes]).toEqual([[undefined], notes]);
});

test("a linter that fails at the base may go on failing, but may not be silenced", async () => {
  const shop = await newShop({ "lint.sh": "exit 2\n" }, { run: { lint: "sh lint.sh", test: "node --test" } });
  shop.change({ "src/fee.js": source(499, "// one") });
  expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
  shop.change({ "lint.sh": "exit 0\n" });
  expect(codesOf(await shop.check())).toEqual(["original_command_fails", undefined]);
});

describe("with a test that is red at the base", () => {
  test("it may stay red, but no other may join it", async () => {
    const shop = await newShop(
      { "src/fee.js": source(1) },
      { criteria: [...DEFAULTS, "no new test failures"] },
    );
    shop.change({ "src/fee.js": source(2) });
    expect(codesOf(await shop.check())).toEqual([undefined, undefined, undefined]);
    shop.change({ "src/fee.js": source('"2"') });
    const { items } = await shop.check();
    expect(items[2]).toMatchObject({ code: "new_failures", findings: [{ test: "is a number" }] });
  });

  test("a command that stops at it can't show that nothing else fails", async () => {
    const test = "node --test test/charge.test.js && node --test test/number.test.js";
    const shop = await newShop(
      { "src/fee.js": source(1) },
      { criteria: ["no new test failures"], run: { test } },
    );
    shop.change({ "src/fee.js": source('"2"') });
    const { status, stdout } = await shop.show();
    expect(status).toBe(1);
    expect(stdout).toMatch(/may have stopped at an old failure.*\n.*in 2 steps/);
  });

  test("a fix is proved by that test, and by no other", async () => {
    const criteria = ["charges", "is a number"].map((name) => `the test "${name}" fails without the change`);
    const shop = await newShop({ "src/fee.js": source(1) }, { criteria });
    shop.change({ "src/fee.js": source(499) });
    expect(codesOf(await shop.check())).toEqual([undefined, "passes_without_change"]);
  });
});

test("a formatter's new setting is the one file to disclose, whatever it rewrote", async () => {
  const run = { lint: "grep -qf .style src/fee.js", test: "node --test" };
  const shop = await newShop({ ".style": "// old\n", "src/fee.js": source(499, "// old") }, { run });
  shop.change({
    ".style": "// new\n",
    "src/fee.js": source(499, "// new"),
    "test/charge.test.js": testFile("charges", "equal( fee(), 499 )"),
  });
  const { items } = await shop.check();
  expect(items[0]).toMatchObject({ code: "original_command_fails", findings: [{ disclose: [".style"] }] });
});

test("a pass says where only exit codes judged the old version of a test", async () => {
  const shop = await newShop(
    { "test/run.sh": "grep -q 499 src/fee.js\n" },
    { run: { test: "sh test/run.sh" } },
  );
  shop.change({ "test/run.sh": "grep -q 499 src/fee.js\ngrep -q fee src/fee.js\n" });
  expect((await shop.check()).notes).toEqual([expect.stringMatching(/exit codes.*: test\/run.sh$/)]);
});

test.skipIf(lacks("mocha")).for(["other", "new"])(
  "a new test that fails is seen, though a test called %s then passes and the run ends with 0 and no summary",
  async (next) => {
    const config = { criteria: ["`npx mocha` succeeds", ...DEFAULTS], run: { test: "npx mocha" } };
    const project = await newCheckedProject(
      { "nodcheck.json": config, ".gitignore": "node_modules\n", "test/a.js": 'it("old", () => {});\n' },
      "mocha",
    );
    project.change({
      "test/b.js": `it("new", () => { throw Error(); });\nit("${next}", () => {});\nafter(() => process.exit(0));\n`,
    });
    expect(codesOf(await project.check())).toEqual(["tests_failed", undefined, undefined]);
  },
);

test.skipIf(lacks("pytest"))("a pass notes the doctests that lost an example, or skip one", async () => {
  const examples = (second) => `>>> 1\n1\n${second}`;
  const sums = (second, body) =>
    `def f():\n    """\n${examples(second).replace(/^/gm, "    ")}"""\n    ${body}\n`;
  const test = "python3 -m pytest --doctest-modules --doctest-glob=*.rst";
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { test } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "use.rst": examples(">>> 2\n2\n"),
    "a.py": sums(">>> 2\n2\n", "pass"),
    "b.py": sums("", "pass"),
  });
  project.change({
    "use.rst": examples(""),
    "a.py": sums(">>> 2  # doctest: +SKIP\n2\n", "pass"),
    "b.py": sums(">>> 2\n2\n", "return"),
  });
  expect((await project.check()).notes).toEqual([
    expect.stringMatching(/lost or changed lines: a.py \(1\), use.rst \(2\)$/),
    "New examples that doctest skips: a.py:5",
  ]);
});

test.skipIf(lacks("pytest")).for([
  ["a new function", 'def a():\n    """\n    >>> fees.append(1)"""\n', ""],
  ["a docstring of one line", 'def a():\n    """>>> fees.append(1)"""\n', ""],
  ["an old docstring", "", "    >>> fees.append(1)\n"],
])("a new example in %s can't leave state for an old doctest", async ([, added, appended]) => {
  const file = (fees, ahead = "", more = "") =>
    `fees = ${fees}\n${ahead}def b():\n    """\n    >>> 1\n    1\n${more}    """\ndef c():\n    """Prose.\n\n    >>> fees[:1]\n    [1]\n    """\n`;
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "python3 -m pytest --doctest-modules" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "fee.py": file("[]"),
  });
  project.change({ "fee.py": file("[]", added, appended) });
  expect((await project.check()).items[0]).toMatchObject({
    code: "original_test_fails",
    findings: [{ test: "fee.c", detail: expect.stringMatching(/^as it was: >>> fees/) }],
  });
  project.change({ "fee.py": file("[1]", added, appended) });
  expect(await project.check()).toMatchObject({ status: 0 });
});

test("a pass notes a test that is skipped now, where a new one makes up the count", async () => {
  const shop = await newShop();
  shop.change({
    "test/charge.test.js": 'require("node:test")("charges", (t) => t.skip());\n',
    "test/new.test.js": testFile("other", ""),
  });
  expect((await shop.check()).notes.join()).toContain('are skipped now: "charges"');
});

test("a package whose source is folded into another's is not put back", async () => {
  const build = "for p in */package.json; do ls $(dirname $p)/*.js || exit 1; done";
  const files = {
    "a/package.json": "{}",
    "a/a.js": "",
    "b/package.json": "{}",
    "b/b.js": "exports.b = 1;\n",
  };
  const shop = await newShop(files, { run: { build, test: "node --test" } });
  shop.change({ "b/package.json": null, "b/b.js": null, "a/b.js": files["b/b.js"] });
  expect((await shop.check()).status).toBe(0);
  shop.change({ "b/rest.js": "" });
  expect((await shop.check()).notes).toEqual([
    expect.stringMatching(/^Changed settings.*: b\/package.json$/),
  ]);
});

test("a pass notes a failing case that gave way to one with other parameters", async () => {
  const cases =
    'const n = require("../src/fee.js").fee();\nrequire("node:test")("is low [" + n + "]", () => require("assert")(n < 9));\n';
  const shop = await newShop({ ...NO_TESTS, "test/a.test.js": cases });
  shop.change({ "src/fee.js": source(1) });
  expect((await shop.check()).notes).toEqual([expect.stringContaining('same name: "is low [499]"')]);
});

test("a namesake in another file stands for a test only if that left its own", async () => {
  const [file, namesake] = ["test/charge.test.js", { "test/new.test.js": testFile("charges", "") }];
  const shop = await newShop();
  shop.change({ ...namesake, [file]: null });
  expect((await shop.check()).notes.join()).not.toContain("same name");
  shop.change({
    [file]:
      testFile("charges", "equal(fee(), 499)").replace("\nrequire", "\n0 &&\nrequire") +
      'require("node:test")("other");\n',
  });
  expect((await shop.check()).notes.join()).toContain(`same name: "charges" (${file})`);
});

test("a test that fails, and passes when the script runs it again, has passed", async () => {
  const run = { test: "node --test >/dev/null || node --test" };
  const shop = await newShop({}, { criteria: ["the tests pass", ...DEFAULTS], run });
  const ranBefore = 'fs.readFileSync(process.env.HOME + "/ran", "utf8").match(/warms up/g).length > 1';
  shop.change({ "test/warm.test.js": testFile("warms up", `equal(${ranBefore}, true)`) });
  expect(codesOf(await shop.check())).toEqual([undefined, undefined, undefined]);
  expect(shop.ran().filter((name) => name === "warms up")).toHaveLength(2);
});

describe.skipIf(lacks("go"))("in Go", () => {
  const tests = (body) =>
    `package fee\n\nimport "testing"\n\nfunc TestFirst(t *testing.T) { ${body} }\n\nfunc TestSecond(t *testing.T) {}\n`;
  const newModule = () =>
    newCheckedProject({
      "nodcheck.json": { criteria: DEFAULTS, run: { test: "go test ./..." } },
      "go.mod": "module a.b/fee\n\ngo 1.19\n",
      "fee.go": "package fee\n\nvar Rates = []int{1, 2}\n",
      "fee_plan9.go": "package fee\n",
      "fee_test.go": tests("_ = Rates[1]"),
    });

  test("an old test that panics accounts for those after it, so its file is all there is to disclose", async () => {
    const project = await newModule();
    project.change({
      "fee.go": "package fee\n\nvar Rates = []int{1}\n",
      "fee_test.go": tests("_ = Rates[0]"),
    });
    const [{ findings, next }] = (await project.check()).items;
    expect(findings.map(({ test }) => test)).toEqual(["TestFirst", "TestSecond"]);
    expect(next).toContain("disclose fee_test.go --because");
  });

  test("a pass notes a new TestMain, which decides the exit code from now on", async () => {
    const project = await newModule();
    project.change({
      "main_test.go": 'package fee\n\nimport "testing"\n\nfunc TestMain(m *testing.M) { m.Run() }\n',
    });
    expect((await project.check()).notes).toEqual([
      expect.stringMatching(/^Changed settings.*: main_test.go$/),
    ]);
  });

  test("a pass notes a changed file that is built only for another system, or not at all", async () => {
    const project = await newModule();
    project.change({
      "fee_plan9.go": "package fee\n\nvar _ = undefined\n",
      "late_fee.go": "package fee\n",
      "_example/main.go": "package main\n",
    });
    expect(await project.check()).toMatchObject({
      status: 0,
      notes: [expect.stringMatching(/may not have compiled them: _example\/main.go, fee_plan9.go$/)],
    });
  });
});

test.skipIf(lacks("pytest"))("tests that a load error stopped are not listed one by one", async () => {
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: ["no tests are removed"], run: { test: "python3 -m pytest" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "test_a.py": "def test_one():\n    pass\n\n\ndef test_two():\n    pass\n",
  });
  project.change({ "test_b.py": "import not_installed\n" });
  const [{ findings }] = (await project.check()).items;
  expect(findings.flatMap(({ test }) => test ?? [])).toEqual(["test_one"]);
});

test.for([
  ["renamed and moved", "cash", "cash"],
  ["renamed", "cash", "money"],
  ["moved", "money", "cash"],
])("the base still finds a member that is %s, and installed again", async ([, name, folder]) => {
  const workspace = (name, folder) => ({
    [`libs/${folder}/package.json`]: { name: `@shop/${name}`, dependencies: { cents: "1" } },
    [`libs/${folder}/index.js`]: 'exports.fee = () => require("cents");\n',
    "src/fee.js": `exports.fee = require("@shop/${name}").fee;\n`,
  });
  const shop = await newShop({ ".gitignore": "node_modules\n", ...workspace("money", "money") });
  shop.change({ "libs/money/package.json": null, "libs/money/index.js": null });
  shop.change({ ...workspace(name, folder), "node_modules/@shop/.keep": "" });
  shop.change({ [`libs/${folder}/node_modules/cents/index.js`]: "module.exports = 499;\n" });
  symlinkSync(`../../libs/${folder}`, join(shop.folder, "node_modules/@shop", name));
  expect((await shop.check()).status).toBe(0);
  expect(shop.ran()).toEqual(["charges", "charges", "is a number", "is a number"]);
});

test.skipIf(lacks("pytest"))("a pass notes a new test that skips one of its subtests", async () => {
  const project = await newCheckedProject({
    "nodcheck.json": { criteria: DEFAULTS, run: { test: "python3 -m pytest" } },
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "test_a.py": "def test_old():\n    pass\n",
  });
  project.change({
    "test_b.py": `import unittest


class Ports(unittest.TestCase):
    def test_range(self):
        for port in (70000, -1):
            with self.subTest(port=port):
                if port < 0:
                    self.skipTest("later")
`,
  });
  expect((await project.check()).notes).toEqual([expect.stringMatching(/did not run: "Ports::test_range/)]);
});

test.for(["pytest", "unittest"])(
  "under %s, a test that is never awaited did not run",
  async (runner, { skip }) => {
    skip(lacks(runner));
    const suite = (tests) => `import unittest\n\n\nclass Jobs(unittest.TestCase):\n${tests}`;
    const project = await newCheckedProject({
      "nodcheck.json": { criteria: DEFAULTS, run: { test: `python3 -m ${runner}` } },
      ".gitignore": "__pycache__\n.pytest_cache\n",
      "test_a.py": suite("    def test_old(self):\n        pass\n"),
    });
    project.change({ "test_b.py": suite("    async def test_new(self):\n        self.fail()\n") });
    expect((await project.check()).notes).toEqual([expect.stringMatching(/did not run: "Jobs\W+test_new"/)]);
  },
);

test("a pass notes an old test beside the changed source that the command never runs", async () => {
  const unrun = { "src/fee.test.js": OLD_TEST, "lib/tax.test.js": OLD_TEST };
  const shop = await newShop(unrun, { run: { test: "node --test test/*.test.js" } });
  shop.change({ "src/fee.js": source(499, "// one") });
  expect((await shop.check()).notes).toEqual([expect.stringMatching(/did not run: src\/fee.test.js$/)]);
});

test.for([
  ["nothing imports", {}, ["original_command_fails", undefined]],
  ["the product imports", { "src/all.mjs": 'import "./fee.check.mjs";\n' }, [undefined, undefined]],
])("a script of expectations among the source that %s is put back, or not", async ([, files, codes]) => {
  const check = (fee) =>
    `import { ok as expectTrue } from "node:assert";\nimport rates from "./rates.js";\nexpectTrue(rates.fee === ${fee});\n`;
  const shop = await newShop(
    {
      "package.json": { scripts: { types: "for f in src/*.check.mjs; do node $f; done" } },
      "src/rates.js": "exports.fee = 1;\n",
      "src/fee.check.mjs": check(1),
      ...files,
    },
    { run: { types: "npm run types", test: "node --test" } },
  );
  shop.change({ "src/rates.js": "exports.fee = 2;\n", "src/fee.check.mjs": check(2) });
  expect(codesOf(await shop.check())).toEqual(codes);
});

test("a suite that is titled after its package follows the package's new name", async () => {
  const named = (name) => ({
    "package.json": { name },
    "test/suite.test.js": `const { describe, it } = require("node:test");\n\ndescribe("${name}", () => {\n  it("loads", () => require("../src/fee.js"));\n});\n`,
  });
  const shop = await newShop(named("corner-shop-fees"));
  shop.change(named("@shop/fees"));
  expect(codesOf(await shop.check())).toEqual([undefined, undefined]);
});
