"""Loads the tests, and tells their own faults from the solution's."""

import ast
import builtins
import sys
import traceback
import types
import unittest
from unittest import mock

from .lending import MODULE

_FILE = "tests.py"
_UNITTEST_HOOKS = {"load_tests", "setUpModule", "tearDownModule"}


class _Solution(types.ModuleType):
    """What `import solution` gives the tests. A name that they import and it lacks is a placeholder, so that
    they can be loaded and counted even on an empty solution."""

    def __init__(self, peer, names, missing, tests, unnamed):
        super().__init__("solution")
        vars(self).update({name: mock.MagicMock() for name in missing}, _state=(peer, names, tests, unnamed))

    def __getattr__(self, name):
        peer, names, tests, unnamed = self._state
        if name == "__all__":
            # `import *` must not let the solution replace anything that the tests rely on.
            taken = {*vars(tests), *vars(builtins), *_UNITTEST_HOOKS}
            return [name for name in names if not name.startswith("_") and name not in taken]
        if name.startswith("__"):
            raise AttributeError(name)
        value = peer.ask("export", name)
        # Only a capitalized name shows that the tests expect a class. The solution could define one where
        # they expect a function.
        if isinstance(value, type) and name[0].isupper() and name not in unnamed:
            peer.named_classes.add(value)
        return value

    def __setattr__(self, name, value):
        self._state[0].ask("set_export", name, value)

    def __delattr__(self, name):
        self._state[0].ask("delete_export", name)


def load(peer, job):
    """The tests as a suite, and why they cannot be run, if they cannot."""
    try:
        tree = ast.parse(job["tests"].removeprefix("\ufeff"), _FILE)
        code = compile(tree, _FILE, "exec")
    except (SyntaxError, ValueError, RecursionError) as error:
        return unittest.TestSuite(), _break("tests_not_loaded", f"{type(error).__name__}: {error}")

    reason, detail, names = peer.ask("load", job["solution"])
    # `reason` comes from the untrusted solution, so only reasons that blame the solution are accepted.
    if reason not in (None, "solution_syntax", "solution_exited"):
        reason = "solution_not_loaded"
    imported = _imported_names(tree)
    missing = [name for name in imported if name != "*" and name not in names]
    if missing and not reason:
        reason, detail = "solution_incomplete", ", ".join(missing)
    broke = reason and _break(reason, detail)

    tests = sys.modules[MODULE] = types.ModuleType(MODULE)
    unnamed = set(names) - _written_names(tree) if "*" in imported else set()
    sys.modules["solution"] = _Solution(peer, names, missing, tests, unnamed)
    unittest.main = lambda *args, **kwargs: None
    try:
        exec(code, vars(tests))
        suite = unittest.defaultTestLoader.loadTestsFromModule(tests)
    except BaseException as error:
        if error is peer.last_raised or (isinstance(error, NameError) and "*" in imported):
            return unittest.TestSuite(), broke or _break("solution_incomplete", type(error).__name__)
        detail = f"{type(error).__name__}: {error} ({_FILE}, line {_line(error)})"
        return unittest.TestSuite(), _break("tests_not_loaded", detail)
    return suite, broke if suite.countTestCases() else _break("no_tests", "")


def _break(reason, detail):
    return {"reason": reason, "detail": str(detail)}


def _imported_names(tree):
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module == "solution")
    return list(dict.fromkeys(alias.name for node in imports for alias in node.names))


def _written_names(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _line(error):
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE]
    return lines[-1] if lines else 0
