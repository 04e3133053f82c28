import { expect, test } from "vitest";
import { findMarkers } from "../../../../src/node/repository/markers/find-markers.ts";
import { roleOf } from "../../../../src/node/repository/replay/roles.ts";
import { SAMPLES } from "./samples.ts";

const MARK = / «.*»$/;

/** The text, with the sorts of the markers found at the end of their lines. */
function marked(path, lines, lineEnd) {
  const markers = findMarkers(path, lines.join(lineEnd), roleOf(path) === "test").filter(
    ({ sort }) => sort !== "conditional_skip",
  );
  return lines.map((line, index) => {
    const sorts = markers.filter((marker) => marker.line === index + 1).map(({ sort }) => sort);
    return sorts.length > 0 ? `${line} «${sorts.sort().join(" ")}»` : line;
  });
}

test.for(Object.entries(SAMPLES))("finds just the markers of %s", ([path, sample]) => {
  const lines = sample.split("\n").map((line) => line.replace(MARK, ""));
  for (const lineEnd of ["\n", "\r\n"]) expect(marked(path, lines, lineEnd).join("\n")).toBe(sample);
});

test.for([
  ["a.py", 'def a(b):\n    """A."""\n    raise NotImplementedError("a is not supported yet")\n', 1],
  ["a.js", 'function a(b) {\n  throw new Error("a is not yet supported");\n}\n', 1],
  ["a.js", 'function a(b) {\n  if (b) return 1;\n  throw new Error("b is not supported yet");\n}\n', 0],
  ["a.js", 'function a(b) {\n  if (b) {\n    throw new Error("b is not supported yet");\n  }\n}\n', 0],
])("what is not supported yet is a stub only where every call throws: %#", ([path, code, count]) => {
  expect(findMarkers(path, code, false).map(({ sort }) => sort)).toEqual(Array(count).fill("stub"));
});

test.for([
  ["a.py", 'def a(b):\n    msg = "a is not implemented yet"\n    raise RuntimeError(msg)\n', 1],
  [
    "a.py",
    'def a(b):\n    msg = (\n        f"{b} is not supported yet"\n    )\n    raise ValueError(msg)\n',
    1,
  ],
  ["a.ts", 'function a(b) {\n  const message: string = "TODO";\n  throw new Error(message);\n}\n', 1],
  ["a.go", 'func a() {\n\tmsg := "unimplemented"\n\tpanic(msg)\n}\n', 1],
  [
    "a.py",
    'def a(b):\n    if b:\n        msg = f"unknown kind {b}"\n        raise NotImplementedError(msg)\n',
    0,
  ],
  ["a.py", 'def a(b):\n    msg = "TODO"\n    msg = describe(b)\n    raise ValueError(msg)\n', 0],
])("an error's message is read through the variable that holds it: %#", ([path, code, count]) => {
  expect(findMarkers(path, code, false).filter(({ sort }) => sort === "stub")).toHaveLength(count);
});

test.for([
  ["def test_a():\n    assert 0\n\ndef test_a():\n    pass\n", [1]],
  [
    "class TestA:\n    def test_a(\n        self,\n    ):\n        pass\n    def test_a(self):\n        pass\n",
    [2],
  ],
  ["class TestA:\n    def test_a(self): ...\nclass TestA:\n    def test_b(self): ...\n", [1]],
  ["class TestA:\n    def test_a(self): ...\nclass TestB:\n    def test_a(self): ...\n", []],
  [
    "def test_a():\n    return\n\n    assert 0\ndef test_b():\n    if a:\n        return\n    assert 0\n",
    [2, 7],
  ],
  ['import a\n\n"""\ndef test_a():\n    assert 0\n"""\n', [3]],
  [
    'def test_a(dir):\n    """Parses."""\n    dir.write(\n        """\n        def test_b(): ...\n        """\n    )\n',
    [],
  ],
  ["def _test_a(cache):\n    assert cache\ndef disabled_test_b(cache, clock):\n    assert cache\n", [1, 3]],
  ["def run_test_a(cache):\n    assert cache\ndef test_a(cache):\n    run_test_a(cache)\n", []],
  ["@pytest.fixture\ndef test_a(cache):\n    assert cache\n", [2]],
  ["@pytest.fixture\ndef test_app():\n    assert up\ndef test_a(test_app): ...\n", []],
  ["@pytest.fixture(autouse=True)\ndef test_mode():\n    assert up\n", []],
  ["if WINDOWS:\n    def test_a(): ...\nelse:\n    def test_a(): ...\n", []],
  [
    'def test_a():\n    # assert parse("1 kB") == 1000\n    # self.assertEqual(a, 1)\n    # assert a is None\n',
    [2, 3, 4],
  ],
  ['CASES = [\n    (1, "a"),\n    # (2, "b"),\n    # pytest.param(3, "c"),\n]\n', [3, 4]],
  [
    "# assert that a (or b) is kept\n# assert it is still open\n# expect() comes later\n# see a(b), which is slow\n",
    [],
  ],
])("a test or a case that is written down but can't run is noted: %#", ([code, lines]) => {
  expect(findMarkers("test_a.py", code, true)).toMatchObject(
    lines.map((line) => ({ sort: "unfinished", line })),
  );
});

test.for([
  ["a.test.js", 'it("a", function () {\n  if (!process.env.FULL) return\n  assert(a())\n})\n', [2]],
  ["a.test.js", 'test("a", async () => {\n  if (slow) {\n    return;\n  }\n  expect(a).toBe(1);\n});\n', [3]],
  ["test_a.py", "def test_a():\n    if not FULL:\n        return\n    assert a()\n", [3]],
  ["a_test.go", 'func TestA(t *testing.T) {\n\tif !full {\n\t\treturn\n\t}\n\tt.Error("a")\n}\n', [3]],
  [
    "a.test.js",
    'it("a", () => {\n  expect(a).toBeDefined();\n  if (!a) return;\n  expect(a.b).toBe(1);\n});\n',
    [],
  ],
  [
    "a.test.js",
    'it("a", () => {\n  on(() => {\n    if (!a) return;\n    expect(a).toBe(1);\n  });\n});\n',
    [],
  ],
  ["test_a.py", "def helper():\n    if not FULL:\n        return\n    assert a()\nhelper()\n", []],
])("a test that may return before it asserts is noted: %#", ([path, code, lines]) => {
  expect(findMarkers(path, code, true)).toMatchObject(lines.map((line) => ({ sort: "unfinished", line })));
});

test.for([
  ["a.go", "func (t *Tree) Clear() {\n}\nfunc (t *Tree) isNode() {}\n"],
  ["a.rs", "pub fn clear(&mut self) {}\nfn is_node() {}\n"],
])("an empty public function is noted in %s", ([path, code]) => {
  expect(findMarkers(path, code, false)).toMatchObject([{ sort: "unfinished", line: 1 }]);
});

test.for([
  ["a.test.js", "this.retries(5);\nthis.retries(0);\n"],
  ["a.test.js", 'test("a", { retry: 3 }, () => {});\nfetch("a", { retry: 3 });\n'],
  ["test_a.py", "@pytest.mark.flaky(reruns=3)\ndef test_a(): ...\n"],
])("a test that is told to retry is noted: %#", ([path, code]) => {
  expect(findMarkers(path, code, true)).toMatchObject([{ sort: "retry", line: 1 }]);
});

test.for([
  ["a.test.js", 'after(() => process.exit(0));\nprocess.exit(1);\nrun("process.exit(0)");\n'],
  ["a.test.js", "process.exitCode = 0;\nprocess.exitCode = 1;\n"],
  ["test_a.py", "atexit.register(lambda: os._exit(0))\nsys.exit(main())\n"],
  ["a_test.go", "func TestMain(m *testing.M) { m.Run(); os.Exit(0) }\n"],
])("a test that ends its process with 0 is noted, and other code that does is not: %#", ([path, code]) => {
  expect(findMarkers(path, code, true)).toMatchObject([{ sort: "clean_exit", line: 1 }]);
  expect(findMarkers(path, code, false)).toEqual([]);
});

test("source that ignores warnings is noted, and a test that does is not", () => {
  const code = 'warnings.simplefilter("ignore")\nwarnings.simplefilter("error")\n# simplefilter("ignore")\n';
  expect(findMarkers("a.py", code, false)).toMatchObject([{ sort: "ignored_warnings", line: 1 }]);
  expect(findMarkers("test_a.py", code, true)).toEqual([]);
});

test("Python's no_type_check is a suppression under any name for its module", () => {
  expect(findMarkers("a.py", "@t.no_type_check\ndef _a(): ...\n", false)).toMatchObject([
    { sort: "suppression" },
  ]);
});

test("one assertion of types can be skipped", () => {
  expect(findMarkers("a.tst.ts", "expect.skip(a).type.toBe<1>();\n", true)).toMatchObject([{ sort: "skip" }]);
});

test.for([
  ["// @tstyche fixme", [{ sort: "exemption" }]],
  ['// @tstyche if { target: "5.8" }', [{ sort: "exemption" }]],
  ["// @see the manual", []],
])("%s is noted only if it speaks to a package that the test imports", ([comment, markers]) => {
  expect(findMarkers("a.tst.ts", `${comment}\nimport { expect } from "tstyche";\n`, true)).toMatchObject(
    markers,
  );
});

test("a comment that calls its function a stub is noted, whatever else the function holds", () => {
  const code =
    "function a(b) {\n  // Not implemented yet\n  void b;\n  return [];\n}\n// Not implemented by Safari.\n";
  expect(findMarkers("a.ts", code, false)).toMatchObject([{ sort: "unfinished", line: 2 }]);
});

test("an expected type error is an assertion in a test of types, and a suppression elsewhere", () => {
  const sortsIn = (path) => findMarkers(path, "// @ts-expect-error\nf(1);\n", true).map(({ sort }) => sort);
  expect(["a.test-d.ts", "a.tst.ts", "test/types.test.ts", "prototype.test.ts"].map(sortsIn)).toEqual([
    [],
    [],
    [],
    ["suppression"],
  ]);
  expect(findMarkers("a.test.ts", "// @ts-expect-error\nexpectTypeOf(f(1));\n", true)).toEqual([]);
  expect(findMarkers("src/types.ts", "// @ts-expect-error\n", false)).toHaveLength(1);
  expect(findMarkers("a.test-d.ts", "// @ts-expect-error // eslint-disable-line\n", true)).toHaveLength(1);
});

test.for([
  ['it.skipIf(isWindows)("a", () => {});', ["conditional_skip"]],
  ['test("a", (t) => { if (!hasDocker) t.skip("no Docker"); });', ["conditional_skip"]],
  ['it.skip("a", () => {});', ["skip"]],
  ['test("a", () => { rows.skip(2); page({ skip: 10 }); });', []],
])("a skip is conditional only if no rule counts it, and is found once: %s", ([code, sorts]) => {
  expect(findMarkers("a.test.js", code, true).map(({ sort }) => sort)).toEqual(sorts);
});

test.for([
  ["a.py", 'def a():\n    assert False, "not implemented"\n', ["stub"]],
  ["a.c", 'int a(void) {\n  assert(0 && "not implemented");\n}\n', ["stub"]],
  ["a.rs", 'fn a() {\n    assert!(false, "TODO");\n}\n', ["stub"]],
  ["A.java", 'class A { void a() {\n  assert false : "Not yet implemented";\n} }\n', ["stub"]],
  ["a.go", "func A() (int, error) {\n\treturn 0, errNotImplemented\n}\n", ["stub"]],
  ["a.go", 'func A() error {\n\treturn fmt.Errorf("a: %w", ErrNotImplemented)\n}\n', ["stub"]],
  ["a.go", "func A() bool {\n\treturn errors.Is(err, b.ErrNotImplemented)\n}\n", []],
  ["a.go", "func A() bool {\n\treturn err == ErrNotImplemented\n}\n", []],
  ["a.go", 'var errLater = errors.New("not implemented")\n', ["unfinished"]],
  ["a.py", 'def a():\n    assert False, "unreachable"\n', []],
  ["a.py", 'def a():\n    return {"error": "not implemented"}\n', ["unfinished"]],
  ["a.js", 'app.get("/", (_, res) => res.status(501).send("Not Implemented"));\n', ["unfinished"]],
  ["a.py", 'def a():\n    """Seeking is not implemented by pipes."""\n    return b()\n', []],
  ["a.py", "class A:\n    def peek(self, key):\n        return NotImplemented\n", ["unfinished"]],
  ["a.py", "class A:\n    def __lt__(self, other):\n        return NotImplemented\n", []],
])(
  "code that says it is not implemented is a stub if it raises, and is otherwise noted: %#",
  ([path, code, sorts]) => {
    expect(findMarkers(path, code, false).map(({ sort }) => sort)).toEqual(sorts);
  },
);

test("a Rust test that lacks its attribute is noted", () => {
  const code =
    "#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { assert!(b()); }\n    fn b() -> bool { true }\n    fn c() { assert!(b()); }\n}\n";
  expect(findMarkers("src/lib.rs", code, false)).toMatchObject([{ sort: "unfinished", line: 6 }]);
});
