import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Candidates, Ecosystem } from "../ecosystem.ts";
import { contentOf, filesBelow, hasAny } from "../project-files.ts";

/** The ways to run a module in the project's own environment, by the file that shows it has one. */
const ENVIRONMENTS = {
  "uv.lock": "uv run",
  "poetry.lock": "poetry run",
  "pdm.lock": "pdm run",
  "Pipfile.lock": "pipenv run",
  ".venv/bin/python": ".venv/bin/python -m",
  "venv/bin/python": "venv/bin/python -m",
};
const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];
const MYPY_SECTION = /^\[(?:tool\.)?mypy\].*(?:\r?\n(?!\[).*)*/m;
const TEST_FILE = /^(?:tests?(?:_.*)?|.*_test)\.py$/;
const IMPORTED_PACKAGE = /(?<=^[ \t]*(?:from|import) )\w+/gm;
/** Keeps the existing PYTHONPATH, which holds nodcheck's probe for reporting test names. */
const SRC_FIRST = "PYTHONPATH=src:$PYTHONPATH";

export const python: Ecosystem = {
  name: "python",
  detect(ci): Candidates {
    const settings = SETTINGS.map(contentOf).join("\n");
    const environments = Object.entries(ENVIRONMENTS).flatMap(([path, run]) =>
      existsSync(path) ? [run] : [],
    );
    const ways = (tool: string): string[] =>
      [...environments, "python3 -m", ""].map((run) => `${run} ${tool}`.trim());
    const usesRuff = hasAny("ruff.toml", ".ruff.toml") || settings.includes("[tool.ruff");
    return {
      lint: usesRuff ? ways("ruff check --no-fix") : [],
      typecheck: mypyCommands(`${contentOf("mypy.ini")}\n${settings}`, ways),
      test: testCommands(settings + ci, ways),
    };
  },
};

/** A project seldom keeps all its files typed, so mypy is run only on those that its settings name. */
function mypyCommands(settings: string, ways: (tool: string) => string[]): Candidates["typecheck"] {
  const section = MYPY_SECTION.exec(settings)?.[0];
  if (section === undefined) return [];
  if (/^(?:files|packages|modules)\s*=/m.test(section)) return ways("mypy");
  return [
    { command: "mypy", objection: 'its settings name no files to check. Add it to "run" with their paths' },
  ];
}

function testCommands(settings: string, ways: (tool: string) => string[]): string[] {
  // Another language's project may have a Python script with tests somewhere deep in it.
  const isPython = hasAny(...SETTINGS, "setup.py", "manage.py");
  const files = isPython
    ? filesBelow(".", 3)
    : [".", "tests", "test"].flatMap((folder) => filesBelow(folder, 0));
  const tests = files.filter((path) => TEST_FILE.test(basename(path)));
  const namesPytest =
    hasAny("pytest.ini", "conftest.py", "tests/conftest.py") || (isPython && settings.includes("pytest"));
  const interpreter = [".venv/bin/python", "venv/bin/python"].find(existsSync) ?? "python3";
  if (existsSync("manage.py") && !namesPytest) return [`${interpreter} manage.py test`];
  const needsPytest = tests
    .map(contentOf)
    .some((source) => source.includes("pytest") || !source.includes("unittest"));
  const unittest = tests.length > 0 && !needsPytest ? [`${interpreter} -m unittest ${discovery(tests)}`] : [];
  const commands = [...(namesPytest || needsPytest ? ways("pytest") : []), ...unittest];
  if (!importsFromSrc(tests) || /^pythonpath\s*=/m.test(settings + contentOf("pytest.ini"))) return commands;
  // A tool with a `run` command installs the project itself.
  return commands.map((command) => (/^\w+ run /.test(command) ? command : `${SRC_FIRST} ${command}`));
}

/** Whether the tests import a package from src/. Python would miss it, or use an installed release. */
function importsFromSrc(tests: readonly string[]): boolean {
  const imported = new Set(tests.flatMap((path) => contentOf(path).match(IMPORTED_PACKAGE) ?? []));
  const packages = filesBelow("src", 2).flatMap(
    (path) => /(?<=^src\/)\w+(?=(?:\/.+)?\.py$)/.exec(path) ?? [],
  );
  return !imported.has("src") && packages.some((name) => imported.has(name));
}

/** The arguments for unittest's discovery. Started at the root, it finds only tests that are in packages. */
function discovery(tests: readonly string[]): string {
  const folder = ["tests", "test"].find((name) => tests.some((path) => path.startsWith(`${name}/`)));
  const pattern = tests.every((path) => path.endsWith("_test.py")) ? " -p '*_test.py'" : "";
  return `discover -s ${folder ?? "."}${folder && existsSync(`${folder}/__init__.py`) ? " -t ." : ""}${pattern}`;
}
