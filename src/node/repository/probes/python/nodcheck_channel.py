"""The link to the nodcheck that started the command. protocol.ts says what passes over it."""
import json
import os
import re

INSIDE_TEST = "NODCHECK_INSIDE_TEST"

# Captured now, since tests may mock them later.
_open, _write, _close, _dumps = os.open, os.write, os.close, json.dumps
_entries = os.environ.get("PATH", "").split(os.pathsep)
folder = next((entry for entry in _entries if re.search(r"nodcheck-probe-\w+$", entry)), "")

try:
    with open(os.path.join(folder or os.devnull, "settings.json"), encoding="utf-8") as file:
        settings = json.load(file)
    _cwd = os.getcwd()
except OSError:
    settings = {}


def send(type, **event):
    """Appends an event. I/O errors are swallowed, since a probe must never fail the project's command."""
    known = {name: value for name, value in event.items() if value is not None}
    try:
        events = _open(folder + "/events.jsonl", os.O_WRONLY | os.O_APPEND)
        _write(events, (_dumps({"type": type, "folder": _cwd, **known}) + "\n").encode())
        _close(events)
    except OSError:
        pass


def enter_tests():
    """Marks later child processes as started by tests. False if a test started this runner itself."""
    if os.environ.get(INSIDE_TEST) == folder:
        return False
    os.environ[INSIDE_TEST] = folder
    entries = os.environ.get("PATH", "").split(os.pathsep)
    os.environ["PATH"] = os.pathsep.join(entry for entry in entries if not entry.startswith(folder + "/"))
    return True


def narrow(tests, file_and_name):
    """The selected tests. A runner fails a run with no test, so if it has none of them it keeps one."""
    select = settings.get("select")
    if not select:
        return tests
    send("narrowed")

    def is_selected(test):
        file, name = file_and_name(test)
        return file in select["files"] and select.get("name", name) == name

    # While tracing, the lines of a kept test would be taken for those that loading runs.
    return [test for test in tests if is_selected(test)] or ([] if settings.get("tracedFiles") else tests[:1])
