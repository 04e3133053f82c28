"""Makes an interpreter restored from the snapshot behave like a newly started, ordinary one."""

import asyncio
import functools
import importlib.util
import io
import random
import sys
import time
from unittest import mock

_tasks = {}


class _Sleeper:
    def select(self, timeout):
        time.sleep(0.01 if timeout is None else timeout)
        return []


class _Loop(asyncio.BaseEventLoop):
    """Blocks as CPython's own loop does. Pyodide's runs only when control returns to the browser."""

    _selector = _Sleeper()

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


def _python_lru_cache():
    """The pure-Python lru_cache. Recursion through the C one overflows a Web Worker's stack in 300 calls."""
    module = importlib.util.module_from_spec(functools.__spec__)
    with mock.patch.dict(sys.modules, _functools=None):
        module.__spec__.loader.exec_module(module)
    return module._lru_cache_wrapper


_own_loop = _Loop()
functools._lru_cache_wrapper = _python_lru_cache()


def prepare():
    random.seed()
    # Twice the usual, since a cached function now takes two frames a call.
    sys.setrecursionlimit(2000)
    sys.set_int_max_str_digits(0)
    sys.stdout = sys.__stdout__ = _unbuffered(1)
    sys.stderr = sys.__stderr__ = _unbuffered(2)
    asyncio.run = asyncio.runners.run
    asyncio.new_event_loop = asyncio.events.new_event_loop = _Loop
    asyncio._set_running_loop(None)
    asyncio.set_event_loop(_own_loop)


def _unbuffered(descriptor):
    """Output is unbuffered, since nothing flushes a stream when the run is stopped."""
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


def poll(awaitable):
    """Lets the awaitable run for a moment. Returns `(result,)` once it is done, and `()` until then."""
    running = asyncio._get_running_loop()
    if awaitable not in _tasks:
        _tasks[awaitable] = asyncio.ensure_future(awaitable, loop=running or _own_loop)
    if running is None:
        _own_loop.run_until_complete(asyncio.sleep(0))
    task = _tasks[awaitable]
    return (task.result(),) if task.done() else ()
