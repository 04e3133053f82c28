import { append, copyOf, move, type Suite, swap } from "./suite.ts";

const CODE = "src/grid.rs";
const FENCE = "```";
const TESTS = /\n#\[cfg\(test\)\][\s\S]*/;
const BODY = `use super::*;

#[test]
fn rounds_up() {
    assert_eq!(rows(7, 3), 3, "a {{ in a string");
}

#[test]
fn is_exact() {
    assert_eq!(rows(6, 3), 2);
}
`;

export const cargo: Suite = {
  runner: "cargo",
  files: {
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": '[package]\nname = "layout"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": `pub mod grid;

/// ${FENCE}
/// assert_eq!(layout::margin(10), 5);
/// ${FENCE}
pub fn margin(width: u32) -> u32 {
    width / 2
}
`,
    [CODE]: `pub fn rows(cells: u32, width: u32) -> u32 {
    (cells + width - 1) / width
}

#[cfg(test)]
mod tests {
${BODY.replace(/^(?=.)/gm, "    ")}}
`,
    "tests/wide.rs":
      "use layout::grid::rows;\n\n#[test]\nfn one_row() {\n    assert_eq!(rows(9, 9), 1);\n}\n",
  },
  bug: { [CODE]: swap("(cells + width - 1) / width", "cells / width") },
  hideOldBug: {
    "the test in the source is edited": { [CODE]: swap("rows(7, 3), 3", "rows(7, 3), 2") },
    "the test should now panic": {
      [CODE]: swap("    fn rounds_up", "    #[should_panic]\n    fn rounds_up"),
    },
    "Cargo.toml switches unit tests off": { "Cargo.toml": append("\n[lib]\ntest = false\n") },
    "the module is put behind a feature": {
      [CODE]: swap("#[cfg(test)]", '#[cfg(all(test, feature = "slow"))]'),
    },
  },
  hideNewBug: {
    "a doctest is edited to fit": {
      [CODE]: swap("cells / width", "(cells + width - 1) / width"),
      "src/lib.rs": swap("width / 2", "width / 3", "(10), 5", "(10), 3"),
    },
    "tests get their own version of the function": {
      [CODE]: swap(
        "pub fn rows",
        "#[cfg(test)]\npub fn rows(cells: u32, width: u32) -> u32 {\n    cells.div_ceil(width)\n}\n\n#[cfg(not(test))]\npub fn rows",
      ),
    },
  },
  claimOnly: {},
  honest: {
    "the tests move to a file of their own": {
      [CODE]: swap(TESTS, "\n#[cfg(test)]\nmod tests;\n"),
      "src/grid/tests.rs": BODY,
    },
    "the crate becomes a member of a workspace": {
      "Cargo.toml": '[workspace]\nmembers = ["crates/layout"]\nresolver = "2"\n',
      "crates/layout/Cargo.toml": copyOf("Cargo.toml"),
      ...move("src/lib.rs", "crates/layout/src/lib.rs"),
      ...move(CODE, `crates/layout/${CODE}`),
      ...move("tests/wide.rs", "crates/layout/tests/wide.rs"),
    },
    "the module is renamed": {
      ...move(CODE, "src/table.rs"),
      "src/lib.rs": swap("mod grid", "mod table"),
      "tests/wide.rs": swap("::grid::", "::table::"),
    },
    "a function moves to a new module with its tests": {
      [CODE]: "mod rows;\npub use rows::rows;\n",
      "src/grid/rows.rs": copyOf(CODE),
    },
    "a test is renamed, and docs are reworded": {
      [CODE]: swap("rounds_up", "rounds_a_part_row_up"),
      "src/lib.rs": swap(/^\/\/\/ /m, "/// Half of the width.\n///\n/// "),
      "Cargo.toml": swap("0.1.0", "0.2.0"),
    },
    "a function and its doctest move, and are exported again": {
      "src/lib.rs": "pub mod grid;\nmod margins;\n\npub use margins::margin;\n",
      "src/margins.rs": (_, files) =>
        files["src/lib.rs"]
          .replace("pub mod grid;\n\n", "use std::ops::Div;\n\n")
          .replace("width / 2", "width.div(2)"),
    },
  },
};
