import { expect, test } from "vitest";
import { packagesAmong, roleOf } from "../../../../src/node/repository/replay/roles.ts";

const ROLES = {
  test: `test/a.js tests/data/in.txt src/__tests__/a.ts src/a.test.tsx src/a.spec.js pkg/a_test.go pkg/testdata/x
    test_a.py conftest.py src/__mocks__/fs.js src/__snapshots__/a.snap src/parser/tests.rs tests/fixtures/package.json
    src/test/java/A.java lib/ATest.kt internal/testutil/db.go src/test-utils.ts tests/README.md run_tests.sh
    test/ src/__mocks__/ vendor/unit-tests/`,
  setting: `pytest.ini Makefile .eslintrc.js src/.eslintignore .cargo/config.toml jest.config.js vitest.setup.ts
    fix-1.0.dist-info/entry_points.txt known-failures.txt src/tsconfig.json src/sitecustomize.py packages/a/limits.json packages/a/vite.config.ts .cargo/`,
  manifest: "package.json packages/a/package.json Cargo.toml pyproject.toml",
  dependencies: "package-lock.json pnpm-lock.yaml Cargo.lock go.mod go.sum requirements-dev.txt uv.lock",
  docs: "README.md LICENSE LICENSE-MIT CHANGES.txt docs/logo.png spec/login.md",
  source: `stats.py index.js config.js history.py src/app.config.ts src/rates.json src/contest.js src/latest/a.go
    src/click/testing.py packages/a/index.js packages/a/src/limits.json docs/conf.py
    engine/ docs/ README.md/ src/a.test.js/ ./`,
};

const packages = packagesAmong(["package.json", "packages/a/package.json", "packages/a/index.js"]);

test.for(Object.entries(ROLES))("knows a %s by its path", ([role, paths]) => {
  expect(paths.split(/\s+/).filter((path) => roleOf(path, { packages }) !== role)).toEqual([]);
});

test("`paths` overrides the usual role, by glob, file or folder", () => {
  const paths = {
    tests: ["checks/"],
    settings: ["tools/*.js"],
    source: ["./rates.json", "src/tests", "checks"],
  };
  const roles = ["checks/a.js", "tools/size.js", "rates.json", "src/tests/a.js", "test/a.js"].map((path) =>
    roleOf(path, { paths }),
  );
  expect(roles).toEqual(["test", "setting", "source", "source", "test"]);
});

test.for(["", "./"])("`paths` takes %j for the whole repository", (root) => {
  expect(roleOf("src/a.js", { paths: { tests: [root] } })).toBe("test");
});
