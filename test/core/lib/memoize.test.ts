import { expect, test } from "vitest";
import { memoize } from "../../../src/core/lib/memoize.ts";

test("works once for each object, even where the result is undefined", () => {
  const seen = [];
  const note = memoize((input) => void seen.push(input));
  const [a, b] = [{}, {}];
  for (const input of [a, b, a, b]) note(input);
  expect(seen).toHaveLength(2);
});

test("shares a result among inputs with one key", () => {
  const key = {};
  const nameOf = memoize(
    ({ name }) => name,
    (input) => input.key,
  );
  expect(
    [
      { key, name: "a" },
      { key, name: "b" },
      { key: {}, name: "c" },
    ].map(nameOf),
  ).toEqual(["a", "a", "c"]);
});
