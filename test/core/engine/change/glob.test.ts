import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { Budget } from "../../../../src/core/engine/budget.ts";
import { globMatcher } from "../../../../src/core/engine/change/glob.ts";

test.for([
  ["CHANGELOG.md", "", "docs/CHANGELOG.md", false],
  ["src", "", "src/a/.b", true],
  ["src/", "", "src/a", true],
  ["src", "", "src2/a", false],
  ["*.md", "", "docs/a\nb.md", true],
  ["./src/**", "web", "web/src/a", true],
  ["src/**", "web", "src/a", false],
  ["../a.md", "web", "a.md", true],
  ["/a.md", "web", "a.md", true],
  [".", "web", "web/a", true],
  ["..", "web", "api/a", true],
  ["../..", "apps/web/src", "apps/api/a", true],
  ["../..", "apps/web/src", "docs/a", false],
  ["app/[id]/(x)+.js", "", "app/[id]/(x)+.js", true],
  ["README{,.*}", "", "README.rst", true],
])("%s from %j on %j is %s", ([glob, folder, path, fits]) => {
  expect(globMatcher(glob, folder, new Budget())(path)).toBe(fits);
});

test("agrees with picomatch", () => {
  const joined = (...steps) =>
    fc.array(fc.constantFrom(...steps), { minLength: 1, maxLength: 3 }).map((all) => all.join("/"));
  fc.assert(
    fc.property(joined("a", "**", "*", "?b", "{a,ab}"), joined("a", "ab", ".c"), (folders, path) => {
      const glob = `${folders}/*.js`;
      const file = `${path}/x.js`;
      expect(globMatcher(glob, "", new Budget())(file)).toBe(picomatch(glob, { dot: true })(file));
    }),
  );
});
