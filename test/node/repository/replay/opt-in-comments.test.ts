import { expect, test } from "vitest";
import { restoreOptIns } from "../../../../src/node/repository/replay/opt-in-comments.ts";

test.for([
  ["a.js", "// @ts-check\nf();\n", "g();\n", "// @ts-check\ng();\n"],
  ["a.mjs", "#!/bin/node\n// @ts-check\nf();\n", "#!/bin/node\ng();\n", "#!/bin/node\n// @ts-check\ng();\n"],
  ["a.js", "\uFEFF// @ts-check\r\nf();\r\n", "\uFEFFg();\r\n", "\uFEFF// @ts-check\r\ng();\r\n"],
  ["a.js", "// @ts-check\nf();\n", "g();\n// @ts-check\n", "// @ts-check\ng();\n// @ts-check\n"],
  ["a.js", "// @ts-check\nf();\n", "/*\n// @ts-check\n*/", "// @ts-check\n/*\n// @ts-check\n*/"],
  ["a.js", "/** @flow strict */\nf();\n", "g();\n", "/** @flow strict */\ng();\n"],
  ["a.py", '"""Doc."""\n# pyright: strict\n', "x = 1\n", "# pyright: strict\nx = 1\n"],
  ["a.js", "// @ts-check\nf();\n", "/* Licence. */\n//@ts-check\ng();\n", undefined],
  ["a.js", 'f("// @ts-check");\n', "g();\n", undefined],
  ["a.ts", "// @ts-check\nf();\n", "g();\n", undefined],
])("%s gets back what turned its type checker on: %j, then %j", ([path, before, today, replayed]) => {
  expect(restoreOptIns(path, before, today)).toBe(replayed ?? today);
});
