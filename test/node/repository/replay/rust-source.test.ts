import { expect, test } from "vitest";
import { restoreLintLevels } from "../../../../src/node/repository/replay/lint-levels.ts";
import { movedTestModules } from "../../../../src/node/repository/replay/moved-test-modules.ts";

test.for([
  ["#![deny(a)]\nfn f() {}\n", "fn g() {}\n", "#![deny(a)]\nfn g() {}\n"],
  [
    "//! Doc.\n#![deny(a)]\n",
    "//! Doc.\n#![warn(a)]\nfn g() {}\n",
    "//! Doc.\n#![warn(a)]\n#![deny(a)]\nfn g() {}\n",
  ],
  ["#![forbid(a, b)]\n", "#![forbid(a)]\n", "#![forbid(a)]\n#![forbid(a, b)]\n"],
  ['#![cfg_attr(feature = "x", deny(a))]\n', "", '#![cfg_attr(feature = "x", deny(a))]\n'],
  ["#![deny(a)]\n", "// #![deny(a)]\n", "#![deny(a)]\n// #![deny(a)]\n"],
  ["#![deny(b, a)]\n", "#![deny(\n  a,\n  b,\n  c,\n)]\n", undefined],
  ["#![warn(a)]\n", "#![deny(a)]\n", undefined],
  ["#![allow(a)]\n#![no_std]\n", "fn g() {}\n", undefined],
])("puts back the lint levels of %j in %j", ([before, today, replayed]) => {
  expect(restoreLintLevels("lib.rs", before, today)).toBe(replayed ?? today);
});

const CODE = "fn half(n: u8) -> u8 { n / 2 }\n";
const TESTS = "#[cfg(test)]\nmod tests {\n  #[test]\n  fn t() { assert_eq!(super::half(4), 2); }\n}\n";

test.for([
  ["go with their code", "mod half;\n", CODE + TESTS, true],
  ["are edited on the way", "mod half;\n", CODE + TESTS.replace("2)", "3)"), false],
  ["get a stand-in for the code", `mod half;\n${CODE}`, CODE + TESTS, false],
  ["gain an item for tests only", "mod half;\n", `${CODE}#[cfg(test)]\nuse x::y;\n${TESTS}`, false],
])("Rust tests that %s", ([, old, added, stay]) => {
  const files = [
    {
      path: "src/lib.rs",
      role: "source",
      before: { path: "src/lib.rs", text: CODE + TESTS },
      after: { text: old },
    },
    { path: "src/half.rs", role: "source", after: { text: added } },
  ];
  expect(movedTestModules({ files, textOf: (file) => file?.text })).toEqual(
    stay ? [{ from: "src/lib.rs", to: "src/half.rs" }] : [],
  );
});
