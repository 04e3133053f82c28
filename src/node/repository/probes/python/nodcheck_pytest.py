"""A pytest plugin that reports each test. It prints nothing."""
import os
import re
import sys

import nodcheck_channel as channel
import pytest

UNEXPECTED_PASS = re.compile(r"\[XPASS\(strict\)\]|(?:E +)?(?:Failed: )?Unexpected success")

# The tests may start pytest with another PYTHONPATH, where this plugin can't be found.
_others = os.environ.pop("PYTEST_PLUGINS", "").partition(",")[2]
if _others:
    os.environ["PYTEST_PLUGINS"] = _others


def pytest_configure(config):
    # pytest-xdist's workers collect and run the tests, and their controller hears the results.
    is_worker = hasattr(config, "workerinput")
    if not is_worker and not channel.enter_tests():
        return
    config.pluginmanager.register(Selector(config))
    config.pluginmanager.register(SubtestCounter())
    config.pluginmanager.register(ExpectedFailures())
    if not is_worker:
        config.pluginmanager.register(Reporter(config))
    if channel.settings.get("copy"):
        config.option.continue_on_collection_errors = True
        config.option.maxfail = 0
        config.option.stepwise = config.option.stepwise_skip = False
    if channel.settings.get("ignoresDeprecations"):
        ignored = ["ignore::DeprecationWarning", "ignore::PendingDeprecationWarning"]
        config.option.pythonwarnings = (config.option.pythonwarnings or []) + ignored


def file_and_name(config, node_id):
    path, _, name = node_id.partition("::")
    return os.path.realpath(os.path.join(str(config.rootdir), path)), name or os.path.basename(path)


def failure_of(report, file):
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash:
        return {"message": crash.message, "line": crash.lineno if str(crash.path) == file else None}
    # A doctest's failure starts with its numbered docstring, up to the example that failed.
    text = re.sub(r"(?s)\A(?=\d{3,} )(?:.*\n)?\d{3,} +(?=>>> )", "", str(report.longrepr))
    errors = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    return {"message": "\n".join(errors) or text}


def unmarked_status(call):
    """How a test that is marked to fail would have ended without the mark. A call of `pytest.xfail()` shows nothing."""
    if "xfail" not in call.keywords and not getattr(call, "nodcheck_expects_failure", False):
        return None
    if hasattr(call, "wasxfail"):
        return "passed" if call.passed else "failed"
    return "passed" if UNEXPECTED_PASS.match(str(call.longrepr)) else None


class ExpectedFailures:
    """pytest honours unittest's `expectedFailure`, but doesn't list it among a test's marks."""

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item):
        test_class = getattr(item, "cls", None)
        marked = (test_class, getattr(test_class, item.name, None))
        is_marked = any(getattr(one, "__unittest_expecting_failure__", False) for one in marked)
        (yield).get_result().nodcheck_expects_failure = is_marked


class Selector:
    def __init__(self, config):
        self.config = config

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = channel.narrow(items, lambda item: file_and_name(self.config, item.nodeid))


class SubtestCounter:
    """Before version 9, pytest runs unittest's subtests but makes no report of them."""

    count = 0

    def pytest_collection_finish(self):
        case = getattr(sys.modules.get("unittest"), "TestCase", None)
        if not case:
            return
        subtest = case.subTest

        def count_and_start(*arguments, **parameters):
            self.count += 1
            return subtest(*arguments, **parameters)

        case.subTest = count_and_start

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call):
        report = (yield).get_result()
        if call.when == "teardown":
            report.nodcheck_subtests, self.count = self.count, 0


class Reporter:
    def __init__(self, config):
        self.config = config
        self.reports = {}
        self.concluded = 0

    def pytest_sessionstart(self):
        channel.send("start", runner="pytest")

    def pytest_collectreport(self, report):
        if report.failed:
            file, _ = file_and_name(self.config, report.nodeid)
            channel.send("error", kind="load", file=file, message=failure_of(report, file)["message"])

    def pytest_runtest_logreport(self, report):
        """A test has a report for its set-up, its call, each subtest and its teardown."""
        self.reports.setdefault(report.nodeid, []).append(report)
        if report.when not in ("setup", "call"):
            self.conclude(report.nodeid, self.reports.pop(report.nodeid))

    def conclude(self, node_id, reports):
        self.concluded += 1
        file, name = file_and_name(self.config, node_id)
        failed = next((report for report in reports if report.failed), None)
        calls = [report for report in reports if report.when == "call"]
        own = [report for report in calls if hasattr(report, "context")]
        subtests = sum(not report.skipped for report in own) if own else getattr(reports[-1], "nodcheck_subtests", 0)
        test = {"file": file, "name": name, "unmarked": unmarked_status(calls[-1]) if calls else None}
        if failed:
            counts = {"subtests": subtests, "failedSubtests": sum(report.failed for report in own)}
            channel.send("test", status="failed", **counts, **test, **failure_of(failed, file))
        elif calls and calls[-1].passed and not hasattr(calls[-1], "wasxfail"):
            channel.send("test", status="passed", subtests=subtests, **test)
        else:
            channel.send("test", status="skipped", **test)
            return
        # A skipped subtest may be the very one that would fail.
        if any(report.skipped for report in own):
            channel.send("test", status="skipped", file=file, name=name + " (a subtest)")

    def pytest_sessionfinish(self, session):
        # A copy's run is trusted to be whole, so one that a hook cut short must not look finished.
        if not channel.settings.get("copy") or self.concluded >= session.testscollected:
            channel.send("end", runner="pytest")
