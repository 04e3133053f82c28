import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { graftTests, holdsTests } from "../../../../src/node/repository/replay/embedded/graft.ts";
import { embeddedTestMoves } from "../../../../src/node/repository/replay/other-moves.ts";

const FENCE = "```";

/** Each is a source file, given its code and what its test expects. */
const FILES = {
  "a Rust test module": [
    "a.rs",
    (code, expected) =>
      `fn f() -> u8 { ${code} }\n\n/// Ours.\n#[cfg(test)]\nmod tests {\n  // }\n  #[test]\n  fn t<'a>() { eq!(f(), ${expected}, "}", '}', r#"}"#); }\n}\n\nfn g() { ${code}; }\n`,
  ],
  "a Rust test in a nested module": [
    "a.rs",
    (code, expected) =>
      `#![no_std]\nmod a {\n  fn f() { ${code} }\n  #[tokio::test(x)]\n  async fn t() { eq!(${expected}) }\n}\n`,
  ],
  "a Rust doctest": [
    "a.rs",
    (code, expected) =>
      `impl A {\n  /// ${FENCE}\n  /// eq!(${expected});\n  /// ${FENCE}\n  #[inline]\n  pub fn f() { ${code} }\n}\n`,
  ],
  "a Python doctest": [
    "a.py",
    (code, expected) =>
      `class A:\n    def f(\n        self, a: int\n    ) -> int:\n        """\n        >>> f()\n        ${expected}\n        """\n        return ${code}\n`,
  ],
  "a module's doctest": ["a.py", (code, expected) => `"""\n>>> X\n${expected}\n"""\nX = ${code}\n`],
  "a Python test function": [
    "a.py",
    (code, expected) => `def test_f():\n\n    assert X == ${expected}\n\n\nX = ${code}\n`,
  ],
  "a Vitest block": [
    "a.ts",
    (code, expected) =>
      `export const x = ${code};\nif (import.meta.vitest) {\n  it("x", () => {\n    eq(x, ${expected});\n  });\n}\n`,
  ],
};

test.for(Object.entries(FILES))("puts back %s, and keeps today's code", ([, [path, file]]) => {
  for (const lineEnd of ["\n", "\r\n"]) {
    const version = (code, expected) => file(code, expected).replaceAll("\n", lineEnd);
    expect(holdsTests(path, version(1, 1))).toBe(true);
    expect(graftTests(path, version(1, 1), version(2, 2))).toBe(version(2, 1));
    expect(graftTests(path, version(1, 1), version(2, 1))).toBe(version(2, 1));
  }
});

test("a module's doctest goes back on lines of its own", () => {
  const docstring = '"""\n>>> X\n1\n"""\n';
  expect(graftTests("a.py", `${docstring}X = 1\n`, "from b import X\n")).toBe(
    `${docstring}from b import X\n`,
  );
});

test("brings back tests that were deleted, and takes away those that were added", () => {
  const [code, tests] = ["fn f() {}\n", "\n/// Ours.\n#[cfg(test)]\nmod tests {}\n"];
  expect(graftTests("a.rs", code + tests, code)).toBe(code + tests);
  expect(graftTests("a.rs", code, code + tests)).toBe(code);
  const documented = 'def f():\n    """\n    >>> f()\n    """\n    return 1\n';
  expect(graftTests("a.py", documented, "def f():\n    return 2\n")).toBe(documented.replace("1", "2"));
});

test("leaves prose, added examples and code that only mentions tests", () => {
  const file = (prose) =>
    `/// ${prose}\n/// ${FENCE}\n/// f();\n/// ${FENCE}\n#[cfg(not(test))]\nfn f() { "#[test] ${prose}"; }\n`;
  expect(graftTests("a.rs", file("Old."), file("New."))).toBe(file("New."));
});

describe("a doctest's examples share state", () => {
  const file = (examples) => `def f():\n    """\n${examples.replace(/^(?=.)/gm, "    ")}    """\n`;
  const OLD = ">>> f()\n1\n\n>>> f()\n5\n";
  const source = (path, before, after) => ({ path, role: "source", before, after });

  test.for([
    ["a new one after them", `${OLD}>>> f()\n2\n`, true],
    ["prose between them", OLD.replace("\n\n", "\n\nAnd:\n\n"), true],
    ["a new one ahead of them", `>>> f = int\n\n${OLD}`, false],
    ["a new one between them", OLD.replace("\n\n", "\n\n>>> f = int\n\n"), false],
    ["a longer answer", OLD.replace("5", "50"), false],
  ])("with %s", ([, examples, isIntact]) => {
    const [old, edited] = [file(OLD), file(examples)];
    expect(graftTests("a.py", old, edited)).toBe(isIntact ? edited : old);
    const moved = [source("a.py", old, "from b import f\n"), source("b.py", undefined, edited)];
    expect(embeddedTestMoves(moved, (text) => text)).toHaveLength(isIntact ? 1 : 0);
  });
});

test("a file grafted onto itself is unchanged", () => {
  const pieces = [
    "#[test]",
    "fn a()",
    "mod b",
    "{",
    "}",
    ";",
    "\n",
    '"',
    "///",
    FENCE,
    "def test_a():",
    '"""',
    ">>> 1",
    "    ",
  ];
  const source = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.constantFrom("a.rs", "a.py"), source, (path, text) => {
      expect(graftTests(path, text, text)).toBe(text);
    }),
    { numRuns: 500 },
  );
});
