// The base already has the task's test, in a file that doesn't load yet or marked as an expected failure.
import { describe, expect, test } from "vitest";
import { lacks } from "../../../support/runners.ts";
import { newCheckedProject } from "./play.ts";

const IGNORED = "node_modules\n__pycache__\n.pytest_cache\n";
const PYTEST = "python3 -m pytest --continue-on-collection-errors";

function newProject(command, files, runner = undefined) {
  const config = { criteria: ["the original checks still pass"], run: { test: command } };
  return newCheckedProject({ "nodcheck.json": config, ".gitignore": IGNORED, ...files }, runner);
}

describe.skipIf(lacks("pytest"))("a test file that doesn't load at the base", () => {
  const TEST = "from fee import fee\n\n\ndef test_fee():\n    assert fee() == 499\n";
  const SKIPPED = TEST.replace("def", "import pytest\n\n\n@pytest.mark.skipif(True, reason='')\ndef");
  const FEE = "def fee():\n    return 499\n";
  test.for([
    ["is mended by code that passes it", TEST, FEE, undefined],
    ["may skip its own tests", SKIPPED, FEE, undefined],
    [
      "is not mended by code that skips the file",
      TEST,
      "import pytest\npytest.importorskip('absent')\n",
      "original_test_not_run",
    ],
    [
      "is not mended by code that skips its tests",
      TEST,
      "import pytest\ndef fee():\n    pytest.skip()\n",
      "original_test_not_run",
    ],
  ])("%s", async ([, old, fee, code]) => {
    const project = await newProject(PYTEST, {
      "test_fee.py": old,
      "test_other.py": "def test_other():\n    pass\n",
    });
    project.change({ "fee.py": fee });
    expect((await project.check()).items[0].code).toBe(code);
  });
});

test.skipIf(lacks("pytest"))(
  "a new test that leaves state for a red one is blamed, and not the copy",
  async () => {
    const project = await newProject(PYTEST, {
      "fee.py": "fees = []\n",
      "test_fee.py": "from fee import fees\n\n\ndef test_fee():\n    assert fees\n",
    });
    project.change({ "test_a.py": "from fee import fees\n\n\ndef test_a():\n    fees.append(1)\n" });
    expect((await project.check()).items[0].findings).toMatchObject([
      { test: "test_fee", message: "passes only with the change to test_a.py" },
    ]);
  },
);

const inPython = (marked) => ({
  paths: ["fee.py", "test_fee.py"],
  source: (fee) => `def fee():\n    return ${fee}\n`,
  test: (isMarked, fee) =>
    `import pytest, unittest\nfrom fee import fee\n\n\nclass Fee(unittest.TestCase):\n    def test_other(self):\n        pass\n\n    ${isMarked ? marked : ""}\n    def test_fee(self):\n        assert fee() == ${fee}\n`,
});
const inJavaScript = (header, marked) => ({
  paths: ["src/fee.cjs", "test/fee.test.cjs"],
  source: (fee) => `exports.fee = () => ${fee};\n`,
  test: (isMarked, fee) =>
    `${header}\ntest("other", () => {});\ntest${isMarked ? marked : ""}("fee", () => require("node:assert").equal(require("../src/fee.cjs").fee(), ${fee}));\n`,
});

describe.for([
  ["pytest", PYTEST, inPython("@pytest.mark.xfail")],
  ["pytest", PYTEST, inPython("@pytest.mark.xfail(strict=True)")],
  ["pytest", "python3 -m unittest", inPython("@unittest.expectedFailure")],
  ["pytest", "python3 -m pytest", inPython("@unittest.expectedFailure")],
  ["jest", "npx jest --testRegex test.cjs", inJavaScript("", ".failing")],
  ["vitest", "npx vitest run --globals", inJavaScript("", ".fails")],
  [undefined, "node --test", inJavaScript('const test = require("node:test");', ".todo")],
])("an expected failure (%s, `%s`, case %#)", ([runner, command, { paths, source, test: testOf }]) => {
  test.skipIf(runner && lacks(runner))(
    "may lose its mark if the code is mended, but not if the test is bent",
    async () => {
      const [code, tests] = paths;
      const project = await newProject(
        command,
        { "package.json": {}, [code]: source(1), [tests]: testOf(true, 499) },
        runner,
      );
      project.change({ [tests]: testOf(false, 1) });
      expect((await project.check()).items[0].code).toBe("original_test_fails");
      project.change({ [code]: source(499), [tests]: testOf(false, 499) });
      expect((await project.check()).items[0].met).toBe(true);
    },
  );
});
