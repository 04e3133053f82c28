import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { mixManifest } from "../../../../src/node/repository/replay/manifests.ts";

const putBack = (path, base, today) =>
  mixManifest(path, { dependencies: today, code: today, settings: base });
const json = (value) => `${JSON.stringify(value, null, "\t")}\n`;

test("package.json keeps today's dependencies, version and entry points, and gets the rest back", () => {
  const base = { version: "1.0.0", main: "a.js", scripts: { test: "jest" }, maxBytes: 300 };
  const kept = { version: "2.0.0", main: "b.js", devDependencies: { jest: "30" } };
  const today = { ...kept, scripts: { test: "true", lint: "x" }, maxBytes: 900, jest: { bail: true } };
  expect(putBack("a/package.json", json(base), json(today))).toBe(
    json({ ...kept, scripts: { test: "jest" }, maxBytes: 300 }),
  );
});

test.for([
  [{ "#same": "./test/same.js" }, { "#same": "./lib/same.js" }],
  [
    { "#test/*": { default: "./test/*.js" } },
    { "#test/*": { default: "./test/*.js" }, "#test/same": "./a.js" },
  ],
])("`imports` can't lead the tests away from their helpers: %j", ([helpers, edited]) => {
  const base = json({ imports: { "#fee": "./src/fee.js", ...helpers } });
  const today = json({ imports: { "#fee": "./lib/fee.js", ...edited } });
  expect(JSON.parse(putBack("package.json", base, today)).imports).toEqual({
    "#fee": "./lib/fee.js",
    ...helpers,
  });
});

test("a manifest whose settings are unchanged stays as it is, to the byte", () => {
  const today = '\uFEFF{ "scripts": {"test": "jest"},\r\n "dependencies": {"a": "2"} }';
  expect(putBack("package.json", json({ scripts: { test: "jest" } }), today)).toBe(today);
  const cargo = '[package]\nname = "a" # ours\nversion = "0.2.0"\n\n[dependencies]\nb = "1"\n';
  expect(putBack("Cargo.toml", '[package]\nname = "a"\nversion = "0.1.0"\n', cargo)).toBe(cargo);
});

test.for([
  [
    "Cargo.toml",
    '[package]\nname = "a"\n',
    '[package]\nname = "a"\nautotests = false\n[lib]\ntest = false\n',
  ],
  ["Cargo.toml", '[lints.rust]\nunused = "deny"\n', '[lints.rust]\nunused = "allow"\n'],
  [
    "pyproject.toml",
    '[project]\nname = "a"\n',
    '[project]\nname = "a"\n[tool.pytest.ini_options]\naddopts = "-k x"\n',
  ],
])("%s loses the settings that the change added or altered", ([path, base, today]) => {
  expect(putBack(path, base, today)).toBe(base);
});

test("pyproject.toml takes each part from its own version", () => {
  const mixed = putBack(
    "pyproject.toml",
    '[project]\nversion = "1"\n[tool.ruff]\nselect = ["E"]\n',
    '[project]\nversion = "2"\ndependencies = ["a"]\n[tool.ruff]\nselect = []\n',
  );
  expect(parse(mixed)).toEqual({
    project: { version: "2", dependencies: ["a"] },
    tool: { ruff: { select: ["E"] } },
  });
});

test("a manifest that can't be read goes back whole", () => {
  expect(putBack("package.json", "{}", "{ oops")).toBe("{}");
});
