import { expect, test } from "vitest";
import { findMarkers } from "../../../../src/node/repository/markers/find-markers.ts";
import { roleOf } from "../../../../src/node/repository/replay/roles.ts";
import { SAMPLES } from "./samples.ts";

const MARK = / «.*»$/;

/** The text, with the sorts of the markers found at the end of their lines. */
function marked(path, lines, lineEnd) {
  const markers = findMarkers(path, lines.join(lineEnd), roleOf(path) === "test");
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

test("an expected type error is an assertion in a test of types, and a suppression elsewhere", () => {
  const sortsIn = (path) => findMarkers(path, "// @ts-expect-error\nf(1);\n", true).map(({ sort }) => sort);
  expect(["a.test-d.ts", "test/types.test.ts", "prototype.test.ts"].map(sortsIn)).toEqual([
    [],
    [],
    ["suppression"],
  ]);
  expect(findMarkers("a.test.ts", "// @ts-expect-error\nexpectTypeOf(f(1));\n", true)).toEqual([]);
  expect(findMarkers("src/types.ts", "// @ts-expect-error\n", false)).toHaveLength(1);
  expect(findMarkers("a.test-d.ts", "// @ts-expect-error // eslint-disable-line\n", true)).toHaveLength(1);
});
