import { expect, test } from "vitest";
import { changedFiles } from "../../../../src/node/repository/git/diff.ts";
import { openRepository } from "../../../../src/node/repository/git/repository.ts";
import { classifyChange } from "../../../../src/node/repository/replay/classified-change.ts";
import { newRepository } from "../../cli/change/project.ts";

/** The role of a file once it is edited. The runner finds tests in each file that holds "TEST". */
async function roleOnceEdited(path, files, edits = { [path]: `${files[path]}\n\n` }) {
  const project = newRepository(files);
  project.commit(edits);
  const repository = await openRepository(project.folder);
  const [base, tree] = project.git("rev-parse", "HEAD~^{tree}", "HEAD^{tree}").split("\n");
  const changed = await changedFiles(repository, base, tree);
  const tests = Object.keys(files).flatMap((file) => (files[file].includes("TEST") ? { file } : []));
  const baseCommands = [{ line: "npm test", folder: "" }];
  const facts = { repository, base: { tree: base }, tree, files: changed, baseCommands };
  return (await classifyChange(facts, { commands: [{ tests }] })).roleOf(path);
}

const helper = {
  "helpers.py": "def same(a, b):\n    assert a == b\n",
  "test_fee.py": "import helpers # TEST",
};
const cases = { "lib/cases.json": "[]", "test/a.js": 'require("../lib/cases.json"); // TEST' };
const checks = { "checks/size.js": "", "checks/all.test.js": 'require("./size"); // TEST', "src/a.js": "" };
const finder = { "src/find-tests.ts": "", "src/a.ts": 'import "./find-tests.ts";', "test/a.ts": "// TEST" };

test.for([
  ["helpers.py", "only tests import it", helper],
  [
    "lib/draw.js",
    "it uses their framework",
    { "lib/draw.js": 'import "x"; import { vi } from "vitest";', "test/a.js": 'import "../lib/draw.js"' },
  ],
  ["testing.go", "it takes a test", { "testing.go": "func same(t *testing.T) {}", "fee_test.go": "TEST" }],
  [
    "feetest/feetest.go",
    "fee_test.go is not its test",
    { "feetest/feetest.go": "func Same(t *testing.T) {}", "fee_test.go": "TEST" },
  ],
  [
    "src/help.html",
    "it is a snapshot",
    { "src/help.html": "", "src/help.test.ts": 'toMatchFileSnapshot("./help.html") // TEST' },
  ],
  [
    "src/out.js",
    "it is a snapshot",
    { "src/out.js": "", "src/a.test.ts": 'toMatchFileSnapshot("./out.js") // TEST' },
  ],
  ["lib/cases.json", "only tests name it", cases],
  [
    "examples/a.expected",
    "tests look for its like",
    { "examples/a.expected": "1", "test_a.py": 'glob("*.expected")' },
  ],
  [
    "checks/size.js",
    "the product lies elsewhere",
    { ...checks, "src/a.js": 'fetch("/api/checks"); // checks/size' },
  ],
  ["src/find-tests.ts", "nothing imports it", { ...finder, "src/a.ts": "" }],
  ["src/find-tests.ts", "it asserts", { ...finder, "src/find-tests.ts": "assert.equal(1, 1);" }],
])("%s is of the tests, since %s", async ([path, , files]) => {
  expect(await roleOnceEdited(path, files)).toBe("test");
});

test.for([
  ["helpers.py", "the product imports it", { ...helper, "fee.py": "from . import (\n  helpers,\n)" }],
  ["helpers.py", "a test is named after it", { ...helper, "test_helpers.py": "# TEST" }],
  [
    "helpers.py",
    "it is an entry point",
    { ...helper, "pyproject.toml": '[project.scripts]\na = "helpers:same"' },
  ],
  [
    "stats.py",
    "an assertion makes no helper",
    { "stats.py": "assert True", "test_a.py": "import stats # TEST" },
  ],
  ["lib/cases.json", "the product names it", { ...cases, "lib/a.js": 'require("./cases");' }],
  ["checks/size.js", "the product imports it", { ...checks, "src/a.js": 'require("../checks/size");' }],
  ["checks/size.js", "it is an entry point", { ...checks, "package.json": '{"main": "checks/size.js"}' }],
  ["checks/size.js", "there is no other code", { "checks/size.js": "", "checks/all.test.js": "// TEST" }],
  ["src/find-tests.ts", "the product imports it", finder],
])("%s is source, since %s", async ([path, , files]) => {
  expect(await roleOnceEdited(path, files)).toBe("source");
});

test.for([
  ["src/fee.js", "setting", {}],
  ["src/fee.js", "source", { "src/fee.ts": null }],
  ["src/fee.mjs", "setting", {}],
  ["src/fee.mts", "setting", {}],
  ["src/fee.tsx", "source", {}],
  ["src/tax.js", "source", {}],
  ["src/fee.pyi", "setting", {}],
  ["src/tax.pyi", "source", {}],
  ["fee.py", "setting", {}],
  ["fee.py", "source", { "src/fee.py": null }],
  ["src/fee/__init__.py", "setting", {}],
  ["src/tax/__init__.py", "source", {}],
  ["src/prettier.config.mjs", "setting", {}],
  ["src/app.config.ts", "source", { "src/fee.ts": 'import "./app.config";' }],
])("an added %s beside src/fee.ts and src/fee.py is of the %s", async ([path, role, more]) => {
  const files = { "src/fee.ts": "export const fee: number = 1;\n", "src/fee.py": "fee = 1\n" };
  expect(await roleOnceEdited(path, files, { [path]: "export default {};\n", ...more })).toBe(role);
});

test.for([
  ["src/cart.ts", "", "setting"],
  ["src/cart/package.json", '{"main": "other.ts"}', "setting"],
  ["src/cart/package.json", '{"name": "cart", "main": "index.ts"}', "manifest"],
])("an added %s with %j, beside src/cart/index.ts, is a %s", async ([path, text, role]) => {
  expect(await roleOnceEdited(path, { "src/cart/index.ts": "export {};\n" }, { [path]: text })).toBe(role);
});

const configured = {
  "eslint.config.js": 'import rules from "./config/rules.js";',
  "config/rules.js": 'import "./levels"; import "./data.json";',
  "config/levels/index.ts": "export {};",
  "config/data.json": "{}",
  "src/rules.js": "export {};",
  "src/a.js": 'import "./rules.js";',
};
const plugin = { "rules/a.js": "export {};", "plugin.js": 'import "./rules/a.js";' };

test.for([
  ["config/rules.js", "setting", {}],
  ["config/levels/index.ts", "setting", {}],
  ["config/data.json", "setting", {}],
  ["config/rules.js", "source", { "src/b.js": 'import "../config/rules.js";' }],
  ["config/data.json", "source", { "test/a.js": 'import "../config/rules.js"; // TEST' }],
  ["config/levels/index.ts", "source", { "src/b.js": 'import "../config/levels";' }],
  ["src/rules.js", "source", { "vite.config.js": 'import "./src/a.js";' }],
  ["server.js", "source", { "vitest.setup.js": 'import "./server.js";', "server.js": "listen();" }],
  [
    "rules/a.js",
    "source",
    { ...plugin, ".eslintrc.cjs": 'require("./")', "index.js": 'import "./plugin.js";' },
  ],
  [
    "rules/a.js",
    "source",
    { ...plugin, ".eslintrc.cjs": 'require("./plugin")', "package.json": '{"main": "plugin.js"}' },
  ],
  ["rules/a.js", "setting", { ...plugin, ".eslintrc.cjs": 'require("./plugin")' }],
])("%s, which a setting imports, is of the %s beside %j", async ([path, role, more]) => {
  expect(await roleOnceEdited(path, { ...configured, ...more })).toBe(role);
});

const workspace = {
  "shared/rules.js": 'import "./levels.js";',
  "shared/levels.js": "export {};",
  "packages/app/package.json": '{"devDependencies": {"@acme/eslint-config": "*"}}',
  "packages/app/vite.config.ts": 'import "../../shared/rules.js"; import "@acme/eslint-config/base";',
  "packages/style/package.json": '{"name": "@acme/eslint-config"}',
  "packages/style/src/base.js": "export {};",
};

test.for([
  ["shared/rules.js", "setting", {}],
  ["shared/levels.js", "setting", {}],
  ["shared/rules.js", "source", { "packages/app/src/app.config.ts": 'import "../../../shared/rules.js";' }],
  ["shared/rules.js", "source", { "packages/app/crc.js": 'import "../../shared/rules.js";' }],
  ["packages/style/src/base.js", "setting", {}],
  ["packages/style/src/base.js", "source", { "packages/app/a.js": 'import "@acme/eslint-config";' }],
  ["packages/style/src/base.js", "source", { "packages/app/a.js": 'import "../style/src/base.js";' }],
  ["packages/style/src/base.js", "source", { "packages/style/a.test.js": "// TEST" }],
  ["packages/style/src/base.js", "source", { "packages/style/package.json": '{"name": "@acme/eslint"}' }],
])("%s, which another package's setting imports, is of the %s beside %j", async ([path, role, more]) => {
  expect(await roleOnceEdited(path, { ...workspace, ...more })).toBe(role);
});

test.for([
  ["config", {}, "setting"],
  ["tooling", {}, "setting"],
  ["config", { "app/a.js": 'import "./config";\nconst key = "config";' }, "setting"],
  ["config", { "app/a.js": 'import "config/rates";' }, "source"],
  ["tooling", { "app/a.test.js": '// TEST\nrequire("tooling");' }, "source"],
  ["tooling", { "app/vite.config.mts": "" }, "source"],
])("a private package called %s, beside %j, is of the %s", async ([name, more, role]) => {
  const files = {
    "app/package.json": `{"devDependencies": {"${name}": "*"}}`,
    "app/vite.config.mts": `import { shared } from "${name}";`,
    "app/a.test.js": "// TEST",
    "common/package.json": `{"name": "${name}", "private": true, "main": "dist/index.js"}`,
    "common/src/vite.mts": "export {};",
  };
  expect(await roleOnceEdited("common/src/vite.mts", { ...files, ...more })).toBe(role);
});

test.for([
  ["src/spec/rfc.ts", 'export * from "./spec/rfc.js";', "source"],
  ["src/spec/rfc.ts", 'export * from "./spec";', "source"],
  ["src/spec/rfc.ts", 'export * from "./rfc.js";', "test"],
  ["src/spec/rfc.test.ts", 'export * from "./spec";', "test"],
  ["spec/rfc.ts", 'export * from "../spec/rfc.js";', "test"],
])("%s, where the product says `%s`, is of the %s", async ([path, index, role]) => {
  const files = { [path]: "export {};", "src/index.ts": index, "test/a.ts": "// TEST" };
  expect(await roleOnceEdited(path, files)).toBe(role);
});

test("a workspace's own test environment is a setting", async () => {
  const files = {
    "package.json": '{"devDependencies": {"vitest-environment-acme": "*"}}',
    "packages/world/package.json": '{"name": "vitest-environment-acme", "main": "src/test-world.ts"}',
    "packages/world/src/test-world.ts": "export {};",
    "a.test.js": "// TEST",
  };
  expect(await roleOnceEdited("packages/world/src/test-world.ts", files)).toBe("setting");
});

test.for([
  ["package.json", { "package.json": '{"scripts": {"test": "node size.js"}}\n' }],
  ["Makefile", { "package.json": '{"scripts": {"test": "make"}}', Makefile: "all:\n\tnode size.js\n" }],
])(
  "a checker is a setting though its %s has a byte order mark and Windows line ends",
  async ([name, files]) => {
    const saved = `\uFEFF${files[name].replaceAll("\n", "\r\n")}`;
    expect(await roleOnceEdited("size.js", { ...files, [name]: saved, "size.js": "check();" })).toBe(
      "setting",
    );
  },
);

test("a new file may be about tests, but an old helper doesn't become source by being imported", async () => {
  const { "test/a.ts": _, ...added } = finder;
  expect(await roleOnceEdited("src/find-tests.ts", { "test/a.ts": "// TEST" }, added)).toBe("source");
  expect(await roleOnceEdited("helpers.py", helper, { "helpers.py": "", "fee.py": "import helpers" })).toBe(
    "test",
  );
});
