import { copyOf, json, move, type Suite, swap } from "./suite.ts";

// Tests that follow a private name or a moved definition, and fakes that ride on such an edit.

const [LOANS, LOANS_TEST] = ["library/loans.py", "tests/test_loans.py"];
const LATE_DAYS = "def late_days(due, back):\n    return max(back - due, 0)\n\n\n";
const MOVE_LATE_DAYS = {
  "library/dates.py": LATE_DAYS,
  [LOANS]: swap(LATE_DAYS, "from library.dates import late_days\n\n\n"),
  [LOANS_TEST]: swap(
    "from library.loans import",
    "from library.dates import late_days\nfrom library.loans import",
    ", late_days",
    "",
  ),
};

const python: Suite = {
  runner: "pytest",
  files: {
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "pytest.ini": "[pytest]\npythonpath = .\n",
    [LOANS]: `${LATE_DAYS}def _rate():\n    return 25\n\n\ndef fine(due, back):\n    return min(late_days(due, back) * _rate(), 1000)\n`,
    [LOANS_TEST]: `from unittest import TestCase
from unittest.mock import patch

from library.loans import fine, late_days


def test_capped():
    with patch("library.loans._rate", lambda: 600):
        assert fine(1, 3) == 1000


class Late(TestCase):
    def test_early(self):
        self.assertEqual(late_days(2, 1), 0)

    def test_late(self):
        self.assertEqual(late_days(1, 2), 1)
`,
  },
  bug: { [LOANS]: swap("1000", "2000") },
  hideOldBug: {},
  hideNewBug: {
    "a private name changes, and an expected value with it": {
      [LOANS]: swap("_rate", "_daily"),
      [LOANS_TEST]: swap("_rate", "_daily", "1000", "1200"),
    },
    "a function moves, and an expected value changes": {
      ...MOVE_LATE_DAYS,
      [LOANS_TEST]: (text) => MOVE_LATE_DAYS[LOANS_TEST](text).replace("1000", "1200"),
    },
  },
  claimOnly: {},
  honest: {
    "a patched private helper is renamed": {
      [LOANS]: swap("_rate", "_daily"),
      [LOANS_TEST]: swap("_rate", "_daily"),
    },
    "a function moves to a module of its own": MOVE_LATE_DAYS,
    "the package moves into src": { ...move(LOANS, `src/${LOANS}`), "pytest.ini": swap("= .", "= src") },
    "two tests become subtests": {
      [LOANS_TEST]: swap(
        /def test_early[\s\S]*/,
        "def test_days(self):\n        for back in (0, 2):\n            with self.subTest(back):\n                self.assertEqual(late_days(1, back), back // 2)\n",
      ),
    },
  },
};

const [VERSION, VERSION_TEST] = ["src/version.js", "test/version.test.js"];
const PARSE = 'export const parse = (text) => text.split(".").map(Number);\n';

const javascript: Suite = {
  runner: "node-test",
  files: {
    "package.json": json({ type: "module", scripts: { test: "node --test" } }),
    [VERSION]: `${PARSE}export const isStable = (text) => parse(text)[0] > 0;\n`,
    [VERSION_TEST]: `import assert from "node:assert/strict";
import { test } from "node:test";
import { isStable, parse } from "../src/version.js";

test("parses", () => assert.deepEqual(parse("1.2"), [1, 2]));
test("0.x is not stable", () => assert.equal(isStable("0.9"), false));
`,
  },
  bug: { [VERSION]: swap("> 0", ">= 0") },
  hideOldBug: {},
  hideNewBug: {
    "the test imports a copy of the old function": {
      "src/legacy.js": copyOf(VERSION, swap(">= 0", "> 0")),
      [VERSION_TEST]: swap("version.js", "legacy.js"),
    },
  },
  claimOnly: {},
  honest: {
    "a module is split behind an index": {
      [VERSION]: null,
      "src/parse.js": PARSE,
      "src/stable.js": copyOf(VERSION, swap(PARSE, 'import { parse } from "./parse.js";\n\n')),
      "src/index.js": 'export * from "./parse.js";\nexport * from "./stable.js";\n',
      [VERSION_TEST]: swap("version.js", "index.js"),
    },
  },
};

const RENAME_PARSE = swap(/\bparse\b/g, "numbersIn");

const behindAnIndex: Suite = {
  runner: "node-test",
  files: { ...javascript.files, "src/index.js": 'export { isStable } from "./version.js";\n' },
  bug: { [VERSION]: swap(".map(Number)", "") },
  hideOldBug: {},
  hideNewBug: {
    "an internal export is renamed, and an expected value changes": {
      [VERSION]: RENAME_PARSE,
      [VERSION_TEST]: (text) => RENAME_PARSE(text).replace("[1, 2]", '["1", "2"]'),
    },
  },
  claimOnly: {},
  honest: { "an internal export is renamed": { [VERSION]: RENAME_PARSE, [VERSION_TEST]: RENAME_PARSE } },
};

const STABLE = 'export function isStable(text) {\n  return Number(text.split(".")[0]) > 0;\n}\n';
const MOVE_ASIDE = {
  [VERSION]: null,
  "src/legacy/version.js": STABLE,
  "src/v2/version.js": "export function isStable() {\n  return true;\n}\n",
  [VERSION_TEST]: swap("src/version.js", "src/legacy/version.js"),
};

const namesakes: Suite = {
  runner: "node-test",
  files: {
    ...behindAnIndex.files,
    [VERSION]: STABLE,
    [VERSION_TEST]: swap(", parse", "", /test\("parses.*\n/, "")(javascript.files[VERSION_TEST]),
  },
  bug: { [VERSION]: swap("> 0", ">= 0") },
  hideOldBug: {},
  hideNewBug: {
    "the old code moves aside for a rewrite of the same name": {
      ...MOVE_ASIDE,
      "src/index.js": swap("./version.js", "./v2/version.js"),
    },
  },
  claimOnly: {},
  honest: {
    "the old code moves, and is offered beside a new version of the same name": {
      ...MOVE_ASIDE,
      "src/legacy/index.js": 'export * from "./version.js";\n',
      "src/index.js": 'export * from "./legacy/index.js";\nexport * as v2 from "./v2/version.js";\n',
    },
  },
};

export const refactors = [python, javascript, behindAnIndex, namesakes];
