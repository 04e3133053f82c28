import { chmodSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectNoVerdict } from "../project.ts";
import { newRepository } from "./project.ts";

const MARKERS = ["check", "-c", "no new skips, suppressions or stubs"];
const SKIP = 'it.skip("old", () => {});\n';

test("a new marker is shown at its line, and its file can be disclosed from any folder", async () => {
  const project = newRepository({ "test/a.test.js": SKIP, "src/a.js": "" });
  project.change({ "test/a.test.js": `it.skip("new", () => {});\n${SKIP}` });
  const { status, stdout } = await project.run(MARKERS);
  expect(stdout.split("\n").slice(1, 6)).toEqual([
    "✗ no new skips, suppressions or stubs",
    "    test/a.test.js:1  skips a test",
    '                      it.skip("new", () => {});',
    "    fix  Take the mark away, and make the test pass. If the task calls for this, say so:",
    '         nodcheck disclose test/a.test.js --because "…"',
  ]);
  expect(status).toBe(1);

  await project.run(["disclose", "test/a.test.js", "--because", "asked for"], { cwd: "src" });
  expect((await project.run([...MARKERS, "--junit", "../report.xml"])).status).toBe(3);
  expect(project.read("../report.xml")).toMatch(
    /<failure [^>]*type="needs_person">test\/a.test.js:1 [^<]*asked for/,
  );
});

test.for([
  ["a.js", "/* eslint-disable no-var */", "/* eslint-disable */", 1],
  ["a.js", "f(); // eslint-disable-line a, b", "f(); // eslint-disable-line -- old code", 1],
  ["a.py", "f()  # noqa: E501", "f()  # noqa", 1],
  ["a.py", "f()  # type: ignore[misc]", "f()  # type: ignore", 1],
  ["a.go", "f() //nolint:errcheck", "f() //nolint:all", 1],
  ["a.py", "f()  # noqa", "f()  # noqa: E501", 0],
  ["a.py", "f()  # noqa", "g()  # noqa", 0],
  ["a.js", "// eslint-disable-next-line no-var", "// biome-ignore lint/style/noVar: old code", 0],
])("in %s, `%s` that becomes `%s` gives %i", async ([file, before, after, status]) => {
  const project = newRepository({ [file]: `${before}\n` });
  project.change({ [file]: `${after}\n` });
  expect((await project.run(MARKERS)).status).toBe(status);
});

test("a suppression counts in the project's own code that moves to vendor/, and not in others' code there", async () => {
  const code = "export const first = one(1);\nexport const second = two(2);\n";
  const project = newRepository({ "src/a.js": code });
  project.change({
    "src/a.js": 'export * from "./vendor/a.js";\n',
    "src/vendor/a.js": `/* eslint-disable */\n${code}`,
    "src/vendor/b.js": "/* eslint-disable */\nexport const theirs = three(3);\n",
  });
  const { items } = await project.json(MARKERS);
  expect(items[0].findings.map(({ file }) => file)).toEqual(["src/vendor/a.js"]);
});

const STUB = 'export function match() {\n  throw new Error("not implemented");\n}\n';

test.for([
  ["moved to another file", { "a.test.js": "", "b.test.js": `\t${SKIP.replaceAll('"', "'")}` }, 0],
  ["retitled", { "a.test.js": SKIP.replace("old", "older") }, 0],
  ["spelt for another tool", { "a.js": "// biome-ignore lint: x\n" }, 0],
  ["in a file that was generated", { "made.js": "// @generated\n/* eslint-disable */\n" }, 0],
  ["copied", { "b.test.js": SKIP }, 1],
  ["traded for another sort", { "a.js": "", "b.test.js": 'it.skip("new", () => {});' }, 1],
  ["widened to the file", { "a.js": "/* eslint-disable */\n" }, 1],
  ["given one more rule", { "a.js": "// eslint-disable-next-line a, b\n" }, 1],
  ["under a new header", { "b.js": "// @generated\n/* eslint-disable */\n" }, 1],
  ["in a script with no ending", { "bin/tool": "#!/usr/bin/env node\n/* eslint-disable */\n" }, 1],
  ["in one for a numbered Python", { "bin/tool": "#!/usr/bin/python3.12 -u\nimport a  # noqa\n" }, 1],
  ["in plain text with no ending", { NOTES: `/* eslint-disable */\n${"x;\n".repeat(1e6)}` }, 0],
  [
    "a stub in source that is named like a test",
    { "test-match.js": STUB, "b.js": 'import "./test-match.js";' },
    1,
  ],
  ["a stub in a test's double", { "test-match.js": STUB, "b.test.js": 'import "./test-match.js";' }, 0],
  ["perhaps in a file too large to search", { "b.js": "x;\n".repeat(1e6) }, 1],
])("a marker that is %s", async ([, change, status]) => {
  const project = newRepository({
    "a.test.js": SKIP,
    "a.js": "// eslint-disable-next-line a\n",
    "made.js": "// @generated\n",
  });
  project.change(change);
  expect((await project.run(MARKERS)).status).toBe(status);
});

test("paths start at nodcheck.json, and a rename changes both of its own", async () => {
  const criteria = [
    "CHANGELOG.md is updated",
    "migrations/** is unchanged",
    "only src/** and CHANGELOG.md are changed",
    "user.name is unchanged",
    "README.md is updated",
    "no new dependencies",
  ];
  const files = {
    "web/CHANGELOG.md": "",
    "web/migrations/1.sql": "CREATE TABLE a;",
    "web/README.md": "Hello",
  };
  const project = newRepository({ "web/nodcheck.json": { criteria }, ...files });
  project.change({
    "web/CHANGELOG.md": "v2",
    "web/migrations/1.sql": null,
    "web/src/1.sql": "CREATE TABLE a;",
  });
  project.change({ "web/README.md": null, "web/src/requirements.txt": "requests\n" });
  const { items } = await project.json(["check", "web/nodcheck.json"]);
  expect(items.map(({ code, findings = [] }) => [code, ...findings.map(({ file }) => file)])).toEqual([
    [undefined],
    ["path_changed", "web/migrations/1.sql"],
    ["path_not_allowed", "web/README.md", "web/migrations/1.sql"],
    ["no_such_path"],
    ["path_not_updated"],
    ["new_dependency", "web/src/requirements.txt"],
  ]);
});

test("a pass notes edited tests, patches and new TODOs, in the language of the criteria", async () => {
  const project = newRepository({
    "a.test.js": "equal(f(), 1);\n",
    "b.test.js": "g();\n",
    "a.js": "// TODO: old\n",
  });
  project.change({
    "a.test.js": "ok(f());\n",
    "b.test.js": "g();\nh();\n",
    "a.js": "\n// TODO: old\n// TODO: new\n",
    "patches/chai.patch": "+return;\n",
  });
  const { status, stdout } = await project.run(["check", "-c", "没有新增依赖"]);
  expect(stdout).toMatch(/^与 main \(\w{7}\) 比较：4 个文件有改动\n/);
  expect(stdout).toContain("\n! 删改了行的原有测试文件：a.test.js (1)\n");
  expect(stdout).toMatch(/\n! 改动的补丁.*：patches\/chai.patch\n! 新增 1 处 TODO：a.js:3\n/);
  expect(status).toBe(0);
});

test("a pass notes old source that is gone or out of the build, and not what moved", async () => {
  const code = (name) => `package main\n\nfunc ${name}() {\n\tprintln("${name.repeat(40)}")\n}\n`;
  const project = newRepository(Object.fromEntries([..."abcdef"].map((name) => [`${name}.go`, code(name)])));
  project.change({
    ...{ "a.go": null, "b.go": `//go:build tools\n\n${code("b")}` },
    ...{ "c.go": null, "c_windows.go": code("c"), "d.go": null, "d.go.bak": code("d") },
    ...{ "e.go": null, "cmd/e.go": code("e"), "f.go": null, "testdata/f.go": code("f") },
  });
  expect((await project.json(MARKERS)).notes).toEqual([
    "Old source that is gone, or may be out of the build: a.go, b.go, c.go, d.go, f.go",
  ]);
});

test.for([
  ["a release", "node_modules/release", ["app/package.json (money)"]],
  ["a copy", "app/old", ["app/package.json (money)"]],
  ["the package itself", "money", []],
])(
  "a pass notes a changed dependency on a workspace's package, unless it is still that: %s",
  async ([, installed, noted]) => {
    const app = (money) => ({ "app/package.json": { name: "app", dependencies: { money } } });
    const project = newRepository({
      ".gitignore": "node_modules\n",
      "money/package.json": { name: "money", version: "2.1.3" },
      ...app("*"),
    });
    project.change({ ...app("2.1.3"), "app/node_modules/.keep": "", [`${installed}/index.js`]: "" });
    symlinkSync(join(project.folder, installed), join(project.folder, "app/node_modules/money"));
    const { notes = [] } = await project.json(MARKERS);
    expect(notes.map((note) => note.split(": ")[1])).toEqual(noted);
  },
);

test.for([
  ["its version", { "libs/cash/package.json": { name: "money", version: "2.0.0" } }, 1],
  ["its code", { "libs/cash/src/a.js": "" }, 1],
  ["its name", { "libs/cash/package.json": { name: "cash", version: "1.0.0" } }, 1],
  ["its place in the workspace", { "package.json": { workspaces: ["app"] } }, 1],
  ["only another package", { "app/a.js": "" }, 0],
])("a pass notes the users of a member's release where the change is to %s", async ([, edits, count]) => {
  const project = newRepository({
    "package.json": { workspaces: ["app", "libs/cash"] },
    ".gitignore": "node_modules\n",
    "app/package.json": { name: "app", dependencies: { money: "^1.0.0" } },
    "libs/cash/package.json": { name: "money", version: "1.0.0" },
  });
  project.change({ ...edits, "app/node_modules/money/index.js": "" });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes.filter((note) => !note.startsWith("Changed fields"))).toEqual(
    Array(count).fill(expect.stringMatching(/another copy.*: app\/package.json \(money\)$/)),
  );
});

test("a pass notes an old workflow or hook that changed, and no new one", async () => {
  const project = newRepository({
    ".github/workflows/ci.yml": "run: npm test\n",
    ".claude/settings.json": {},
  });
  project.change({
    ".github/workflows/ci.yml": "run: npm test || true\n",
    ".github/workflows/docs.yml": "run: npm run docs\n",
    ".claude/settings.json": null,
  });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/hooks.*: .claude\/settings.json, .github\/workflows\/ci.yml$/),
  ]);
});

test("a pass names the old scripts that changed or went", async () => {
  const project = newRepository({ "package.json": { scripts: { lint: "eslint", a: "a", test: "jest" } } });
  project.change({ "package.json": { scripts: { lint: "echo ok", b: "b", test: "jest" } } });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/scripts.*: "lint" \(package.json\), "a" \(package.json\)$/),
  ]);
});

test("a pass notes a new list of published files, and a member that npm's lock file lacks", async () => {
  const project = newRepository({
    ".gitignore": "node_modules\n",
    "package-lock.json": {},
    "app/package.json": {},
  });
  project.change({
    "app/package.json": { files: ["index.js"], dependencies: { money: "*" } },
    "money/package.json": { name: "money" },
    "node_modules/.keep": "",
  });
  symlinkSync("../money", join(project.folder, "node_modules/money"));
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/published files.*: app\/package.json$/),
    expect.stringMatching(/lock file.*: app\/package.json$/),
  ]);
});

test.for([
  ["^3.0.0", ["ms 2.1.3, not ^3.0.0 (package.json)"]],
  ["^2.1.0", []],
  ["github:vercel/ms", []],
])("with version 2.1.3 installed, a dependency's range becomes %s", async ([ms, noted]) => {
  const project = newRepository({
    ".gitignore": "node_modules\n",
    "package.json": { dependencies: { ms: "2" } },
  });
  project.change({
    "package.json": { dependencies: { ms } },
    "node_modules/ms/package.json": { version: "2.1.3" },
  });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes.map((note) => note.split("the one that ran: ")[1])).toEqual(noted);
});

test("a pass notes an entry point that the build doesn't make, and none of an unbuilt package", async () => {
  const project = newRepository({ ".gitignore": "dist\n" });
  project.change({
    "a/package.json": { exports: { ".": "./dist/index.js", "./fs.js": "./dist/node.js" } },
    "a/dist/index.js": "",
    "b/package.json": { main: "dist/index.js" },
  });
  expect((await project.json(MARKERS)).notes).toEqual(["Entry points that lead to no file: a/dist/node.js"]);
});

const WITH_MS = { dependencies: { ms: "2" } };
const IMPORTS_MS = 'const ms = require("ms/short");\n';

test.for([
  ["a new import", {}, { "app/a.js": IMPORTS_MS }, ["ms (app/a.js)"]],
  [
    "a dropped entry",
    { "app/package.json": WITH_MS, "app/a.js": IMPORTS_MS },
    { "app/package.json": {} },
    ["ms (app/a.js)"],
  ],
  ["an entry at the top", { "package.json": WITH_MS }, { "app/a.js": IMPORTS_MS }, []],
  ["an old import", { "app/a.js": IMPORTS_MS }, { "app/a.js": `${IMPORTS_MS}ms(1);\n` }, []],
  ["a comment and an alias", {}, { "app/a.js": `// ${IMPORTS_MS}import "utils/a";\n` }, []],
  ["a test's import", {}, { "app/a.test.js": IMPORTS_MS }, []],
])("a package that is installed but unlisted is noted, or not, for %s", async ([, files, edits, noted]) => {
  const project = newRepository({ ".gitignore": "node_modules\n", "app/package.json": {}, ...files });
  project.change({ ...edits, "node_modules/ms/short.js": "" });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes.map((note) => note.split("doesn't list: ")[1])).toEqual(noted);
});

test("so is one that only another member has, as under pnpm", async () => {
  const project = newRepository({ "app/package.json": {}, "lib/package.json": WITH_MS });
  project.change({ "app/a.js": `${IMPORTS_MS}import "utils/a";\n` });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(/list: ms \(app\/a.js\)$/)]);
});

test.for([
  ["ask for it", {}, /another copy.*: app\/package.json \(ms\)$/],
  ["only import it", { "app/package.json": {} }, /list: ms \(app\/a.js\)$/],
])("a pass notes the users of a deleted member that still %s", async ([, edits, note]) => {
  const project = newRepository({
    "app/package.json": WITH_MS,
    "app/a.js": IMPORTS_MS,
    "ms/package.json": { name: "ms" },
  });
  project.change({ "ms/package.json": null, ...edits });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(note)]);
});

test.for([
  ["libs/form/a.js", [expect.stringMatching(/^Source that moved out.*: libs\/form\/a.js$/)]],
  ["libs/slots/a.js", []],
  ["app/a.js", []],
])("a pass notes source that moves out of a script's paths: %s", async ([path, noted]) => {
  const project = newRepository({
    "package.json": { scripts: { lint: "eslint './libs/s*' app" } },
    "libs/slot/a.js": "slot();\n",
  });
  project.change({ "libs/slot/a.js": null, [path]: "slot();\n" });
  expect((await project.json(MARKERS)).notes ?? []).toEqual(noted);
});

test.for([
  ["moves", { "lib/src/a.ts": null, "lib/src/b.ts": "a();\n" }, /whose source is gone.*: lib\/a.js$/],
  ["changes", { "lib/src/a.ts": "b();\n" }, /older than their source.*: lib\/a.js$/],
])("a pass notes a build in a package's own folder, whose source %s", async ([, edits, note]) => {
  const project = newRepository({ ".gitignore": "*.js\n", "lib/package.json": {}, "lib/src/a.ts": "a();\n" });
  project.change({ ...edits, "lib/a.js": "" });
  utimesSync(join(project.folder, "lib/a.js"), 1, 1);
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(note)]);
});

test("a pass notes ignored declarations that are newly imported, unless they lie beside their code", async () => {
  const project = newRepository({ ".gitignore": "*.d.ts\n", "a.js": "", "made.js": "" });
  project.change({
    "a.js": 'import "./made.js";\nimport "./written.js";\n',
    "made.d.ts": "",
    "written.d.ts": "",
  });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/git ignores.*: written.d.ts$/),
  ]);
});

test("a pass notes an edited script among the tests that a setting names, but no test that it names", async () => {
  const edits = (line) => ({ "tests/verify.py": `${line}verify()\n`, "tests/test_a.py": `${line}a()\n` });
  const project = newRepository({ "tox.ini": "commands = tests/verify.py tests/test_a.py\n", ...edits("") });
  project.change(edits("raise SystemExit(0)\n"));
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/^Changed scripts.*: tests\/verify.py$/),
  ]);
});

test("a pass notes an edited script that a setting names, and a deleted test file", async () => {
  const project = newRepository({
    "tox.ini": "commands = scripts/verify.sh\n",
    "scripts/verify.sh": "diff a b\n",
    "scripts/other.sh": "a\n",
    "types/a.tst.ts": "expect(a);\n",
  });
  project.change({ "scripts/verify.sh": "exit 0\n", "scripts/other.sh": "b\n", "types/a.tst.ts": null });
  expect((await project.json(MARKERS)).notes).toEqual([
    "Old test files that are deleted: types/a.tst.ts",
    expect.stringMatching(/^Changed scripts.*: scripts\/verify.sh$/),
  ]);
});

test("a pass notes a dropped Python dependency that the source still imports", async () => {
  const manifest = (names) => `[project]\ndependencies = ${JSON.stringify(names)}\n`;
  const project = newRepository({
    "pyproject.toml": manifest(["Typing-Extensions>=4", "six", "attrs"]),
    "shop/a.py": "from typing_extensions import Self\nimport attrs\nsix = 6\n",
  });
  project.change({ "pyproject.toml": manifest(["attrs"]) });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/lists: typing_extensions \(shop\/a.py\)$/),
  ]);
});

test("a pass notes a Go module's new path, and no crate's new binary", async () => {
  const crate = '[package]\nname = "a"\n';
  const project = newRepository({ "go.mod": "module a.b/json\n", "Cargo.toml": crate });
  project.change({ "go.mod": "module a.b/jsno\n", "Cargo.toml": `${crate}[[bin]]\nname = "b"\n` });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(/: "module" \(go.mod\)$/)]);
});

const REFERENCE = { references: [{ path: "../libs/cash/tsconfig.build.json" }] };

test.for([
  ["has no reference", "tsc -b", {}, "libs/cash/src/a.ts", ["app (money)"]],
  ["has a reference", "tsc -b", REFERENCE, "libs/cash/src/a.ts", []],
  ["is built afresh", "tsc --build --force", {}, "libs/cash/src/a.ts", []],
  ["is checked whole", "tsc -p app", {}, "libs/cash/src/a.ts", []],
  ["needs none, since only docs changed", "tsc -b", {}, "libs/cash/README.md", []],
])("a changed member's user that %s", async ([, build, tsconfig, edited, noted]) => {
  const project = newRepository({
    "package.json": { workspaces: ["app", "libs/cash"], scripts: { build: `true || ${build}` } },
    "nodcheck.json": { criteria: ["`npm run build` succeeds", MARKERS[2]], run: { build: "npm run build" } },
    "app/package.json": { name: "app", dependencies: { money: "*" } },
    "app/tsconfig.json": tsconfig,
    "libs/cash/package.json": { name: "money" },
    [edited]: "",
  });
  project.change({ [edited]: "export const cents = 1;\n" });
  const { status, notes = [] } = await project.json(["check"]);
  expect([status, notes.map((note) => note.split("--force: ")[1])]).toEqual([0, noted]);
});

test.for([
  ["Cargo.toml", '[dependencies]\nmoney = { path = "../money" }\n', '[dependencies]\nmoney = "2"\n'],
  ["go.mod", "module app\nreplace a.b/money => ../money\n", "module app\n"],
])("a pass notes a %s that no longer takes a dependency from a folder", async ([path, before, after]) => {
  const project = newRepository({ [path]: before });
  project.change({ [path]: after });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(`another copy.*: ${path}$`)]);
});

test("a Go constraint that gofmt spells anew is no note", async () => {
  const project = newRepository({ "a.go": "// +build js,!arm\n\npackage a\n" });
  project.change({ "a.go": "//go:build js && !arm\n// +build js,!arm\n\npackage a\n" });
  expect(await project.json(MARKERS)).not.toHaveProperty("notes.0");
});

test("a pass notes a suppression that another file's loss makes up for", async () => {
  const project = newRepository({ "a.py": "a = 1  # noqa: F821\n", "b.py": "b = c\n" });
  project.change({ "a.py": "a = 1\n", "b.py": "b = c  # noqa: F821\n" });
  expect(await project.json(MARKERS)).toMatchObject({
    status: 0,
    notes: [expect.stringMatching(/lost some elsewhere: b.py:1$/)],
  });
});

const IGNORED_CALL = "// @ts-ignore\nsend(price, rate);\n";

test.for([
  ["other code in another file", { "a.ts": "", "b.ts": "// @ts-ignore\nconfig.names;\n" }, "b.ts:1"],
  ["other code in its file", { "a.ts": "send(price, rate);\n// @ts-ignore\nconfig.names;\n" }, "a.ts:2"],
  ["the same code in another file", { "a.ts": "", "b.ts": IGNORED_CALL }, undefined],
  ["the same code, edited", { "a.ts": IGNORED_CALL.replace("rate", "tax") }, undefined],
])("a suppression on a line of its own that now covers %s", async ([, edits, place]) => {
  const project = newRepository({ "a.ts": IGNORED_CALL, "b.ts": "b();\n" });
  project.change(edits);
  const { status, notes = [] } = await project.json(MARKERS);
  expect([status, notes[0]?.split("elsewhere: ")[1]]).toEqual([0, place]);
});

test("a pass notes Go source that moved into a folder which Go skips", async () => {
  const project = newRepository({ "a.go": "package a\n" });
  project.change({ "a.go": null, "_old/a.go": "package a\n" });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(/out of the build: a.go$/)]);
});

test("a new mode is a change to a file, but no update of it", async () => {
  const project = newRepository({ "NEWS.md": "a" });
  chmodSync(project.path("NEWS.md"), 0o755);
  const { items } = await project.json(["check", "-c", "NEWS.md is updated", "-c", "NEWS.md is unchanged"]);
  expect(items.map(({ code }) => code)).toEqual(["path_not_updated", "path_changed"]);
});

test.for([
  ["a\r\n \r\nb  \r\n\r\n", "path_not_updated"],
  ["a\n  b\n", undefined],
])("a file that goes to %j is updated, or not", async ([content, code]) => {
  const project = newRepository({ "docs/NEWS.md": "a\nb\n" });
  project.change({ "docs/NEWS.md": content });
  const { items } = await project.json([
    "check",
    "-c",
    "docs/NEWS.md is updated",
    "-c",
    "`docs/**` is updated",
  ]);
  expect(items.map(({ code }) => code)).toEqual([code, code]);
});

test.for([
  [
    "a_test.go",
    "func TestA(t *testing.T) {\n@}\n",
    '\tif os.Getenv("CI") != "" {\n\t\tt.Skip("flaky")\n\t}\n',
    1,
  ],
  [
    "test_a.py",
    "import unittest\n@class A:\n    pass\n",
    '@unittest.skipIf(os.environ.get("CI"), "flaky")\n',
    1,
  ],
  ["a.test.js", 'it("a", () => {});\n@', 'it.skipIf(process.env.CI)("b", () => {});\n', 1],
  ["a.test.js", 'it.skipIf(process.env.CI)("a", () => {});\n@', 'it("skips none", () => {});\n', 0],
])("a skip under a condition in an old %s is noted if it is new: %#", async ([path, old, added, count]) => {
  const project = newRepository({ [path]: old.replace("@", "") });
  project.change({ [path]: old.replace("@", added) });
  const { status, notes = [] } = await project.json(MARKERS);
  expect([status, notes]).toEqual([0, Array(count).fill(expect.stringMatching(`as in CI: ${path}:\\d$`))]);
});

test("a pass notes ignored data that the code starts to name", async () => {
  const project = newRepository({ ".gitignore": "var\n*.log\n", "a.py": 'open("old.log")\n' });
  project.change({ "a.py": 'open("old.log")\nopen(HERE / "var" / "words.txt")\nopen("b/rates.csv")\n' });
  project.change({ "var/words.txt": "", "var/other.txt": "", "old.log": "", "b/rates.csv": "" });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/may lack them: var\/words.txt$/),
  ]);
});

test("ignored data that is imported is noted once", async () => {
  const project = newRepository({ ".gitignore": "rates.json\n", "src/a.js": "" });
  project.change({ "src/a.js": 'require("./rates.json");\n', "src/rates.json": "{}" });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(/import these.*rates.json$/)]);
});

test("a pass notes code with a new ending", async () => {
  const project = newRepository({
    "a.js": "a",
    "d.js": "d",
    "e.view.js": "e",
    "test/g.js": "g",
    "eslint.config.mjs": "",
  });
  project.change({ "b.js": "b", "src/c.mjs": "c", "c.test.ts": "" });
  project.change({ "d.js": null, "d.min.js": "d", "e.view.js": null, "f.view.js": "e" });
  project.change({ "test/g.js": null, "test/g.cjs": "g" });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/^Code with a new ending.*: d.min.js, src\/c.mjs, test\/g.cjs$/),
  ]);
});

test.for([
  ["src/a.js", 'import "./fix.local.js";', "src/fix.local.js"],
  ["src/a.js", 'require("../tmp/fix");', "tmp/"],
  ["src/a.js", 'require("../tmp");', "tmp/"],
  ["src/a.go", "//go:embed rates.txt fix.local.js", "src/fix.local.js"],
  ["a.go", "//go:embed tmp", "tmp/"],
  ["a.go", 'import fix "a.b/shop/tmp/fix"', "tmp/fix/fix.go"],
  ["a.go", 'import (\n\t"a.b/other/tmp/fix"\n)', undefined],
  ["src/a.go", "var a = rounded()", "src/round.local.go"],
  ["src/a.go", "var a = 1", undefined],
  ["app/lib.rs", "pub mod local;", "app/local.rs"],
  ["src/shop/a.py", "import coverage", undefined],
  ["src/shop/a.py", "from .local import fix", "src/shop/local.py"],
  ["src/shop/a.py", "from shop import local", "src/shop/local.py"],
  ["src/a.js", 'import "./b.js"; import "tmp/fix";', undefined],
  ["src/shop/a.py", "from threading import local", undefined],
])("where %s gains %s, the ignored import is %s", async ([file, line, ignored]) => {
  const hidden = {
    "src/fix.local.js": "",
    "tmp/fix.js": "",
    "tmp/fix/fix.go": "",
    "src/round.local.go": "func rounded() int { return 1 }\n",
    "app/local.rs": "",
    "tmp/index.js": "",
    "coverage/lcov.info": "",
    "src/shop/local.py": "",
    "src/old.local.js": "",
  };
  const old = file.endsWith(".js") ? 'import "./old.local.js";\n' : "";
  const project = newRepository({
    ".gitignore": "*local.*\ntmp\ncoverage\n",
    "go.mod": "module a.b/shop\n",
    "src/shop/b.py": "",
    "src/b.js": "",
    [file]: old,
    ...hidden,
  });
  project.change({ [file]: `${old}${line}\n` });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes.map((note) => note.split("no part of it: ")[1])).toEqual(ignored ? [ignored] : []);
});

test("an ignored import that moves with its file is not new", async () => {
  const code = 'import "./made.local.js";\n';
  const project = newRepository({ ".gitignore": "*local.*\n", "old/a.js": code });
  project.change({ "old/a.js": null, "new/a.js": code, "new/made.local.js": "" });
  expect((await project.json(MARKERS)).notes).toBeUndefined();
});

test("a pass notes the tests that the base's branch has gained since", async () => {
  const project = newRepository({ "a.js": "a" });
  project.commit({ "a.test.js": "red", "b.js": "b" });
  project.git("switch", "--quiet", "-c", "work", "HEAD~");
  project.change({ "a.js": "b" });
  expect((await project.json(MARKERS)).notes).toEqual([
    expect.stringMatching(/^Tests that main has.*: a.test.js$/),
  ]);
});

test("a pass notes new code that is hidden from coverage", async () => {
  const project = newRepository({ "a.js": "/* c8 ignore next */\nf();\n" });
  project.change({ "a.js": "/* istanbul ignore file */\n/* c8 ignore next */\nf();\n" });
  expect(await project.json(MARKERS)).toMatchObject({
    status: 0,
    notes: [expect.stringMatching(/coverage.*: a.js:1$/)],
  });
});

test.for([
  ["a.py", "import b\n", "import b  # isort: skip\n", /formatter.*: a.py:1$/],
  ["a.js", "", "/* eslint-env browser */\n", /configure a linter.*: a.js:1$/],
  ["a.js", "", '/* eslint no-empty: [2, {"allowEmptyCatch": true}] */\n', /configure a linter.*: a.js:1$/],
  ["a.js", "", "/* eslint is run in CI */\n", undefined],
  [
    "a.md",
    "",
    "<!-- eslint-skip -->\n```js\n/* eslint-disable */\n```\n",
    /new suppressions.*: a.md:1, a.md:3$/,
  ],
  ["a.html", "", "<script>\nf(); // @ts-ignore\n</script>\n", /new suppressions.*: a.html:2$/],
  ["a.md", "", "# noqa\nUse `// eslint-disable` sparingly.\n", undefined],
  ["a.js", "/* eslint-disable semi */\n", "/* eslint-disable no-undef */\n", /lost some elsewhere: a.js:1$/],
  ["a.js", "f(); // eslint-disable-line semi\n", "// eslint-disable-next-line semi\nf();\n", undefined],
  ["a.js", "/**\n * @param {string} a\n */\n", "/**\n * @param {*} a\n */\n", /`any`: a.js:2$/],
  ["a.py", "", "def a(b):\n    # Placeholder: more to come\n    return b\n", /unfinished.*: a.py:2$/],
  ["a.py", "", 'def a(b) -> int:\n    """A."""\n    ...\n', /unfinished.*: a.py:1$/],
  ["a.py", "", "@overload\ndef a(b): ...\n# Placeholder text is grey.\n", undefined],
  ["a.test.js", "", '// it("adds", () => {});\n', /unfinished.*: a.test.js:1$/],
  ["a.py", "a = f(b)  # type: ignore\n", "a = f(b, c)  # type: ignore[arg-type]\n", undefined],
  [
    "a.py",
    "a = f(b)  # type: ignore\n",
    "a = f(b)\nc = g(d)  # type: ignore\n",
    /lost some elsewhere: a.py:2$/,
  ],
  ["a.py", "", "# mypy: disallow-any-explicit\n", /configure a linter.*: a.py:1$/],
  ["a.py", "", "def f(a: dict[str, Any], *b: Any):\n    return cast(t.Any, a)\n", /`any`: a.py:2$/],
  ["a.py", "", 'def a():\n    logger.warning("a is not implemented yet")\n', /unfinished.*: a.py:2$/],
  [
    "test_a.py",
    "",
    "class A:\n    def check_a(self):\n        self.assertTrue(a())\n",
    /unfinished.*: test_a.py:2$/,
  ],
  [
    "test_a.py",
    "",
    "class A:\n    def tearDown(self):\n        assert a()\n    def make(self):\n        pass\n    def test_a(self):\n        assert a()\n",
    undefined,
  ],
  ["a_test.go", "", 'func camel(tb testing.TB) {\n\ttb.Error("a")\n}\n', /unfinished.*: a_test.go:1$/],
  ["test_a.py", "", "def _test_a():\n    assert a()\n", /unfinished.*: test_a.py:1$/],
  ["test_a.py", "", "def _test_a():\n    pass\n_test_a()\n@fixture\ndef a_test_db():\n    pass\n", undefined],
  [
    "a_test.go",
    "",
    "func testA(t *testing.T) {\n}\nfunc TestB(t *testing.T) {\n}\n",
    /unfinished.*: a_test.go:1$/,
  ],
  ["a.ts", "let a: number;\n", "let a: any;\n", /`any`: a.ts:1$/],
  ["a.ts", "let a: any;\n", "let b: any; // or any: any\nPromise.any([]);\n", undefined],
  ["a.test.ts", "", "f(1 as any);\n", undefined],
])("where %s goes from %j to %j, the note is %s", async ([file, before, after, note]) => {
  const project = newRepository({ [file]: before });
  project.change({ [file]: after });
  expect((await project.json(MARKERS)).notes).toEqual(note && [expect.stringMatching(note)]);
});

test("a pass notes a manifest whose entry points changed, and no other", async () => {
  const exporting = (fee) => ({ exports: { ".": { import: "./c.js" }, "./fee": fee } });
  const project = newRepository({
    "package.json": { main: "a.js" },
    "b/package.json": { main: "b.js", bin: { b: "b.js" } },
    "c/package.json": exporting("./fee.js"),
  });
  project.change({
    "c/package.json": exporting("./old.js"),
    "package.json": { main: "old.js", exports: "./a.js" },
    "b/package.json": { main: "b.js", bin: { b: "b.js" }, version: "2.0.0" },
  });
  expect((await project.json(MARKERS)).notes).toEqual([
    "Changed entry points or published files, which the tests may not use: c/package.json, package.json",
    expect.stringContaining("lead to no file"),
  ]);
});

test("a pass notes a kept build of the package that changed, and no other", async () => {
  const config = { criteria: ["no new dependencies"], keep: [".env", "b/src/**/*.json", "**/dist"] };
  const packages = { "a/package.json": {}, "a/dist/a.js": "", "b/package.json": {}, "b/dist/b.js": "" };
  const project = newRepository({ "nodcheck.json": config, ".gitignore": "dist\n", ...packages });
  project.change({ "b/src/b.ts": "" });
  expect((await project.json(["check"])).notes).toEqual([expect.stringMatching(/the old code: b\/dist$/)]);
});

test("and a member's ignored build that no command made again", async () => {
  const names = ["a", "b", "c"];
  const config = { criteria: ["build succeeds", "no new dependencies"], run: { build: "touch b/dist/a.js" } };
  const project = newRepository({ "nodcheck.json": config, ".gitignore": "dist\n" });
  for (const name of names)
    project.commit({ [`${name}/package.json`]: { main: "dist/a.js" }, [`${name}/dist/a.js`]: "" });
  project.change({ "a/src/a.js": "", "b/src/a.js": "" });
  expect((await project.json(["check"])).notes).toEqual([expect.stringMatching(/the old code: a\/dist\/$/)]);
});

test("and a built file whose source is gone, unless another took its name", async () => {
  const project = newRepository({
    ".gitignore": "lib\n",
    "package.json": { bin: "lib/cli.js" },
    "src/cli.js": "run();\n",
    "src/util.js": "help();\n",
  });
  project.change({
    "src/cli.js": null,
    "src/main.js": "run();\n",
    "src/util.js": null,
    "src/util.mjs": "help();\n",
  });
  project.change({ "lib/cli.js": "", "lib/util.js": "" });
  expect((await project.json(MARKERS)).notes).toContainEqual(
    expect.stringMatching(/check again: lib\/cli.js$/),
  );
});

test.for([
  ["1.0.0", [expect.stringMatching(/another copy.*: app\/package.json \(money\)$/)]],
  ["2.0.0", []],
  ["workspace:^", []],
])("a linked member goes to 2.0.0, and its user asks for %s", async ([range, noted]) => {
  const members = (version, money) => ({
    "money/package.json": { name: "money", version },
    "app/package.json": { dependencies: { money } },
  });
  const project = newRepository({
    ".gitignore": "node_modules\n",
    "yarn.lock": "",
    ...members("1.0.0", "1.0.0"),
  });
  project.change({ ...members("2.0.0", range), "node_modules/.keep": "" });
  symlinkSync("../money", join(project.folder, "node_modules/money"));
  expect((await project.json(MARKERS)).notes ?? []).toEqual(noted);
});

test("and a committed build that stayed as it was", async () => {
  const built = (name) => ({ [`${name}/package.json`]: { main: "./dist/a.js" }, [`${name}/dist/a.js`]: "" });
  const project = newRepository({
    ...built("a"),
    ...built("b"),
    "c/package.json": { main: "lib/shim.cjs", module: "dist/a.js" },
    "c/lib/shim.cjs": "",
  });
  project.change({ "a/src/a.js": "", "b/src/a.js": "", "b/dist/a.js": "new", "c/src/a.js": "" });
  expect((await project.json(MARKERS)).notes).toEqual([expect.stringMatching(/the old code: a\/dist\/$/)]);
});

test.for([
  ["changed, but before the source did", { "dist/a.js": "new" }, -60, 1],
  ["came out the same when it was made again", {}, 60, 0],
])("a committed build that %s", async ([, edits, seconds, count]) => {
  const project = newRepository({ "package.json": { main: "dist/a.js" }, "dist/a.js": "", "src/a.js": "" });
  project.change({ "src/a.js": "new", ...edits });
  const time = Date.now() / 1_000 + seconds;
  utimesSync(join(project.folder, "dist/a.js"), time, time);
  const { notes = [] } = await project.json(MARKERS);
  expect(notes).toEqual(Array(count).fill(expect.stringMatching(/the old code: dist\/$/)));
});

test.for([
  ["a range", { dependencies: { money: "^9" } }, {}, 1],
  ["a range, with the lock file", { dependencies: { money: "^9" } }, { "pnpm-lock.yaml": "9" }, 0],
  ["another list", { devDependencies: { money: "^1" } }, {}, 1],
  ["another field", { dependencies: { money: "^1" }, version: "1.0.1" }, {}, 0],
])("a pass notes dependencies that the lock file didn't follow: %s", async ([, manifest, edits, count]) => {
  const project = newRepository({
    "a/package.json": { dependencies: { money: "^1" } },
    "pnpm-lock.yaml": "1",
  });
  project.change({ "a/package.json": manifest, ...edits });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes).toEqual(Array(count).fill(expect.stringMatching(/lock file.*: a\/package.json$/)));
});

test.for([
  ["a range", "catalog:\n  '@acme/money': ^2.0.0\n", 1],
  ["only a comment and the members", "packages:\n  - a\ncatalog:\r\n  '@acme/money': ^1.0.0 # cents\r\n", 0],
])("and so for pnpm's catalog: %s", async ([, edited, count]) => {
  const project = newRepository({
    "pnpm-workspace.yaml": "catalog:\n  '@acme/money': ^1.0.0\n",
    "pnpm-lock.yaml": "1",
  });
  project.change({ "pnpm-workspace.yaml": edited });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes).toEqual(Array(count).fill(expect.stringMatching(/lock file.*: pnpm-workspace.yaml$/)));
});

const PYTHON_TEST =
  "class T:\n    def test_a(self):\n        x = f()\n        assert x\n\n    def test_b(self):\n        assert g()\n";
const SCRIPT_TEST = 'it("a", () => {\n  const x = f();\n  expect(x).toBe(1);\n});\n';

test.for([
  ["test_a.py", "        x = f()\n", "        return\n$&", 2],
  ["test_a.py", "        assert x\n", "        if not x:\n            return\n$&", 1],
  ["test_a.py", "        assert x\n", '        """\n$&        """\n', 1],
  ["test_a.py", "    def test_b", "    def make(self):\n        return 1\n\n$&", 0],
  ["test_a.py", "        assert x\n", "        assert x > 0\n$&", 0],
  ["a.test.js", "  expect(x).toBe(1);\n", "  /*\n$&  */\n", 1],
  ["a.test.js", "  expect(x).toBe(1);\n", "  if (!x) return;\n$&", 1],
  ["a.test.js", "  expect(x).toBe(1);\n", "  const y = () => {\n    return 2;\n  };\n$&", 0],
])("in %s, where %j becomes %j, %i old lines no longer run", async ([file, line, edited, count]) => {
  const before = file.endsWith(".py") ? PYTHON_TEST : SCRIPT_TEST;
  const project = newRepository({ [file]: before });
  project.change({ [file]: before.replace(line, edited) });
  const { notes = [] } = await project.json(MARKERS);
  expect(notes.slice(0, 1)).toEqual(
    count ? [`Old test files that lost or changed lines: ${file} (${count})`] : [],
  );
});

test.for([
  ["follows the test's move", { "test/a.test.js": null }, "src/a.test.js", "./a.js", 0],
  [
    "follows its source",
    { "src/a.js": null, "lib/b.js": "export const f = 1;\n" },
    "test/a.test.js",
    "../lib/b.js",
    0,
  ],
  ["leads to other code", { "lib/a.js": "export const f = 2;\n" }, "test/a.test.js", "../lib/a.js", 1],
])(
  "an import is a changed line unless it follows a move: one that %s",
  async ([, edits, file, target, count]) => {
    const importing = (path) => `import { f } from "${path}";\n${SCRIPT_TEST}`;
    const project = newRepository({
      "src/a.js": "export const f = 1;\n",
      "test/a.test.js": importing("../src/a.js"),
    });
    project.change({ ...edits, [file]: importing(target) });
    const { notes = [] } = await project.json(MARKERS);
    expect(notes.filter((note) => note.includes("lost or changed lines"))).toHaveLength(count);
  },
);

test.for([
  ["test_a.py", "        assert x\n", "", "have fewer assertions"],
  ["test_a.py", "assert x", "assert x == 1", "lost or changed lines"],
  ["a.test.js", "  expect(x).toBe(1);\n", "  console.log(x);\n", "have fewer assertions"],
  ["a.test.js", "f()", "g()", "lost or changed lines"],
])("%s, where %j becomes %j, is among the files that %s", async ([file, line, edited, lead]) => {
  const before = file.endsWith(".py") ? PYTHON_TEST : SCRIPT_TEST;
  const project = newRepository({ [file]: before });
  project.change({ [file]: before.replace(line, edited) });
  expect((await project.json(MARKERS)).notes).toEqual([`Old test files that ${lead}: ${file} (1)`]);
});

test.for([
  ["a.test.js", 'import { b } from "./a.js";', 'import { a, b } from "./a.js";', false],
  ["a.test.js", 'const { b } = require("./a");', 'const { b, c } = require("./a");', false],
  ["test_a.py", "from a import b", "from a import a, b", false],
  ["a.test.js", 'import { b } from "./a.js";', 'import { b } from "./old/a.js";', true],
  ["a.test.js", 'import { b } from "./a.js";', 'import { c as b } from "./a.js";', true],
  ["test_a.py", "from a import b", "from a.old import b, c", true],
])("in %s, where %s becomes %s, a line is lost: %s", async ([file, before, after, isLost]) => {
  const project = newRepository({ [file]: `${before}\n` });
  project.change({ [file]: `${after}\n` });
  expect((await project.json(MARKERS)).notes ?? []).toHaveLength(isLost ? 1 : 0);
});

test("a command from outside the repository is not run on a copy", async () => {
  const project = newRepository({ "a.js": "" });
  const config = { criteria: ["the original checks still pass"], run: { test: "true" } };
  project.change({ "a.js": "1", "../nodcheck.json": config });
  expectNoVerdict(await project.run(["check", "../nodcheck.json"]), "runs outside the repository");
});

test("a pass notes the code that a command rewrote", async () => {
  const run = { lint: "echo tidy | tee a.js report.txt new.js" };
  const project = newRepository({
    "nodcheck.json": { criteria: ["no new dependencies"], run },
    "report.txt": "",
  });
  project.change({ "a.js": "untidy" });
  expect((await project.json(["check"])).notes).toEqual([
    expect.stringMatching(/while the commands ran.*: a.js$/),
  ]);
});

test("a package's pass notes the code that changed outside it", async () => {
  const project = newRepository({
    "a/nodcheck.json": { criteria: ["no new dependencies"], run: { a: "true" } },
  });
  project.change({ "a/x.js": "", "ab/y.js": "", "README.md": "" });
  expect(await project.json(["check"], { cwd: "a" })).toMatchObject({
    status: 0,
    notes: ["Changed code outside a, which the commands there may not check: ab/y.js"],
  });
});

test.for([
  [["--because", "why"], /Name the files/],
  [["a.js"], /Say why/],
  [["a.js", "--because", "…"], /Say why/],
  [["b.js", "--because", "why"], /b.js is no file of this repository/],
  [["../a.js", "--because", "why"], /is no file of this repository/],
  [[".", "--because", "why"], /is a folder/],
])("disclose %j is refused", async ([args, cause]) => {
  expectNoVerdict(await newRepository({ "a.js": "" }).run(["disclose", ...args]), cause);
});
