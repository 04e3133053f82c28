import { expect, test } from "vitest";
import { configuredEarlyStop, earlyStop } from "../../../../src/node/repository/replay/early-stop.ts";
import { Moves } from "../../../../src/node/repository/replay/moves.ts";

function stopIn(line, files = {}, runners = ["one"]) {
  const base = { settings: Object.keys(files), read: (name) => files[name] ?? "" };
  return configuredEarlyStop({ command: { line, folder: "" }, runners }, base);
}

const scripts = (named) => ({ "package.json": JSON.stringify({ scripts: named }) });

test.for([
  ["npm test", scripts({ test: "mocha --bail" }), "--bail"],
  ["pnpm test", scripts({ test: "turbo run test" }), "--continue"],
  ["pnpm -r test", {}, "--no-bail"],
  ["pnpm -r --no-bail test && pnpm -r test:slow", {}, "--no-bail"],
  ['pnpm --filter "...[main]" test', {}, "--no-bail"],
  ["mocha -b", {}, "-b"],
  ["vitest run --bail=1", {}, "--bail"],
  ["go test -failfast ./...", {}, "-failfast"],
  ["python3 -m unittest -f", {}, "-f"],
  ["mocha", { ".mocharc.yml": "bail: true\n" }, ".mocharc.yml"],
  ["npm test", scripts({ test: "npm run a && npm run b", a: "jest a", b: "jest b" }), "2 steps"],
  ["make test", { Makefile: "test:\n\tpytest\n\tgo test ./...\n" }, "2 steps"],
])("`%s` may stop at a failure", ([line, files, why]) => {
  expect(stopIn(line, files)).toContain(why);
});

test.for([
  [
    "npm test",
    scripts({ test: "tsc -b test && eslint . && npm run jest", jest: "jest", quick: "jest --bail" }),
  ],
  ["pnpm test", scripts({ test: "pnpm jest", jest: "jest" })],
  ["pnpm -r --no-bail test", {}],
  ["pnpm -r --no-bail run test", scripts({ test: "pnpm --color -r run test" })],
  ["turbo run test --continue", scripts({ test: "turbo run test" })],
  ["pnpm -r build && pnpm --filter cart test", {}],
  ["pnpm exec turbo run test --continue", {}],
  ["vitest run --bail=0", { "vitest.config.ts": "// bail: 1\nexport default { test: { bail: 0 } }" }],
  ["make test", { Makefile: "test:\n\tpip install pytest\n\t@echo run pytest now\n\tpytest\n" }],
])("`%s` runs every test", ([line, files]) => {
  expect(stopIn(line, files)).toBeUndefined();
});

test("steps whose runners all reported have all run", () => {
  expect(stopIn("pytest && jest", {}, ["pytest", "jest"])).toBeUndefined();
});

test("a red run must give a result for each of the base's tests that the change didn't touch", () => {
  const run = (...names) => ({
    command: { line: "pytest", folder: "" },
    exitCode: 1,
    runners: ["pytest"],
    tests: names.map((name) => ({ package: "", file: `${name}.py`, name, status: "failed" })),
    errors: [],
  });
  const stopAfter = (path) => {
    const change = { files: [{ before: { path } }], moves: { today: new Moves([]) } };
    return earlyStop({ repository: { root: "/nowhere" } }, change, run("first"), run("first", "second"));
  };
  expect(stopAfter("fee.py")).toContain('1 test that ran in a copy, such as "second"');
  expect(stopAfter("second.py")).toBeUndefined();
});
