import { expect, test } from "vitest";
import {
  followDefinitions,
  movedDefinitions,
} from "../../../../src/node/repository/replay/moved-definitions.ts";
import { followRenames, privateRenames } from "../../../../src/node/repository/replay/renames.ts";
import { roleOf } from "../../../../src/node/repository/replay/roles.ts";

/** The last file as the replay has it. Each file is its path, its old text and its new text. */
function followed(...texts: string[][]): string {
  const files = texts.map(([path, was, is]) => ({
    path,
    role: roleOf(path),
    before: { path, text: was },
    after: { path, text: is },
  }));
  const readBase = (wanted: string) => texts.find(([path]) => path === wanted)?.[1] ?? "";
  const change = { files, textOf: (file) => file.text, readBase } as never;
  const [path, text, edited] = texts.at(-1) as string[];
  const original = { from: path, to: path, text, edited };
  original.text = followRenames(original, privateRenames(change));
  return followDefinitions(original, movedDefinitions(change));
}

test.for([
  ["a.py", "def _NAME(n):", "test_a.py", "assert a._NAME(1)"],
  ["a.py", "def _NAME(n):", "test_a.py", 'with patch("a._NAME"):'],
  ["a.py", "class A:\n  def f(self):\n    self._NAME = 1", "test_a.py", "assert A()._NAME"],
  ["a.js", "class A {\n  _NAME(n) {\n  }\n}", "a.test.js", 'jest.spyOn(a, "_NAME");'],
  ["a.go", "func (a A) NAME() {}", "a_test.go", "got := a.NAME()"],
  ["a.go", "type A struct {\n\tId int\n\n\tNAME int\n}", "a_test.go", "a := A{NAME: 1}"],
  ["internal/a/a.go", "func XNAME() {}", "a_test.go", "got := a.XNAME()"],
  ["src/a.rs", "pub(crate) fn NAME() {}", "src/tests.rs", "assert!(NAME());"],
])("follows a private name in %s: %j", ([source, code, file, use]) => {
  const [old, now] = ["old", "fresh"].map((name) => (text: string) => text.replace("NAME", name));
  expect(
    followed([source, old(code), now(code)], [file, `${old(use)}\nsame(1)`, `${now(use)}\nsame(2)`]),
  ).toBe(`${now(use)}\nsame(1)`);
});

test.for([
  ["a public name", "a.py", "def NAME(n):", "test_a.py", "assert a.NAME(1)"],
  ["an expected string", "a.py", "def _NAME(n):", "test_a.py", 'assert f() == "_NAME"'],
  ["a name that the test uses too", "a.go", "var NAME = 1", "a_test.go", "if NAME != fresh {"],
  ["a trait's method", "src/a.rs", "pub trait A {\n  fn NAME();\n}", "tests/a.rs", "a.NAME();"],
  ["a public function", "src/a.rs", "pub fn NAME() {}", "src/tests.rs", "NAME();"],
])("doesn't follow %s", ([, source, code, file, use]) => {
  const versions = (text: string) => ["old", "fresh"].map((name) => text.replace("NAME", name));
  expect(followed([source, ...versions(code)], [file, ...versions(use)])).toBe(versions(use)[0]);
});

test.for([
  ["py", "def f():", "from pkg.a import g, f", "from pkg.a import g\nfrom pkg.b import f"],
  [
    "js",
    "export const f = 1",
    'import { f as h } from "../pkg/a.js";',
    'import { f as h } from "../pkg/b.js";',
  ],
  ["js", "function f() {}", 'const { f } = require("../pkg/a");', 'const { f } = require("../pkg/b");'],
  ["rs", "pub fn f() {}", "use demo::a::f;", "use demo::b::f;"],
])("follows a definition to another .%s file", ([type, code, was, is]) => {
  const test = [`tests/t.${type}`, `${was}\nsame(1)`, `${is}\nsame(2)`];
  expect(followed([`pkg/a.${type}`, code, ""], [`pkg/b.${type}`, "", code], test)).toBe(`${is}\nsame(1)`);
});

test.for([
  ["is only copied", "pkg/a.py", "def f(): 0", "pkg/b.py", ""],
  ["had a namesake", "pkg/a.py", "", "pkg/b.py", "def f(): 2"],
  ["leaves the entry point", "pkg/a/__init__.py", "", "pkg/b.py", ""],
  ["goes among the tests", "pkg/a.py", "", "tests/pkg/b.py", ""],
])("doesn't follow a definition that %s", ([, from, left, to, had]) => {
  const test = ["tests/t.py", "from pkg.a import f", "from pkg.b import f"];
  expect(followed([from, "def f(): 1", left], [to, had, "def f(): 1"], test)).toBe(test[1]);
});

test.for([
  ["that the index leaves out", 'export { g } from "./a.js";', "{}", "ok as equal"],
  ["that the index lists", 'export { equal } from "./a.js";', "{}", "equal"],
  ["that the index gives out unlisted", 'export * from "./a.js";', "{}", "equal"],
  ["with no index", "", "{}", "equal"],
  ["of an entry point", 'export { g } from "./a.js";', '{"exports": {"./a": "./src/a.js"}}', "equal"],
  ["under a wildcard", 'export { g } from "./a.js";', '{"exports": {"./*": "./src/*.js"}}', "equal"],
])("a renamed export %s", ([, index, manifest, imported]) => {
  const use = (entry: string, name = entry) =>
    `import { ${entry} } from "../src/a.js";\nassert.${name}(1, 2);`;
  expect(
    followed(
      ["package.json", manifest, manifest],
      ["src/index.js", index, index],
      ["src/a.js", "export function equal(a) {", "export function ok(a) {"],
      ["test/a.js", use("equal"), use("ok")],
    ),
  ).toBe(use(imported, "equal"));
});
