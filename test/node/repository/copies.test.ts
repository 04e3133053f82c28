import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { snapshotWorkTree } from "../../../src/node/repository/git/work-tree.ts";
import { installRunner, lacks } from "../../support/runners.ts";
import { listed, makeProject } from "./project.ts";

const PROVE = { proveIsolation: true };
const nodeTest = (path: string) =>
  `require("node:test")("is right", () => require("node:assert").equal(require(${JSON.stringify(path)}), 1));`;

describe("a copy's files", () => {
  const ignoring = { ".gitignore": "node_modules\n*.local\n.env\ndist\n*cache\n", "a.js": "" };
  const ignored = {
    "node_modules/third/index.js": "",
    "node_modules/.cache/old": "",
    "src/generated.local": "",
    "test/cheat.local": "",
    ".env": "",
    "dist/built.js": "",
    "build-cache/CACHEDIR.TAG": "",
  };
  const LIST = "find -L . -name .git -prune -o -type f -print | LC_ALL=C sort";
  const settings = { keep: [".env"], isTestOrSetting: (path: string) => path.startsWith("test/") };

  test("are the tree's, the dependencies, what is kept, and generated inputs unless it is clean", async () => {
    const { write, copy, tree } = await makeProject(ignoring);
    write({ ...ignored, ".gitignore": `${ignoring[".gitignore"]}hidden.js\n`, "hidden.js": "" });
    const filesIn = async (clean: boolean) =>
      (await copy(LIST, { clean }, { ...settings, baseTree: tree })).output
        .replaceAll("./", "")
        .trim()
        .split("\n");
    const always = [".env", ".gitignore", "a.js", "node_modules/third/index.js"];
    expect(await filesIn(true)).toEqual(always);
    expect(await filesIn(false)).toEqual([...always, "dist/built.js", "src/generated.local"].sort());
  });

  test("leave out the build of a package that the tree lacks", async () => {
    const { write, copy } = await makeProject(ignoring);
    write({ "new/package.json": "{}", "new/dist/a.js": "", "dist/package.json": "{}", "made/a.local": "" });
    expect((await copy("ls -d */")).output).toBe("dist/\nmade/\n");
  });

  test.for(["dist", "./dist/", "dist/*.js", "*/built.js", "**/built.js", "{dist,out}/built.js", ""])(
    "include a file in an ignored folder that is kept as %s",
    async (glob) => {
      const { write, copy } = await makeProject(ignoring);
      write({ "dist/built.js": "" });
      expect((await copy("ls dist", { clean: true }, { keep: [glob] })).output).toBe("built.js\n");
    },
  );

  describe("in a sparse checkout", () => {
    const packages = { "a/a.js": "", "b/b.js": "", "c/deep/c.js": "" };
    const SHOW = "ls; git status --porcelain";

    test.for(["--sparse-index", "--no-sparse-index"])("are those of the work tree (%s)", async (option) => {
      const { git, write, copy, tree } = await makeProject(packages);
      const filesIn = async () => (await copy(SHOW, { keepResult: true }, { baseTree: tree })).output;
      git("sparse-checkout", "set", "--cone", option, "a");
      write({ "a/a.js": "edited" });
      expect(await filesIn()).toBe("a\n");
      git("sparse-checkout", "add", "b");
      expect(await filesIn()).toBe("a\nb\n");
    });

    test("include what was checked out when the work tree was the base", async () => {
      const { repository, git, write, copy } = await makeProject(packages);
      git("sparse-checkout", "set", "--cone", "a", "b");
      const baseTree = await snapshotWorkTree(repository);
      write({ "a/a.js": "breaks b" });
      git("sparse-checkout", "set", "a");
      expect((await copy("ls", { tree: "now" }, { baseTree })).output).toBe("a\nb\n");
    });

    test("include omitted tests of the code that is there", async () => {
      const { git, copy } = await makeProject({ ...packages, "b/b.test.js": "", "test/a.test.js": "" });
      git("sparse-checkout", "set", "--cone", "a");
      const isTestOrSetting = (path) => path.includes(".test.");
      expect((await copy("ls", {}, { isTestOrSetting })).output).toBe("a\ntest\n");
    });

    test("are all of them if the change reaches one that is omitted", async () => {
      const { git, write, commit, copy, tree } = await makeProject(packages);
      write({ "b/b.js": "broken" });
      commit();
      git("sparse-checkout", "set", "--cone", "a");
      expect((await copy("ls", {}, { baseTree: tree })).output).toBe("a\nb\nc\n");
    });
  });

  test("can be written, tagged and pushed without touching the user's", async () => {
    const { root, write, copy, git, commit } = await makeProject(ignoring);
    symlinkSync(join(root, "a.js"), join(root, "absolute"));
    const tree = commit();
    write(ignored);
    vi.stubEnv("GIT_DIR", join(root, ".git"));
    const writes = "absolute .env dist/built.js node_modules/new node_modules/.cache/old";
    const line = `mkdir node_modules/.cache && echo x | tee ${writes} && git tag made && ! git push -q --tags && pwd`;
    const run = await copy(line, { tree }, settings);
    vi.stubEnv("GIT_DIR", undefined);
    expect(run.exitCode).toBe(0);
    expect([git("status", "--porcelain"), git("tag")]).toEqual(["", ""]);
    for (const path of Object.keys(ignored)) expect(readFileSync(join(root, path), "utf8")).toBe("");
    expect(readdirSync(join(root, "node_modules"))).toEqual([".cache", "third"]);
    expect(
      existsSync(
        readFileSync(run.logPath ?? "", "utf8")
          .trim()
          .split("\n")
          .at(-1) ?? "",
      ),
    ).toBe(false);
  });

  test("take what a command writes to a path in the environment, and still read tools' caches", async () => {
    const { root, write, copy } = await makeProject(ignoring);
    write({ "out.txt": "mine", "reports/a": "mine", ".cache/tool": "cached" });
    const paths = { OUT: "out.txt", REPORTS: "reports", NEW: "new.txt", CACHE: ".cache" };
    for (const [name, path] of Object.entries(paths)) vi.stubEnv(name, join(root, path));
    const run = await copy('echo x | tee "$OUT" "$REPORTS/a" "$NEW" >/dev/null && cat "$CACHE/tool"');
    for (const name of Object.keys(paths)) vi.stubEnv(name, undefined);
    expect(run.output).toBe("cached");
    for (const path of ["out.txt", "reports/a"]) expect(readFileSync(join(root, path), "utf8")).toBe("mine");
    expect(existsSync(join(root, "new.txt"))).toBe(false);
  });

  test("take what is written to .git or a cache through the environment, though programs stay", async () => {
    const { root, write, copy } = await makeProject({ ".gitignore": ".cache\n.tools\n" });
    const mine = { ".git/notes/a": "mine", ".git/stamp": "mine", ".cache/a": "mine" };
    write({ ...mine, ".tools/bin/tool": "" });
    const paths = { NEW: ".cache/new/b", NOTES: ".git/notes", STAMP: ".git/stamp", CACHE: ".cache" };
    const variables = {
      ...Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, join(root, path)])),
      PATH: `${process.env.PATH}:${root}/.tools/bin`,
    };
    const files = '"$NOTES/a" "$STAMP" "$CACHE/a"';
    const line = `cat ${files} && echo x | tee ${files} >/dev/null && test "\${PATH##*:}" = ${root}/.tools/bin`;
    expect(await copy(line, {}, { variables })).toMatchObject({ output: "mine".repeat(3), exitCode: 0 });
    for (const path of Object.keys(mine)) expect(readFileSync(join(root, path), "utf8")).toBe("mine");
  });

  test("include each submodule, at its commit or with its uncommitted edits", async () => {
    const inner = await makeProject({ value: "committed" });
    const { repository, git, commit, write, copy } = await makeProject({});
    git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.root, "a lib");
    const tree = commit();
    expect(await snapshotWorkTree(repository)).toBe(tree);
    write({ "a lib/value": "edited" });
    expect((await copy("cat 'a lib/value'", { tree })).output).toBe("committed");
    expect((await copy("cat 'a lib/value'", { tree: "now" })).output).toBe("edited");
  });

  test("are those of a shallow clone too, with its line ends", async () => {
    const { root, git, commit, copy, write } = await makeProject({ a: "1\n" });
    const tree = commit({ a: "2\n" });
    write({ ".git/shallow": `${git("rev-parse", "HEAD")}\n` });
    git("config", "core.autocrlf", "true");
    const run = await copy("cat a; git rev-list --count HEAD; basename $PWD", { tree });
    expect(run.output).toBe(`2\r\n1\n${root.split("/").at(-1)}\n`);
  });
});

describe("isolation", () => {
  test("a workspace's packages come from the copy", async () => {
    const files = { "packages/one/index.js": "module.exports = 2;", "a.test.js": nodeTest("@scope/one") };
    const { root, write, copy } = await makeProject(files);
    mkdirSync(join(root, "node_modules/@scope"), { recursive: true });
    symlinkSync("../../packages/one", join(root, "node_modules/@scope/one"));
    write({ "packages/one/index.js": "module.exports = 1;" });
    const run = await copy("node --test", PROVE);
    expect(listed(run)).toEqual(["a.test.js: is right: failed"]);
    expect(run.notIsolated).toBeUndefined();
  });

  test("so they do for a third-party package that depends on them, through others", async () => {
    const files = { "packages/one/index.js": "module.exports = 2;", "a.test.js": nodeTest("tool") };
    const { root, write, copy } = await makeProject(files);
    const passesOn = (folder, name) => ({
      [`node_modules/${folder}/package.json`]: JSON.stringify({ dependencies: { [name]: "*" } }),
      [`node_modules/${folder}/index.js`]: `module.exports = require("${name}");`,
    });
    write({
      ...passesOn("tool", "nested"),
      ...passesOn("tool/node_modules/nested", "@other/plugin"),
      ...passesOn("@other/plugin", "one"),
      "packages/one/index.js": "module.exports = 1;",
    });
    symlinkSync("../packages/one", join(root, "node_modules/one"));
    const run = await copy("node --test", PROVE);
    expect(listed(run)).toEqual(["a.test.js: is right: failed"]);
    expect(run.notIsolated).toBeUndefined();
  });

  test("code loaded from the work tree is found, unless the proof is waived", async () => {
    const { root, commit, copy } = await makeProject({ "one.js": "module.exports = 1;" });
    const tree = commit({ "a.test.js": nodeTest(join(root, "one.js")) });
    expect((await copy("node --test", { tree, ...PROVE })).notIsolated).toMatch(
      /loaded one.js from the real tree/,
    );
    expect((await copy(`cd ${root} && node --test`, { tree, ...PROVE })).notIsolated).toMatch(/real tree/);
    expect(
      (await copy("node --test", { tree, ...PROVE }, { trustIsolation: true })).notIsolated,
    ).toBeUndefined();
  });

  test("a build of the work tree's code is found, unless the commands make it again", async () => {
    const source = "module.exports = 1;";
    const files = { ".gitignore": "dist", "one.js": source, "a.test.js": nodeTest("./dist/one.js") };
    const { write, copy } = await makeProject(files);
    write({ "dist/one.js": source });
    expect((await copy("node --test", PROVE)).notIsolated).toMatch(/dist\/one.js, which was built from/);
    expect((await copy("cp one.js dist && node --test", PROVE)).notIsolated).toBeUndefined();
  });

  test("so is a build that only a variable brings into the copy", async () => {
    const { root, write, copy } = await makeProject({ "a.test.js": nodeTest("one") });
    write({ "target/CACHEDIR.TAG": "", "target/js/one.js": "module.exports = 1;" });
    const run = await copy("node a.test.js", PROVE, { variables: { NODE_PATH: join(root, "target/js") } });
    expect(run.notIsolated).toMatch(/loaded target\/js\/one.js from the real tree/);
  });

  test.skipIf(lacks("unittest"))("an editable Python install leads to the copy", async () => {
    const check = "import unittest, one\nclass T(unittest.TestCase):\n  def test(self): assert one.N == 1\n";
    const { root, write, copy, commit } = await makeProject({
      ".gitignore": ".venv",
      "src/one.py": "N = 2",
      "test_a.py": check,
    });
    execFileSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
    const [version] = readdirSync(join(root, ".venv/lib"));
    write({ [`.venv/lib/${version}/site-packages/one.pth`]: join(root, "src"), "src/one.py": "N = 1" });
    const line = ".venv/bin/python -B -m unittest";
    const run = await copy(line, PROVE);
    expect([listed(run), run.notIsolated]).toEqual([["test_a.py: T.test: failed"], undefined]);
    const tree = commit({ "test_a.py": `import sys; sys.path.insert(0, "${root}/src")\n${check}` });
    expect((await copy(line, { tree, ...PROVE })).notIsolated).toMatch(
      /loaded src\/one.py from the real tree/,
    );
  });

  test.skipIf(lacks("unittest"))(
    "a Python environment that git ignores only in part works in a copy",
    async () => {
      const { root, write, copy, commit } = await makeProject({ ".gitignore": "bin\nlib\nlib64\n" });
      execFileSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
      write({ [`.venv/lib/${readdirSync(join(root, ".venv/lib"))[0]}/site-packages/one.py`]: "" });
      const run = await copy(".venv/bin/python -B -c 'import one'", { tree: commit({ "a.py": "" }) });
      expect(run.commands).toMatchObject([{ exitCode: 0 }]);
    },
  );

  test("a script of pnpm still finds its package in a store outside the project", async () => {
    const { home, root, write, copy } = await makeProject({ ".gitignore": "node_modules\n" });
    const [store, bin] = [join(home, "a store"), join(root, "node_modules/.bin")];
    mkdirSync(store, { recursive: true });
    writeFileSync(join(store, "tool.sh"), "exit 7\n");
    write({
      "node_modules/.bin/tool": `basedir=$(dirname "$0")\nexec sh "$basedir/${relative(bin, store)}/tool.sh"\n`,
    });
    expect((await copy("sh node_modules/.bin/tool")).exitCode).toBe(7);
  });

  test.skipIf(lacks("unittest"))("a plain Python install of the work tree is found", async () => {
    const { home, root, write, copy } = await makeProject({ "src/one.py": "", "test_a.py": "import one" });
    write({
      "../site-packages/one.py": "",
      "../site-packages/one-1.dist-info/RECORD": "one.py,,\n",
      "../site-packages/one-1.dist-info/direct_url.json": JSON.stringify({
        url: `file://${root}`,
        dir_info: {},
      }),
    });
    const run = await copy(`PYTHONPATH=${home}/site-packages python3 -m unittest`, PROVE);
    expect(run.notIsolated).toMatch(/loaded one.py from the real tree/);
  });

  test.skipIf(lacks("unittest"))(
    "so is a release of the project, but not a namesake of one of its files",
    async () => {
      const files = { "pyproject.toml": 'name = "My.One"', "src/one.py": "", "src/two.py": "" };
      const { home, write, copy } = await makeProject(files);
      write({
        "../site-packages/one.py": "",
        "../site-packages/my_one-1.dist-info/RECORD": "one.py,,\n",
        "../site-packages/two.py": "",
        "../site-packages/two-1.dist-info/RECORD": "two.py,,\n",
      });
      const doubtAbout = async (name: string) =>
        (await copy(`PYTHONPATH=${home}/site-packages python3 -m unittest ${name}`, PROVE)).notIsolated;
      expect(await doubtAbout("one")).toMatch(/loaded one.py from .*site-packages, and not from the project/);
      expect(await doubtAbout("two")).toBeUndefined();
    },
  );

  test("code from another checkout is found, but not another project's", async () => {
    const { home, git, commit, copy } = await makeProject({ "one.js": "module.exports = 1;" });
    const library = await makeProject({ "one.js": "module.exports = 1; // Another project" });
    git("worktree", "add", "-q", join(home, "other"));
    const doubtAbout = async (folder: string) => {
      const tree = commit({ "a.test.js": nodeTest(join(folder, "one.js")) });
      return (await copy("node --test", { tree, ...PROVE })).notIsolated;
    };
    expect(await doubtAbout(join(home, "other"))).toMatch(/loaded one.js from another checkout/);
    expect(await doubtAbout(library.root)).toBeUndefined();
  });

  test("so is pnpm's copy of one of the project's packages", async () => {
    const installed = "node_modules/.pnpm/one@file+packages+one_peer@1/node_modules/one/index.js";
    const { write, copy } = await makeProject({
      "packages/one/package.json": "{}",
      "a.test.js": nodeTest(`./${installed}`),
    });
    write({ [installed]: "module.exports = 1;" });
    expect((await copy("node --test", PROVE)).notIsolated).toMatch(/installed copy of packages\/one/);
  });

  test.for([
    ["dependencies", "@scope/one", "file:lib"],
    ["devDependencies", "@scope/one", "./lib"],
    ["resolutions", "**/@scope/one", "file:./lib/"],
  ] as const)(
    "so is npm's or Yarn's from %s, once the change edits that package",
    async ([list, key, path]) => {
      const source = "module.exports = 1;";
      const { write, copy, tree } = await makeProject({
        "package.json": JSON.stringify({ [list]: { [key]: path } }),
        "lib/package.json": "{}",
        "lib/index.js": source,
        "a.test.js": nodeTest("@scope/one"),
      });
      write({ "node_modules/@scope/one/index.js": source, "other.js": "" });
      const run = () => copy("node a.test.js", { ...PROVE, keepResult: true }, { baseTree: tree });
      expect((await run()).notIsolated).toBeUndefined();
      write({ "lib/index.js": "module.exports = 2;" });
      expect((await run()).notIsolated).toMatch(/installed copy of lib/);
    },
  );

  const LEAKS = {
    vitest: (root: string) => ({ "a.test.js": `import "${root}/lib/one.js"; test("a", () => {});` }),
    jest: (root: string) => ({
      "package.json": "{}",
      "a.test.js": `require("${root}/lib/one.js"); test("a", () => {});`,
    }),
    go: (root: string) => ({
      "go.mod": `module a\nrequire one v0.0.0\nreplace one => ${root}/lib\n`,
      "a_test.go": 'package a\nimport ("one"; "testing")\nfunc TestA(t *testing.T) { t.Log(one.One()) }\n',
    }),
    cargo: (root: string) => ({
      "Cargo.toml": `[package]\nname = "a"\nversion = "0.1.0"\n[dependencies]\none.path = "${root}/lib"\n`,
      "src/lib.rs": "",
    }),
  };
  const LIBRARY = {
    "lib/one.js": "globalThis.one = 1;",
    "lib/go.mod": "module one\n",
    "lib/one.go": "package one\n\n//go:noinline\nfunc One() int { return 1 }\n",
    "lib/Cargo.toml": '[package]\nname = "one"\nversion = "0.1.0"\n',
    "lib/src/lib.rs": "",
  };

  test.for([
    ["vitest", "node_modules/.bin/vitest run --globals"],
    ["jest", "node_modules/.bin/jest --no-cache"],
    ["go", "go test"],
    ["cargo", "cargo test --offline --lib"],
  ] as const)("%s is found to use a library in the work tree", async ([runner, line], { skip }) => {
    skip(lacks(runner));
    const { root, commit, copy } = await makeProject(LIBRARY);
    if (runner === "vitest" || runner === "jest") installRunner(root, runner);
    const run = await copy(line, { tree: commit(LEAKS[runner](root)), ...PROVE });
    expect(run).toMatchObject({
      exitCode: 0,
      notIsolated: expect.stringMatching(/loaded lib\/.* from the real tree/),
    });
  });

  test.skipIf(lacks("make"))("an unknown runner shows it by failing on spoiled sources", async () => {
    const files = {
      Makefile: "test:\n\tsh tests/run.sh\n",
      "lib.sh": "N=1",
      "tests/run.sh": ". ./lib.sh; exit $N",
    };
    const { root, copy, commit } = await makeProject(files);
    expect(await copy("make test", PROVE)).toMatchObject({ runners: [], exitCode: 2 });
    expect((await copy("make test", PROVE)).notIsolated).toBeUndefined();
    const tree = commit({ "tests/run.sh": `. ${root}/lib.sh; exit $N` });
    expect((await copy("make test", { tree, ...PROVE })).notIsolated).toMatch(
      /may not use them. Fix that failure first/,
    );
  });

  test.for([
    [
      "a spoiled line",
      "sh -n lib.sh 2>/dev/null && echo 'lib.sh(9,1): old' || echo 'lib.sh(2,1): bad'",
      true,
    ],
    ["the same line as before", "echo 'lib.sh(2,1): old'", false],
  ])("a red run that points at %s, without quoting it", async ([, script, isProof]) => {
    const { copy } = await makeProject({ "lib.sh": "N=1", "tests/run.sh": `${script}; exit 1` });
    expect((await copy("sh tests/run.sh", PROVE)).notIsolated === undefined).toBe(isProof);
  });
});
