import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { succeeds } from "../../../../src/node/cli/init/criteria.ts";
import { detectCommands } from "../../../../src/node/cli/init/detect.ts";
import { withoutIncluded } from "../../../../src/node/cli/init/included.ts";
import { checkAll } from "../../../support/engine.ts";
import { newProject } from "../project.ts";

const PASSING_LOG = readFileSync("test/fixtures/reports/cargo/pass.log", "utf8");
const npm = (scripts, more) => ({ "package.json": { scripts, ...more } });
const ci = (...lines) => ({
  ".github/workflows/ci.yml": lines.map((line) => `      - run: ${line}\n`).join(""),
});
const member = (scripts) => ({ "packages/a/package.json": { scripts } });
const srcLayout = (source) => ({ "src/shop/cart.py": "", "tests/test_a.py": source });

/** For each evidence key, the first command that is not ruled out before it is tried. */
function detect(files, folder = ".") {
  const start = process.cwd();
  onTestFinished(() => process.chdir(start));
  process.chdir(newProject(files).path(folder));
  return detectCommands().flatMap(({ key, candidates }) => {
    const first = candidates.find(({ objection }) => !objection);
    return first ? [[key, first.command]] : [];
  });
}

test.each([
  [
    {
      ...npm({ test: "vitest", lint: "eslint .", "type-check": "tsc", build: "vite build" }),
      "pnpm-lock.yaml": "",
    },
    ["pnpm run lint", "pnpm run type-check", "pnpm run build", "pnpm test"],
  ],
  [npm({ test: "jest" }, { packageManager: "bun@1.2.0" }), ["bun run test"]],
  [npm({ "test:lib": "mocha", "test:watch": "mocha --watch", "test:e2e": "jest" }), ["npm run test:lib"]],
  [npm({ "test:lib": "mocha lib", "test:cli": "mocha cli" }), []],
  [
    { ...npm({ "test:tools": "jest" }, { workspaces: ["packages/*"] }), ...member({ test: "jest" }) },
    ["npm run test --workspaces --if-present"],
  ],
  [npm({ test: "react-scripts test" }), ["CI=true npm test"]],
  [npm({ lint: "eslint . --fix", "lint:ci": "eslint . --fix-dry-run" }), ["npm run lint:ci"]],
  [npm({ lint: "run-p lint:*", "lint:css": "prettier -l -w .", build: "tsc" }), ["npm run build"]],
  [npm({ test: "jest", pretest: "npm run tidy", tidy: "biome check --write" }), []],
  [{ ...npm({ lint: "make tidy", test: "jest" }), Makefile: "tidy:\n\toxlint --fix src\n" }, ["npm test"]],
  [{ ...npm({ lint: "sh lint.sh" }), "lint.sh": "eslint . --fix\n" }, []],
  [{ ...npm({ lint: "sh lint.sh" }), "lint.sh": "# Add --fix to mend.\neslint .\n" }, ["npm run lint"]],
  [
    {
      ...npm({
        test: "vitest",
        "test:ci": "vitest run && npm run e2e",
        e2e: "playwright install && playwright test",
      }),
      ...ci("npm run test:ci"),
    },
    ["npm test"],
  ],
  [npm({ lint: "biome check --staged", test: "jest" }), ["npm test"]],
  [npm({ test: "jest --watchAll", "test:ci": "jest --watchAll=false" }), ["npm run test:ci"]],
  [{ ...npm({ test: "make all", "test:spec": "mocha" }), ...ci("npm run test:spec") }, ["npm run test:spec"]],
  [{ ...npm({ test: "jest", "test-ci": "jest --ci" }), ...ci("npm run -s test-ci") }, ["npm run test-ci"]],
  [{ ...npm({ test: "jest", "test:ci": "jest && codecov" }), ...ci("npm run test:ci") }, ["npm test"]],
  [
    {
      ...npm({ test: "jest", "test:e2e": "jest e2e", "test:links": "lychee" }),
      ...ci("yarn test:e2e", "yarn test:links"),
    },
    ["npm test"],
  ],
  [
    { ...npm({ test: "jest", "test:unit": "jest a" }), ".gitlab-ci.yml": "# npm run test:unit" },
    ["npm test"],
  ],
  [
    { ...npm({}, { workspaces: ["packages/*"] }), ...member({ test: "jest", lint: "xo --fix" }) },
    ["npm run test --workspaces --if-present"],
  ],
  ...["turbo run lint", "npm run lint -ws", "nx run-many --target=lint"].map((lint) => [
    { ...npm({ lint }, { workspaces: ["packages/*"] }), ...member({ lint: "npm run xo", xo: "xo --fix" }) },
    [],
  ]),
  [
    { ...npm({ lint: "xo && echo lint" }, { workspaces: ["packages/*"] }), ...member({ lint: "xo --fix" }) },
    ["npm run lint"],
  ],
  [
    { ...npm({}), "pnpm-workspace.yaml": "packages:\n  - 'packages/*'\n", ...member({ test: "jest" }) },
    ["pnpm -r --no-bail run test"],
  ],
  [
    { "deno.jsonc": '{ // Tasks\n"tasks": { "test": { "command": "deno test -A" } } }' },
    ["deno lint", "deno task test"],
  ],
  [{ "deno.json": "{}" }, ["deno lint", "deno test"]],
  [
    { "pyproject.toml": "[tool.pytest.ini_options]\n[tool.ruff]", "uv.lock": "" },
    ["uv run ruff check --no-fix", "uv run pytest"],
  ],
  [{ "tests/test_a.py": "def test_a(): pass", ".venv/bin/python": "" }, [".venv/bin/python -m pytest"]],
  [{ "pyproject.toml": '[tool.mypy]\nstrict = true\nfiles = ["src"]\n' }, ["python3 -m mypy"]],
  [{ "pyproject.toml": '[tool.mypy]\n[tool.setuptools]\npackages = ["a"]\n' }, []],
  [{ "tests/test_a.py": "import unittest" }, ["python3 -m unittest discover -s tests"]],
  [{ "tests/tests_a.py": "import unittest" }, ["python3 -m unittest discover -s tests"]],
  [srcLayout("import shop.cart"), ["PYTHONPATH=src:$PYTHONPATH python3 -m pytest"]],
  [{ ...srcLayout("from shop import cart"), "uv.lock": "" }, ["uv run pytest"]],
  [srcLayout("from src.shop import cart"), ["python3 -m pytest"]],
  [{ "manage.py": "", "shop/tests.py": "from django.test import TestCase" }, ["python3 manage.py test"]],
  [{ "Cargo.toml": "", ...npm({ test: "jest" }) }, ["cargo build", "npm test", "cargo test --no-fail-fast"]],
  [{ "Cargo.toml": "[workspace]" }, ["cargo build --workspace", "cargo test --workspace --no-fail-fast"]],
  [
    { "Cargo.toml": "", ...ci("cargo clippy --fix", "cargo clippy $FLAGS", "cargo clippy -- -D warnings") },
    ["cargo clippy -- -D warnings", "cargo build", "cargo test --no-fail-fast"],
  ],
  [{ "go.mod": "", Makefile: "build: main.go\ntest:\n" }, ["go vet ./...", "make build", "go test -v ./..."]],
  [
    { "go.mod": "", Makefile: "lint: fmt\nfmt:\n\tgofmt -s -w .\ntest:\n", ...ci("make lint", "make test") },
    ["go vet ./...", "make test"],
  ],
  [
    { "go.work": "go 1.22\n\nuse (\n\t./a\n\t./b\n)\n" },
    ["go vet ./a/... ./b/...", "go test -v ./a/... ./b/..."],
  ],
  [{ "pom.xml": "", mvnw: "" }, ["./mvnw -B test"]],
  [{ "build.gradle.kts": "", gradlew: "" }, ["./gradlew test"]],
  [{ "Shop.sln": "" }, ["dotnet build", "dotnet test"]],
  [{ "src/My Shop.sln": "" }, ["dotnet build 'src/My Shop.sln'", "dotnet test 'src/My Shop.sln'"]],
  [{ Gemfile: "", "spec/a_spec.rb": "", ".rubocop.yml": "" }, ["bundle exec rubocop", "bundle exec rspec"]],
  [{ Gemfile: "", Rakefile: "Rake::TestTask.new" }, ["bundle exec rake test"]],
  [{ "composer.json": { scripts: { test: ["@php vendor/bin/phpunit"] } } }, ["composer test"]],
  [{ "composer.json": {}, "phpunit.xml.dist": "" }, ["vendor/bin/phpunit"]],
  [{ Makefile: "build := out\ntest: all\n" }, ["make test"]],
  [{ Makefile: "check: all\n" }, ["make check"]],
])("in a repository with %j, each criterion follows its own command", async (files, commands) => {
  const run = detect(files);
  expect(run.map(([, command]) => command)).toEqual(commands);
  for (const failing of commands.length > 0 ? [undefined, ...commands] : []) {
    const results = run.map(([key, command]) => [
      key,
      { command, exit_code: Number(command === failing), output: key.endsWith("test") ? PASSING_LOG : "" },
    ]);
    const { items } = await checkAll(commands.map(succeeds), Object.fromEntries(results));
    expect(items.map(({ met }) => met)).toEqual(commands.map((command) => command !== failing));
  }
});

test("a workspace is built before its types are checked, and a lone package after", () => {
  const scripts = { typecheck: "tsc --noEmit", build: "tsc --build" };
  const keysIn = (more) => detect(npm(scripts, more)).map(([key]) => key);
  expect(keysIn({ workspaces: ["packages/*"] })).toEqual(["build", "typecheck"]);
  expect(keysIn({})).toEqual(["typecheck", "build"]);
});

test("a member of a workspace uses the workspace's package manager", () => {
  const files = { ".git/HEAD": "", "pnpm-lock.yaml": "", ...member({ test: "jest" }) };
  expect(detect(files, "packages/a")).toEqual([["test", "pnpm test"]]);
});

test("a pnpm member's build covers the members that it depends on", async () => {
  const manifest = { dependencies: { b: "workspace:*" } };
  const files = { ".git/HEAD": "", "pnpm-lock.yaml": "", "packages/a/package.json": manifest };
  const [[key, command]] = detect(files, "packages/a");
  expect(command).toContain("--filter '{.}...'");
  expect((await checkAll([succeeds(command)], { [key]: { command, exit_code: 0, output: "" } })).ok).toBe(
    true,
  );
});

test.each([
  [{ test: "npm run lint && npm run -s types && jest" }, ["test"]],
  [{ test: "tsc && jest", pretest: "eslint ." }, ["test"]],
  [{ test: "run-s lint types unit", unit: "jest" }, ["test"]],
  [{ test: "npm run lint && jest", lint: "xo; true" }, ["typecheck", "test"]],
  [{ test: "npm run lint; tsc || true; jest" }, ["lint", "typecheck", "test"]],
  [{ test: "cd web && npm run lint && tsc" }, ["lint", "typecheck", "test"]],
  [{ test: "npm run lint -- a.js && npm --workspaces run types" }, ["lint", "typecheck", "test"]],
  [{ test: "eslint . && npm test", lint: "eslint . && prettier -c ." }, ["lint", "typecheck", "test"]],
  [{ test: "jest", pretest: "eslint ." }, ["lint", "typecheck", "test"], { packageManager: "yarn@4.0.0" }],
  [{ test: "npm run lint && jest" }, ["lint", "typecheck", "test"], {}, true],
])(
  "with the scripts %j, a command is kept unless another is sure to run it",
  (scripts, keys, more, allowsFailing) => {
    detect(npm({ lint: "eslint .", types: "tsc", ...scripts }, more));
    const slots = detectCommands();
    const tried = slots.map(({ candidates: [{ command }], ...slot }) => ({
      ...slot,
      command,
      outcome: "passed",
    }));
    const kept = withoutIncluded(tried, slots, allowsFailing === true).filter(
      ({ outcome }) => outcome === "passed",
    );
    expect(kept.map(({ key }) => key)).toEqual(keys);
  },
);
