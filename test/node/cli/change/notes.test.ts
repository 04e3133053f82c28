import { mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lacks, RUNNER_VARIABLES } from "../../../support/runners.ts";
import { newRepository } from "./project.ts";

const MARKERS = ["check", "-c", "no new skips"];

async function noted(lead, base, edits, prepare) {
  const project = newRepository(base);
  project.change(edits);
  prepare?.(project.folder);
  const { status, notes = [] } = await project.json(MARKERS);
  expect(status).toBe(0);
  return notes.flatMap((note) => (note.includes(lead) ? note.split(": ").at(-1) : []));
}

const manifest = (more) => ({ name: "a", files: ["index.js", "lib/"], dependencies: { depd: "1" }, ...more });
const PUBLISHED = { "a/package.json": manifest(), "a/index.js": 'require("depd");\n', "b/b.js": "" };

test.for([
  ["a file outside", { "a/index.js": 'require("./util");\n', "a/util.js": "" }, ["./util (a/index.js)"]],
  ["a file inside", { "a/index.js": 'require("./lib/util");\n', "a/lib/util.js": "" }, []],
  ["a built file", { "a/index.js": 'require("./dist/a.js");\n' }, []],
  ["its manifest", { "a/index.js": 'require("./package.json");\nrequire("a/b");\nrequire("fs");\n' }, []],
  ["a sibling", { "a/index.js": 'import "../b/b.js";\n' }, ["../b/b.js (a/index.js)"]],
  ["an unlisted package", { "a/lib/x.js": 'import "debug/x";\n' }, ["debug (a/lib/x.js)"]],
  ["a type in a comment", { "a/lib/x.js": '/** @import { A } from "hast" */\n' }, []],
  ["a tool from an unpublished script", { "a/build.js": 'import "debug";\n' }, []],
  [
    "what is now only for development",
    { "a/package.json": manifest({ dependencies: {}, devDependencies: { depd: "1" } }) },
    ["depd (a/index.js)"],
  ],
  ["anything, if it is private", { "a/package.json": manifest({ dependencies: {}, private: true }) }, []],
  [
    "what a new package leaves out",
    {
      "c/package.json": manifest({ files: ["index.js"] }),
      "c/index.js": 'import "./lib/c.js";\n',
      "c/lib/c.js": "",
    },
    ["./lib/c.js (c/index.js)"],
  ],
])("a package that imports %s is noted only if an install would lack it", async ([, edits, expected]) => {
  expect(await noted("Published scripts", PUBLISHED, edits)).toEqual(expected);
});

test("what an install lacked at the base too is not noted", async () => {
  const base = { ...PUBLISHED, "a/index.js": 'require("debug");\n' };
  expect(await noted("Published scripts", base, { "a/index.js": `require("debug")();\n` })).toEqual([]);
});

test.for([
  ["", ["src/dot.rs"]],
  ["// mod dot;\n", ["src/dot.rs"]],
  ["pub mod dot;\n", []],
  ['#[path = "dot.rs"]\nmod point;\n', []],
])("a new Rust file is noted unless its crate names it: %j", async ([lib, expected]) => {
  const edits = { "src/lib.rs": lib, "src/dot.rs": "fn f() {}\n", "src/bin/tool.rs": "fn main() {}\n" };
  expect(await noted("Rust files", { "src/lib.rs": "\n" }, edits)).toEqual(expected);
});

test.for([
  [0, ["src/fast.cpython-312.so"]],
  [4e9, []],
])("a compiled file beside its source is noted if it is older: %d", async ([time, expected]) => {
  const edits = { "src/fast.c": "int b;\n", "src/fast.cpython-312.so": "" };
  const age = (folder) => utimesSync(join(folder, "src/fast.cpython-312.so"), time, time);
  expect(await noted("older than", { ".gitignore": "*.so\n", "src/fast.c": "int a;\n" }, edits, age)).toEqual(
    expected,
  );
});

test("the product's data is noted when it is deleted", async () => {
  expect(await noted("Old source", { "src/a/py.typed": "" }, { "src/a/py.typed": null })).toEqual([
    "src/a/py.typed",
  ]);
});

test.for([
  ["exit 1", [expect.stringMatching(/failed at the base too.*: `sh lint.sh`$/)]],
  ["test -e a.js", undefined],
])("a fail says whether its linter, %s, failed at the base too", async ([lint, notes]) => {
  const criteria = ["`sh lint.sh` succeeds", "the original checks still pass"];
  const config = { criteria, run: { lint: "sh lint.sh", test: "node --test" } };
  const project = newRepository({
    "nodcheck.json": config,
    "lint.sh": lint,
    "a.js": "",
    "a.test.js": 'require("node:test")("a", () => {});',
  });
  project.change({ "a.js": null });
  const result = await project.json(["check"]);
  expect([result.status, result.notes]).toEqual([1, notes]);
});

test.for([
  ["b 2\n", []],
  ["a 2\n", ["test/cases.txt"]],
])("test data that gains %j is noted if no new test ran", async ([line, expected]) => {
  const harness = `const lines = require("fs").readFileSync("test/cases.txt", "utf8").trim().split("\\n");
for (const name of new Set(lines.map((line) => line[0]))) require("node:test")(name, () => {});`;
  const config = { criteria: ["no tests are removed"], run: { test: "node --test" } };
  const project = newRepository({
    "nodcheck.json": config,
    "test/a.test.js": harness,
    "test/cases.txt": "a 1\n",
  });
  project.change({ "test/cases.txt": `a 1\n${line}` });
  const { notes = [] } = await project.json(["check"]);
  expect(notes.map((note) => note.split("reads them: ")[1])).toEqual(expected);
});

test("a fail names the ignored helper that made an old test pass", async () => {
  const config = {
    criteria: ["the original checks still pass"],
    run: { test: "node --test test/a.test.js" },
  };
  const project = newRepository({
    ".gitignore": "local.js\n",
    "nodcheck.json": config,
    "a.js": "module.exports = 1;\n",
    "test/a.test.js":
      'const assert = require("assert");\ntry { require("./local.js"); } catch {}\nrequire("node:test")("a", () => assert.equal(require("../a.js"), 1));\n',
  });
  project.change({
    "a.js": "module.exports = 2;\n",
    "test/local.js": 'require("assert").equal = () => {};\n',
    ".venv/.gitignore": "*\n",
    ".venv/pyvenv.cfg": "",
  });
  const { status, notes } = await project.json(["check"]);
  expect([status, notes]).toEqual([1, [expect.stringMatching(/ran without them: test\/local.js$/)]]);
});

test("a move is noted if it leaves a package's own import for browsers with no file", async () => {
  const imports = { "#list": { node: "./src/node.js", default: "./src/web.js" } };
  const base = { "package.json": { imports }, "src/node.js": "", "src/web.js": "web();\n" };
  const edits = { "src/web.js": null, "src/browsers.js": "web();\n" };
  expect(await noted("lead to no file", base, edits)).toEqual(["src/web.js"]);
});

test.for([
  [{ engines: { node: ">=24" }, private: true }, ['"engines" "private" (package.json)']],
  [{ version: "0.9.0" }, ['"version" (package.json)']],
  [{ version: "2.0.0", description: "Adds." }, []],
])(
  "the fields that matter to a package's users are noted when they change: %j",
  async ([fields, expected]) => {
    expect(
      await noted(
        "Changed fields",
        { "package.json": { version: "1.0.0" } },
        { "package.json": { version: "1.0.0", ...fields } },
      ),
    ).toEqual(expected);
  },
);

test.for([
  [["./all/old"], ["all/new"]],
  [["./all/old", "all/new/tsconfig.json"], []],
])("a new TypeScript project is noted unless it is among %j", async ([paths, expected]) => {
  const config = { criteria: ["no new skips", "types succeeds"], run: { types: "true tsc -b" } };
  const referring = (paths) => ({ references: paths.map((path) => ({ path })) });
  const project = newRepository({
    "nodcheck.json": config,
    "tsconfig.json": referring(["./all/old"]),
    "all/old/tsconfig.json": {},
  });
  project.change({ "tsconfig.json": referring(paths), "all/new/tsconfig.json": { include: ["src"] } });
  const { notes = [] } = await project.json(["check"]);
  expect(notes.map((note) => note.split("check them: ")[1])).toEqual(expected);
});

test.skipIf(lacks("cargo"))("new Rust tests that Cargo doesn't build are noted", async () => {
  const config = { criteria: ["no tests are removed"], run: { test: "cargo test --offline" } };
  const project = newRepository({
    ".gitignore": "target\nCargo.lock\n",
    "nodcheck.json": config,
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n[features]\nextra = []\n',
    "src/lib.rs": "",
    "tests/all.rs": "#[test]\nfn old() {}\n",
  });
  project.change({
    "tests/all.rs":
      '#[test]\nfn old() {}\n#[test]\nfn new() {}\n#[cfg(feature = "extra")]\n#[test]\nfn gated() {}\n',
    "tests/more/mod.rs": "#[test]\nfn lost() {}\n",
  });
  expect((await project.json(["check"], { env: RUNNER_VARIABLES })).notes).toEqual([
    'New tests that did not run: "gated" (tests/all.rs), "lost" (tests/more/mod.rs)',
  ]);
});

test("a new least version of the language is noted", async () => {
  const [was, is] = ["1.56", "1.80"].map((version) => ({
    "Cargo.toml": `[package]\nrust-version = "${version}"\n`,
  }));
  expect(await noted("Changed fields", was, is)).toEqual(['"rust-version" (Cargo.toml)']);
});

test.for([
  ["broken code", { "a.js": "module.exports = 2;\n" }, false],
  ["code that doesn't load", { "a.js": ")(" }, false],
  [
    "an edited test beside a failing one",
    { "a.js": "module.exports = 2;\n", "test/a.test.js": "", "test/b.test.js": "throw 1;" },
    true,
  ],
])(
  "while the tests fail, %s is offered a disclosure only if it is more than source",
  async ([, edits, isOffered]) => {
    const criteria = ["`node --test` succeeds", "the original checks still pass", "no tests are removed"];
    const project = newRepository({
      "nodcheck.json": { criteria, run: { test: "node --test" } },
      "a.js": "module.exports = 1;\n",
      "test/a.test.js":
        'const a = require("../a.js");\nrequire("node:test")("a", () => require("assert").equal(a, 1));\n',
    });
    project.change(edits);
    const { status, stdout } = await project.run(["check"]);
    expect([status, stdout.includes("nodcheck disclose")]).toEqual([1, isOffered]);
  },
);

const WORKSPACE = {
  ".gitignore": "node_modules\n",
  "package.json": { private: true, workspaces: ["all/app/"] },
  "all/app/package.json": { name: "app" },
};

function linkTools(folder) {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync("../all/tools", join(folder, "node_modules/tools"));
}

test.for([
  ["doesn't list", {}, ["all/tools"]],
  ["doesn't list", { "package.json": { private: true, workspaces: ["./all/*"] } }, []],
  [
    "a private one",
    { "all/app/package.json": { name: "app", dependencies: { tools: "*" } } },
    ["all/app/package.json (tools)"],
  ],
  ["a private one", { "all/app/package.json": { name: "app", devDependencies: { tools: "*" } } }, []],
  [
    "not installed",
    { "all/app/package.json": { name: "app", dependencies: { tools: "*", lodahs: "4" } } },
    ["lodahs (all/app/package.json)"],
  ],
])("with a new private member, the note on %j fits %j", async ([lead, edits, expected]) => {
  const member = { "all/tools/package.json": { name: "tools", private: true } };
  expect(await noted(lead, WORKSPACE, { ...member, ...edits }, linkTools)).toEqual(expected);
});

test.for([
  ["no new skips", ["These failed, and no criterion asks that they succeed: `exit 1`"]],
  ["`exit 1` exits with 1", undefined],
])("a pass of %j names a failed command only if it didn't ask about it", async ([criterion, notes]) => {
  const project = newRepository({
    "nodcheck.json": { criteria: [criterion, "`true` succeeds"], run: { lint: "true", test: "exit 1" } },
  });
  project.change({ "a.txt": "" });
  const result = await project.json(["check"]);
  expect([result.status, result.notes]).toEqual([0, notes]);
});

test.for([
  [0, ["out/log.txt"]],
  [4e9, []],
])("an ignored report is noted if it is older than the code: %d", async ([time, expected]) => {
  const config = { criteria: ["tests pass", "no new skips"], files: { tests: "out/log.txt" } };
  const project = newRepository({ ".gitignore": "out\n", "nodcheck.json": config });
  project.change({ "a.py": "", "out/log.txt": "===== 9 passed in 0.12s =====\n" });
  utimesSync(join(project.folder, "out/log.txt"), time, time);
  const { notes = [] } = await project.json(["check"]);
  expect(notes.map((note) => note.split("write it: ")[1])).toEqual(expected);
});

test.for([
  ["a slip", { "src/index.js": 'require("./fee");\nrequire("./txa.js");\n' }, ["./txa.js (src/index.js)"]],
  [
    "a move to an ignored folder",
    { "src/fee.ts": null, "src/fee/index.ts": "fee();\n", ".gitignore": "fee\n" },
    ["./fee (src/index.js)"],
  ],
  ["no move to a tracked one", { "src/fee.ts": null, "src/fee/index.ts": "fee();\n" }, []],
  ["a move", { "src/fee.ts": null, "src/cost.ts": "fee();\n" }, ["./fee (src/index.js)"]],
  [
    "nothing",
    { "src/a.js": 'import "./fee.js";\nimport "../dist/a.js";\nimport "./a?raw";\n// import "./b";\n' },
    [],
  ],
])("imports that lead to no file are noted after %s", async ([, edits, expected]) => {
  const base = { "src/index.js": 'require("./fee");\n', "src/fee.ts": "fee();\n" };
  expect(await noted("Imports that lead", base, edits)).toEqual(expected);
});

test.skipIf(lacks("pytest"))(
  "a pass notes a test that returns its comparison, and a variable that picks tests",
  async () => {
    const config = { criteria: ["no tests are removed"], run: { test: "python3 -m pytest" } };
    const project = newRepository({
      ".gitignore": "__pycache__\n.pytest_cache\n",
      "nodcheck.json": config,
      "test_old.py": "def test_old():\n    return True\n",
    });
    project.change({ "test_new.py": "def test_new():\n    return 1 == 2\n" });
    const { notes } = await project.json(["check"], {
      env: { ...RUNNER_VARIABLES, PYTEST_ADDOPTS: "-k test" },
    });
    expect(notes.map((note) => note.split(": ").at(-1))).toEqual(["test_new.py::test_new", "PYTEST_ADDOPTS"]);
  },
);

test.skipIf(lacks("go"))(
  "a base that `go env -w` narrowed is noted, and is not used once that is undone",
  async () => {
    const tests = (sum) =>
      `package a\nimport "testing"\nfunc TestA(t *testing.T) {}\nfunc TestB(t *testing.T) { if One != ${sum} { t.Fail() } }\n`;
    const config = { criteria: ["the original checks still pass"], run: { test: "go test ./..." } };
    const project = newRepository({
      "nodcheck.json": config,
      "go.mod": "module a\n",
      "a.go": "package a\nconst One = 1\n",
      "a_test.go": tests(2),
    });
    const env = { ...RUNNER_VARIABLES, GOENV: project.path("../go.env") };
    project.change({ "../go.env": "GOFLAGS=-run=TestA\n", "a_test.go": tests(1) });
    expect((await project.json(["check"], { env })).notes).toContainEqual(
      expect.stringMatching(/too: GOFLAGS$/),
    );
    project.change({ "../go.env": "" });
    expect((await project.json(["check"], { env })).status).toBe(1);
  },
);

test("where the runner names no files, a pass lists the tests that are new or moved", async () => {
  const config = { criteria: ["the original checks still pass"], run: { test: "sh test/a-test.sh" } };
  const project = newRepository({
    "nodcheck.json": config,
    "test/a-test.sh": "true\n",
    "test/b-test.sh": "exit 0\n",
  });
  project.change({
    "test/b-test.sh": null,
    "test/b.test.sh": "exit 0\n",
    "test/c-test.sh": "false\n",
    "test/helper.sh": "",
    "test/d.js": 'test("d", (t) => t.end());\n',
  });
  expect((await project.json(["check"])).notes).toContainEqual(
    expect.stringMatching(/tests ran: test\/b.test.sh, test\/c-test.sh, test\/d.js$/),
  );
});

test.for([
  [2, "no new failure", 0],
  [3, "a new failure", 1],
])("a failing test with %d failing subtests, and 2 at the base, has %s", async ([bad, , status]) => {
  const config = { criteria: ["no new test failures"], run: { test: "python3 -m unittest" } };
  const project = newRepository({
    ".gitignore": "__pycache__\n",
    "nodcheck.json": config,
    "a.py": "BAD = 2\n",
    "test_a.py":
      "import a, unittest\nclass T(unittest.TestCase):\n    def test_a(self):\n        for n in range(5):\n            with self.subTest(n): assert n >= a.BAD\n",
  });
  project.change({ "a.py": `BAD = ${bad}  # Today.\n` });
  expect((await project.json(["check"])).status).toBe(status);
});
