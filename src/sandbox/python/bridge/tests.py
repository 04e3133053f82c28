"""The tests' interpreter: it runs unittest, and is the only one to report a result."""

import collections
import json
import unittest

from . import introspection, lending, loading, runtime
from .peer import Peer


def main(host, job):
    def tell(**message):
        host.tell(json.dumps(message))

    runtime.prepare()
    unittest.TestCase.assertSetEqual = _assert_set_equal
    peer = Peer(host, lending.perform, is_tests=True)
    introspection.install(peer)
    suite, broke = loading.load(peer, json.loads(job))
    results = _Results(list(_cases(suite)), peer, tell)
    if broke:
        return tell(type="end", broke=broke)
    suite.run(results)
    return tell(type="end")


def _assert_set_equal(case, set1, set2, msg=None):
    """unittest's version calls `set1.difference(set2)`, which leaks the expected value and trusts the result."""
    case.assertTrue(set1 == set2, msg)


def _cases(suite):
    for test in suite:
        yield from _cases(test) if isinstance(test, unittest.TestSuite) else [test]


class _Results(unittest.TestResult):
    """Reports each test as it ends, and never formats a failure: that would quote the tests."""

    def __init__(self, cases, peer, tell):
        super().__init__()
        self._peer = peer
        self._tell = tell
        self._entries = {}
        methods = collections.Counter(case._testMethodName for case in cases)
        for case in cases:
            method = case._testMethodName
            self._add(case, method if methods[method] == 1 else f"{type(case).__name__}.{method}")

    def _add(self, test, name):
        self._entries[id(test)] = (len(self._entries), {"name": name}, test)
        self._record(test, "not_run")

    def _record(self, test, result, error=None):
        test = getattr(test, "test_case", test)
        # A failing setUpClass or tearDownModule is reported as if it were one more test.
        if id(test) not in self._entries:
            self._add(test, str(test).split()[0])
        index, entry, _ = self._entries[id(test)]
        if entry.get("result") in (None, "not_run") or result == "failed":
            entry["result"] = result
        if error is not None and error is self._peer.last_raised:
            entry["raised"] = type(error).__name__[:100]
        self._tell(type="test", index=index, test=entry)

    def addSuccess(self, test):
        self._record(test, "passed")

    def addExpectedFailure(self, test, err):
        self._record(test, "passed")

    def addSkip(self, test, reason):
        self._record(test, "skipped")

    def addUnexpectedSuccess(self, test):
        self._record(test, "failed")

    def addError(self, test, err):
        self._record(test, "failed", err[1])

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err is not None:
            self.addError(test, err)
