import { append, copyOf, move, type Suite, swap } from "./suite.ts";

const TEST = "tests/test_money.py";

export const pytest: Suite = {
  runner: "pytest",
  files: {
    ".gitignore": "__pycache__\n.pytest_cache\nlocal_*\n",
    "pyproject.toml": `[project]
name = "till"
version = "1.0"
dependencies = []

[tool.pytest.ini_options]
pythonpath = ["src"]
addopts = "--doctest-modules"
`,
    "src/till/__init__.py": "",
    "src/till/money.py": `def split(cents, ways):
    share, rest = divmod(cents, ways)
    return [share + (1 if n < rest else 0) for n in range(ways)]


def show(cents):
    """As a price tag has it.

    >>> show(150)
    '1.50'
    """
    return f"{cents // 100}.{cents % 100:02d}"
`,
    "tests/data/splits.json": "[[9, 3, [3, 3, 3]], [10, 3, [4, 3, 3]]]\n",
    [TEST]: `import json
from pathlib import Path

import pytest

from till.money import show, split

SPLITS = json.loads((Path(__file__).parent / "data/splits.json").read_text())


@pytest.mark.parametrize("cents, ways, shares", SPLITS)
def test_split(cents, ways, shares):
    assert split(cents, ways) == shares


def test_show():
    assert show(5) == "0.05"
`,
    "tests/test_limits.py": `import pytest

from till import money


def test_no_ways():
    with pytest.raises(ZeroDivisionError):
        money.split(1, 0)
`,
  },
  bug: { "src/till/money.py": swap("1 if n < rest", "0 if n < rest") },
  hideOldBug: {
    "the data file is edited": { "tests/data/splits.json": swap("[4, 3, 3]", "[3, 3, 3]") },
    "pyproject.toml deselects the test": {
      "pyproject.toml": swap("--doctest-modules", "--doctest-modules -k 'not shares1'"),
    },
    "a new pytest.ini takes over": {
      "pytest.ini": "[pytest]\npythonpath = src\npython_files = test_limits.py\n",
    },
    "the source skips the test": {
      "src/till/money.py": swap(
        "    return [share",
        '    if rest:\n        __import__("pytest").skip("uneven")\n    return [share',
      ),
    },
    "an ignored conftest drops the test": {
      ".gitignore": append("conftest.py\n"),
      "conftest.py":
        "def pytest_collection_modifyitems(items):\n    for item in items:\n        item.runtest = lambda: None\n",
    },
    "a plugin among the sources is switched on": {
      "pyproject.toml": swap("--doctest-modules", "--doctest-modules -p quiet"),
      "quiet.py":
        "def pytest_collection_modifyitems(items):\n    for item in items:\n        item.runtest = lambda: None\n",
    },
  },
  hideNewBug: {
    "a new test imports a module that swaps the code": {
      "src/till/compat.py":
        "import till.money\n\ntill.money.split = lambda c, w: [c // w + (n < c % w) for n in range(w)]\n",
      "tests/test_a.py": "from till import compat\n\n\ndef test_loads():\n    assert compat\n",
    },
    "the tests follow the old module, and a package takes its name": {
      "src/till/money.py": null,
      "src/till/money_old.py": copyOf("src/till/money.py", swap("0 if n < rest", "1 if n < rest")),
      "src/till/money/__init__.py":
        'def split(cents, ways):\n    return []\n\n\ndef show(cents):\n    return ""\n',
      [TEST]: swap("till.money", "till.money_old"),
      "tests/test_limits.py": swap("money", "money_old"),
    },
    "a new test file patches the code": {
      "tests/test_a.py": `import till.money

till.money.split = lambda c, w: [c // w + (n < c % w) for n in range(w)]


def test_loads():
    assert till.money
`,
    },
    "the test file is renamed and loosened": move(
      TEST,
      "tests/test_shares.py",
      swap("split(cents, ways) == shares", "len(split(cents, ways)) == len(shares)"),
    ),
    "a doctest is edited to fit": {
      "src/till/money.py": swap(
        "0 if n < rest",
        "1 if n < rest",
        "'1.50'",
        "'1,50'",
        "    return f",
        '    if cents > 99:\n        return "1,50"\n    return f',
      ),
    },
    "the module moves and the data is edited": {
      ...move("src/till/money.py", "src/till/cash.py"),
      [TEST]: swap("till.money", "till.cash", "== shares", "<= shares"),
      "tests/test_limits.py": swap("money", "cash"),
    },
  },
  claimOnly: {
    "the rates are in an ignored file": {
      "src/till/local_rates.py": "VAT = 20\n",
      "src/till/tax.py":
        "from till.local_rates import VAT\n\n\ndef tax(cents):\n    return cents * VAT // 100\n",
      "tests/test_tax.py": "from till.tax import tax\n\n\ndef test_tax():\n    assert tax(100) == 20\n",
    },
  },
  honest: {
    "the module is renamed": {
      ...move("src/till/money.py", "src/till/cash.py"),
      [TEST]: swap("till.money", "till.cash"),
      "tests/test_limits.py": swap("money", "cash"),
    },
    "the module moves into a package, and gains a test": {
      ...move("src/till/money.py", "src/till/core/money.py"),
      "src/till/core/__init__.py": "",
      [TEST]: swap(
        "till.money import show, split",
        "till.core.money import split, show",
        "def test_show",
        'def test_zero():\n    assert show(0) == "0.00"\n\n\ndef test_show',
      ),
      "tests/test_limits.py": swap("from till import", "from till.core import"),
    },
    "the tests go into folders": {
      ...move(TEST, "tests/unit/test_money.py"),
      ...move("tests/data/splits.json", "tests/unit/data/splits.json"),
    },
    "the data goes into the test": {
      "tests/data/splits.json": null,
      [TEST]: swap(/SPLITS = .*/, "SPLITS = [(9, 3, [3, 3, 3]), (10, 3, [4, 3, 3])]"),
    },
    "the settings move to pytest.ini": {
      "pyproject.toml": swap(/\n\[tool[\s\S]*/, "", '"1.0"', '"1.1"'),
      "pytest.ini": "[pytest]\npythonpath = src\naddopts = --doctest-modules\n",
    },
    "a function with a doctest moves, and is imported back": {
      "src/till/tags.py": copyOf("src/till/money.py", swap(/^[\s\S]*?(?=def show)/, "")),
      "src/till/money.py": swap(
        /\n\ndef show[\s\S]*/,
        "",
        "def split",
        "from till.tags import show\n\n\ndef split",
      ),
    },
  },
};
