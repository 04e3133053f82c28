"""Makes Python use the scratch copy where an editable install names the work tree, and traces what it runs."""
import atexit
import collections
import json
import os
import sys
import threading
from pathlib import Path
from urllib.parse import unquote

from nodcheck_channel import send, settings


def prepare():
    sys.path[:] = map(in_copy, sys.path)
    sys.path.extend(settings.get("importRoots", []))
    for name, module in list(sys.modules.items()):
        # setuptools installs a finder that holds each package's folder.
        if name.startswith("__editable__"):
            module.MAPPING.update({package: in_copy(path) for package, path in module.MAPPING.items()})
    keep_pip_from_installing()
    if settings.get("tracesLoads"):
        trace_loads()
    if settings.get("tracedFiles"):
        trace_lines(set(settings["tracedFiles"]))


def is_within(path, folder):
    return (path + os.sep).startswith(folder + os.sep)


def in_copy(path):
    """Maps a work-tree path into the copy, unless it is in a virtual environment or in Python itself."""
    real, work_tree = os.path.realpath(path), settings["workTree"]
    prefixes = (os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix))
    is_installed = any(is_within(prefix, work_tree) and is_within(real, prefix) for prefix in prefixes)
    if is_installed or not is_within(real, work_tree) or is_within(real, os.path.dirname(__file__)):
        return path
    return settings["copy"] + real[len(work_tree) :]


def keep_pip_from_installing():
    """`pip install -e .` here would point the user's own environment at a copy that is about to go."""
    words = getattr(sys, "orig_argv", sys.argv)
    is_pip = any(os.path.basename(word).rstrip("0123456789.") == "pip" for word in words[:3])
    is_shared = not is_within(os.path.realpath(sys.prefix), settings["copy"])
    if is_pip and is_shared and "install" in words and {"-e", "--editable", "."} & set(words):
        sys.argv.append("--dry-run")


def trace_loads():
    installed = dict(files_installed_from_work_tree())
    seen = set()

    def on_event(event, arguments):
        name = getattr(arguments[0], "co_filename", "<") if event == "exec" else "<"
        if name not in seen and not name.startswith("<"):
            seen.add(name)
            send("loaded", file=installed.get(name) or os.path.realpath(name))

    sys.addaudithook(on_event)


def files_installed_from_work_tree():
    """`pip install .` copies the work tree's code. Yields each such file, and a path for it in the work tree."""
    for folder in (entry for entry in sys.path if entry.endswith("-packages")):
        for record in Path(folder).glob("*.dist-info/direct_url.json"):
            origin = json.loads(record.read_text("utf-8"))
            source = os.path.realpath(unquote(origin["url"].partition("file://")[2] or os.sep))
            if is_within(source, settings["workTree"]) and not origin.get("dir_info", {"editable": True}).get("editable"):
                for line in record.with_name("RECORD").read_text("utf-8").splitlines():
                    path = line.partition(",")[0]
                    yield os.path.join(folder, path), os.path.join(source, path)


def trace_lines(files):
    """Counts the lines that run while no module is being imported."""
    counts = {file: collections.Counter() for file in files}
    real_paths = {}

    def on_call(frame, event, argument):
        name = frame.f_code.co_filename
        if name not in real_paths:
            real_paths[name] = os.path.realpath(name)
        lines = counts.get(real_paths[name])
        if lines is None or is_importing(frame):
            return None

        def on_line(frame, event, argument):
            if event == "line":
                lines[frame.f_lineno] += 1
            return on_line

        return on_line

    def report():
        # Python has only one trace function, and a coverage tool or a debugger may have replaced ours.
        if sys.gettrace() is on_call:
            for file, lines in counts.items():
                send("lines", file=file, counts=list(lines.items()))

    sys.settrace(on_call)
    threading.settrace(on_call)
    atexit.register(report)


def is_importing(frame):
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None
