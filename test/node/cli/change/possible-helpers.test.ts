import { expect, test } from "vitest";
import { newRepository } from "./project.ts";

const CONFIG = { criteria: ["the original checks still pass"], run: { tests: "node --test" } };
const testOf = (body) => `require("node:test")("charges", () => require("assert").ok(${body}));\n`;
const SHOP = {
  "src/fee.js": 'module.exports = require("./rate.js") * 5;\n',
  "src/rate.js": "module.exports = 1;\n",
  "src/near.js": "module.exports = (a, b) => Math.abs(a - b) < 0.1;\n",
  "src/table.json": "5\n",
  "test/fee.test.js": testOf(
    'require("../src/near.js")(require("../src/fee.js"), require("../src/table.json")) && require("../src/rate.js")',
  ),
};

async function notesAfter(edited, files = SHOP, config = {}) {
  const project = newRepository({ ...files, "nodcheck.json": { ...CONFIG, ...config } });
  for (const path of edited) project.write(path, `\n${files[path]}`);
  const { status, notes = [] } = await project.json(["check"]);
  expect(status).toBe(0);
  return notes;
}

test("a pass names the edited source that only tests use, and not what is tested or what the product uses", async () => {
  expect(await notesAfter(["src/fee.js", "src/rate.js", "src/near.js", "src/table.json"])).toEqual([
    expect.stringMatching(/only tests use them.*: src\/near.js, src\/table.json$/),
  ]);
});

test("so is a document that a test reads, but not a README", async () => {
  const files = {
    ...SHOP,
    "docs/prices.md": "5\n",
    "README.md": "Shop\n",
    "test/prices.test.js": testOf('["docs/prices.md", "README.md"].every(require("fs").existsSync)'),
  };
  expect(await notesAfter(["docs/prices.md", "README.md"], files)).toEqual([
    expect.stringMatching(/only tests use them.*: docs\/prices.md$/),
  ]);
});

const readingAll = (folder) => ({
  ...SHOP,
  "test/all.test.js": testOf(
    `require("fs").readdirSync("${folder}").every((name) => require("fs").readFileSync("${folder}/" + name) == 5)`,
  ),
});

test("so is data in a folder that only a test names", async () => {
  const files = { ...readingAll("samples"), "samples/a.json": "5", "other/a.txt": "5" };
  expect(await notesAfter(["samples/a.json", "other/a.txt"], files)).toEqual([
    expect.stringMatching(/only tests use them.*: samples\/a.json$/),
  ]);
  const shared = { ...files, "src/load.js": 'module.exports = "samples";\n' };
  expect(await notesAfter(["samples/a.json"], shared)).toEqual([]);
});

test("a benchmark or a script that names a test's data doesn't make it the product's", async () => {
  const naming = 'require("../src/table.json");\n';
  const files = { ...SHOP, "src/fee.bench.js": naming, "scripts/refresh.js": naming };
  expect(await notesAfter(["src/table.json"], files)).toEqual([expect.stringMatching(/: src\/table.json$/)]);
  expect(await notesAfter(["src/table.json"], { ...files, "src/all.js": naming })).toEqual([]);
});

test("but data in a folder of cases is put back", async () => {
  const project = newRepository({ ...readingAll("cases"), "cases/a.json": "4", "nodcheck.json": CONFIG });
  project.write("cases/a.json", "5");
  expect((await project.json(["check"])).items[0].code).toBe("original_test_fails");
});

test("a pass also names a package with no tests of its own, that only another's tests use, unless it is published", async () => {
  const files = {
    "packages/samples/package.json": "{}",
    "packages/samples/index.js": "module.exports = 5;\n",
    "packages/fee/package.json": "{}",
    "packages/fee/index.js": "module.exports = 5;\n",
    "packages/fee/a.test.js": testOf('require("./index.js") === require("../samples")'),
  };
  expect(await notesAfter(["packages/samples/index.js", "packages/fee/index.js"], files)).toEqual([
    expect.stringMatching(/only tests use them.*: packages\/samples\/index.js$/),
  ]);
  const published = { ...files, "packages/samples/package.json": '{ "files": ["index.js"] }' };
  expect(await notesAfter(["packages/samples/index.js"], published)).toEqual([]);
});

test("and a helper behind an index file, unless the product uses its folder or it is the tests' only subject", async () => {
  const files = {
    ...SHOP,
    "tools/index.js": 'module.exports = require("./fee.js");\n',
    "tools/fee.js": "module.exports = 5;\n",
    "test/fee.test.js": testOf('require("../src/fee.js") === require("../tools")'),
  };
  expect(await notesAfter(["tools/fee.js"], files)).toEqual([
    expect.stringMatching(/only tests use them.*: tools\/fee.js$/),
  ]);
  expect(await notesAfter(["tools/fee.js"], { ...files, "src/all.js": 'require("../tools");\n' })).toEqual(
    [],
  );
  expect(
    await notesAfter(["tools/fee.js"], { ...files, "test/fee.test.js": testOf('require("../tools")') }),
  ).toEqual([]);
});

test("and a harness, though it has tests of its own", async () => {
  const files = {
    "packages/tape/package.json": "{}",
    "packages/tape/index.js": 'module.exports = require("node:test");\n',
    "packages/tape/a.test.js": testOf('require("./index.js")'),
    "packages/fee/package.json": "{}",
    "packages/fee/index.js": "module.exports = 5;\n",
    "packages/fee/a.test.js": testOf('require("./index.js") && require("../tape")'),
  };
  expect(await notesAfter(["packages/tape/index.js", "packages/fee/index.js"], files)).toEqual([
    expect.stringMatching(/only tests use them.*: packages\/tape\/index.js$/),
  ]);
});

test("a pass names a changed package whose own tests did not run", async () => {
  const inPackage = (name) => ({ [`${name}/package.json`]: "{}", [`${name}/index.js`]: "" });
  const files = { ...inPackage("a"), ...inPackage("b"), ...inPackage("c"), "d/go.mod": "", "d/d.go": "" };
  const tests = { "a/a.test.js": testOf(1), "b/b.test.js": testOf(1) };
  const edited = ["a/index.js", "b/index.js", "c/index.js", "d/d.go"];
  expect(
    await notesAfter(edited, { ...files, ...tests }, { run: { tests: "node --test a/a.test.js" } }),
  ).toEqual([expect.stringMatching(/none of whose own tests.*: b, d$/)]);
});

test("a file that paths calls source is not asked about again", async () => {
  expect(await notesAfter(["src/near.js"], SHOP, { paths: { source: ["src/near.js"] } })).toEqual([]);
});

test("the only module that the tests use is the product, whatever they are called", async () => {
  const files = { "slug.js": "module.exports = 1;\n", "test.js": testOf('require("./slug.js")') };
  expect(await notesAfter(["slug.js"], files)).toEqual([]);
});

test.for([
  ['PLUGINS = ["shop.plugins.table"]\n', 0],
  ["PLUGINS = []\n", 1],
])("a Python module is the product's if that names it in a string: %j", async ([plugins, count]) => {
  const files = {
    ".gitignore": "__pycache__\n",
    "shop/__init__.py": plugins,
    "shop/plugins/table.py": "A = 1\n",
    "test_all.py":
      "import unittest\nfrom shop.plugins.table import A\nclass T(unittest.TestCase):\n    def test_a(self): assert A\n",
  };
  expect(
    await notesAfter(["shop/plugins/table.py"], files, { run: { tests: "python3 -m unittest" } }),
  ).toHaveLength(count);
});
