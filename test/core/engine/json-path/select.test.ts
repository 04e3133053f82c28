import { describe, expect, test } from "vitest";
import { Evidence } from "../../../../src/core/engine/evidence/evidence.ts";
import { checkAll, checkOne, refusalOf } from "../../../support/engine.ts";

const select = (path, root) => new Evidence(root).select(path);
const none = (path) => ({ type: "compare", path, of: "count", op: "eq", value: 0 });
const BIG = 9007199254740993n;

test.for([
  ["$.a[?@ < 0.5]", { a: [0.25, 0.5] }, [0.25]],
  ["$.a[?@ == 9007199254740993]", { a: [BIG - 1n, BIG] }, [BIG]],
  ["$.a[?@ > 9007199254740992]", { a: [1, BIG - 1n, BIG] }, [BIG]],
  ["$.a[?@ != $.b]", { a: [[BIG], [BIG - 1n]], b: [BIG] }, [[BIG - 1n]]],
  ["$.a[?@ == $.b]", { a: [[], {}], b: {} }, [{}]],
  [
    "$.a[?@.x[?@ == $.b]].id",
    {
      a: [
        { id: 1, x: [5] },
        { id: 2, x: [6] },
      ],
      b: 6,
    },
    [2],
  ],
  ["$.a[?length(@) == 1]", { a: ["😀", "ab"] }, ["😀"]],
  ["$.a[?@ > '\uFFFD']", { a: ["😀", "a"] }, ["😀"]],
  ["$.a[?match(@, '(a+)+')]", { a: [`${"a".repeat(60)}!`, "aa"] }, ["aa"]],
  ["$.a[?@.constructor]", { a: [{}] }, []],
  ["$.file.jobs[*].id", { file: '{"jobs": [{"id": 9007199254740993}]}' }, [BIG]],
  ["$..error", { files: { a: '{"error": 1}', b: "[INFO] fine" } }, [1]],
])("%s", async ([path, root, values]) => {
  expect(await select(path, root)).toEqual({ found: true, values, plural: true });
});

test("a path of names and indexes has one value, which a count measures", async () => {
  expect(await select("$.a[-1]", { a: [1, [2]] })).toEqual({ found: true, values: [[2]], plural: false });
  expect(await checkOne({ type: "count_min", path: "$.a", min: 3 }, { a: [1, 2, 3] })).toMatchObject({
    met: true,
  });
});

test.for([
  ["$.erors[*].id", "$.errors[*].id"],
  ["$['erors'][?@.id]", '$["errors"][?@.id]'],
  ["$.run.test_lgo[*]", '$.run["test-log"][*]'],
])("%s is key_missing, and suggests %s", async ([path, value]) => {
  const evidence = { errors: [{ id: 1 }], run: { "test-log": [1] } };
  const item = await checkOne(none(path), evidence);
  expect(item).toMatchObject({ outcome: "could_not_run", code: "key_missing", suggest: { value } });
  expect(await checkOne(none(value), evidence)).toMatchObject({ outcome: "not_met" });
});

test.for(["3 errors", 3, null, '[{"id": 1}, {"id'])(
  "%j does not count as having no entries",
  async (errors) => {
    expect(await checkOne(none("$.errors[*]"), { errors })).toMatchObject({
      outcome: "could_not_run",
      code: "wrong_type",
    });
  },
);

test.for([
  ["$..[?@.level == 'high']", { report: '{"findings": [{"level": "high"}' }],
  ["$..[?@ == 'high']", { log: '{"level": "low"}\n{"level": "high"}\n' }],
  ["$.runs[*].errors[*]", { runs: [{ errors: [] }, '{"errors": ["x"'] }],
  ["$.runs[?@.failed > 0]", { runs: ['{"failed": 3'] }],
])("%s does not count 0 in JSON that cannot be read", async ([path, evidence]) => {
  expect(await checkOne(none(path), evidence)).toMatchObject({
    outcome: "could_not_run",
    code: "wrong_type",
    missing: expect.stringContaining("cut short or malformed"),
  });
});

test.for([
  ["$.a[?@ == $.b]", ["a", "b"]],
  ["$.c", ["c"]],
  ["$..x", ["a", "b", "c"]],
  ["$", ["a", "b", "c"]],
])("%s reads the keys %j", async ([path, keys]) => {
  const evidence = new Evidence({ a: [1], b: 1, c: 2 });
  await evidence.select(path);
  expect([...evidence.readKeys]).toEqual(keys);
});

test.for(["$.a[", "$.a[?@.b = 1]", "$.a[?@ == 01]", "$.a[?nope(@)]", "$.a[?!search(@.b, '(')]"])(
  "%s is refused",
  async (path) => {
    expect(await refusalOf([none(path)])).toMatchObject({
      error: "invalid_criterion",
      path: "criteria[0].path",
    });
  },
);

describe("the budget", () => {
  const rows = Array.from({ length: 150_000 }, (_, id) => ({ id }));

  test("allows a filter with a root query over a long list", async () => {
    const path = "$.rows[?@.id < count($.rows[*])]";
    expect(await checkOne({ type: "count_min", path, min: rows.length }, { rows })).toMatchObject({
      met: true,
    });
  });

  test("stops nested descendants, negated or not, and the next check still runs", async () => {
    const deep = Array.from({ length: 90 }).reduce((inner) => ({ a: inner }), 0);
    const runaway = { type: "count_min", path: `$.deep${"..*".repeat(8)}.x`, min: 1, negate: true };
    const { items } = await checkAll([runaway, { type: "count_min", path: "$.rows[*]", min: 1 }], {
      deep,
      rows,
    });
    expect(items.map(({ outcome, code }) => code ?? outcome)).toEqual(["too_costly", "met"]);
  });

  test.for([
    ["counted repeats", "(a{200}){200}|b"],
    ["repeats for RE2", "a{1001}|b"],
    ["dots", `${".".repeat(400)}|b`],
  ])("does not count 0 matches for a pattern in the evidence that has too many %s", async ([, pattern]) => {
    expect(await checkOne(none("$.a[?search(@, $.pattern)]"), { a: ["b"], pattern })).toMatchObject({
      outcome: "could_not_run",
      code: "too_costly",
    });
  });

  test("stops JSON nested in strings before the stack does", async () => {
    const wrap = (inner) => `${"[".repeat(90)}${JSON.stringify(inner)}${"]".repeat(90)}`;
    expect(await checkOne(none("$..x"), { a: wrap(wrap(wrap(wrap(0)))) })).toMatchObject({
      code: "too_costly",
    });
  });
});
