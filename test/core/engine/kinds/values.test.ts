import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { checkOne } from "../../../support/engine.ts";

const BIG = 9007199254740993n;
const sha256 = (content) => createHash("sha256").update(content).digest("hex");
const hash = (content, more = {}) => ({ type: "hash_matches", sha256: sha256(content), ...more });
const equals = (value) => ({ type: "json_path", equals: value });
const compare = (op, value, more = {}) => ({ type: "compare", op, value, ...more });

test.for([
  [equals(BIG), BIG - 1n, "not_met"],
  [equals("9007199254740993"), BIG, "met"],
  [equals([BIG]), [BIG - 1n], "not_met"],
  [equals(1e21), 10n ** 21n, "met"],
  [equals("1.10"), 1.1, "not_met"],
  [equals(true), "true", "met"],
  [equals({}), [], "not_met"],
  [equals([9]), ["9"], "not_met"],
  [equals({ a: 1, b: 2 }), '{"b": 2, "a": 1}\n', "met"],
  [equals('{"a":1,"b":2}'), { b: 2, a: 1 }, "met"],
  [compare("gt", BIG - 1n), BIG, "met"],
  [compare("eq", "9007199254740992"), "9007199254740993", "not_met"],
  [compare("ne", 1), "1.0", "not_met"],
  [compare("lte", 0), "", "could_not_run"],
  [compare("lt", 1), false, "could_not_run"],
  [compare("lt", 200), "150 ms", "could_not_run"],
  [compare("eq", 0, { of: "count" }), " ", "met"],
  [compare("eq", 0, { of: "count" }), null, "could_not_run"],
  [compare("eq", 2, { of: "count" }), "[1, 2]", "met"],
  [{ type: "count_min", min: BIG }, BIG - 1n, "not_met"],
  [{ type: "count_min", min: 1 }, { $base64: "AA==" }, "could_not_run"],
  [{ type: "evidence_present" }, "\u200B\n", "not_met"],
  [{ type: "evidence_present" }, { $base64: "" }, "not_met"],
  [{ type: "evidence_present" }, { $base64: "AA==" }, "met"],
  [{ type: "exit_code" }, "0\n", "met"],
  [{ type: "exit_code", expect: "2" }, '{"exitCode": 2}', "met"],
  [{ type: "exit_code" }, { exit_code: null }, "could_not_run"],
  [{ type: "exit_code" }, { exit_code: 0, returncode: 1 }, "could_not_run"],
  [{ type: "exit_code" }, false, "could_not_run"],
  [hash("[9007199254740993]"), [BIG], "met"],
  [hash(Buffer.of(255, 0), { encoding: "base64" }), "/wA=\n", "met"],
  [hash(Buffer.of(255, 0)), { $base64: "/wA=" }, "met"],
  [hash("x", { encoding: "base64" }), "not base64!", "could_not_run"],
])("%o on %o is %s, and the opposite when negated", async ([check, v, outcome]) => {
  const opposite = { met: "not_met", not_met: "met" }[outcome] ?? outcome;
  expect((await checkOne({ ...check, path: "v" }, { v })).outcome).toBe(outcome);
  expect((await checkOne({ ...check, path: "v", negate: true }, { v })).outcome).toBe(opposite);
});

test.for([
  ["a\nb\n", "a\nb", "Only a final newline makes"],
  ["a\nb", "a\nb\n", "Only a final newline makes"],
  ["a\r\nb\r\n", "a\nb\n", "Only line ends (CRLF or LF) makes"],
  ["a", "\uFEFFa", "Only a byte-order mark (BOM) makes"],
  ["a\r\n", "\uFEFFa", "a final newline and line ends (CRLF or LF) and a byte-order mark"],
  ["a", "b", "Send the very bytes"],
])("a hash of %j against %j says: %s", async ([hashed, v, advice]) => {
  const item = await checkOne({ ...hash(hashed), path: "v" }, { v });
  expect(item.missing).toContain(sha256(v));
  expect(item.next).toContain(advice);
});

test("a failed command's excerpt ends with its own error, and not npm's", async () => {
  const output = `a.ts(1,7): error TS2322: wrong type
npm error Lifecycle script \`build\` failed with error:
npm error code 2
npm error path /home/me/shop
npm error command failed
 ELIFECYCLE  Command failed with exit code 2.`;
  const { next } = await checkOne({ type: "exit_code", path: "build" }, { build: { exit_code: 2, output } });
  expect(next).toMatch(/ends: a.ts\(1,7\): error TS2322: wrong type$/);
});
