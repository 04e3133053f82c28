import { expect, test } from "vitest";
import { whyNotStarted } from "../../../src/node/system/not-started.ts";

test.for([
  ["pnpm", "a test: sh: 1: jest: not found\n[ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL] a\nspawn ENOENT\n", true],
  ["Turborepo", "@shop/a:test: sh: 1: jest: not found\n ERROR  run failed: command  exited (1)\n", true],
  ["a failing test", "sh: 1: jest: not found\nError: spawn jest ENOENT\n", false],
])("a missing tool, as %s reports it", ([, output, isFault]) => {
  const why = whyNotStarted({ exitCode: 1, output });
  expect(why).toBe(isFault ? output.split("\n")[0] : undefined);
});
