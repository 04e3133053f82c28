"""The types that cross between the interpreters as data, and the classes that both ends know."""

import collections
import datetime
import decimal
import fractions
import itertools
import pathlib
import sys
import uuid

SCALARS = {type(None), bool, int, float, str}


def _fields(*names):
    return lambda value: [getattr(value, name) for name in names]


def _pairs(mapping):
    return list(itertools.chain.from_iterable(mapping.items()))


def _update(mapping, items):
    for key, value in zip(items[::2], items[1::2]):
        mapping[key] = value


_DATE = ("year", "month", "day")
_TIME = ("hour", "minute", "second", "microsecond", "tzinfo")

# Maps each immutable type to a function that gives its constructor's arguments. A type in COLLECTED takes
# them as one list.
VALUES = {
    tuple: list,
    frozenset: list,
    bytes: list,
    complex: _fields("real", "imag"),
    range: _fields("start", "stop", "step"),
    slice: _fields("start", "stop", "step"),
    decimal.Decimal: lambda value: [str(value)],
    fractions.Fraction: _fields("numerator", "denominator"),
    datetime.date: _fields(*_DATE),
    datetime.time: _fields(*_TIME),
    datetime.datetime: _fields(*_DATE, *_TIME),
    datetime.timedelta: _fields("days", "seconds", "microseconds"),
    datetime.timezone: lambda zone: [zone.utcoffset(None)],
    pathlib.PosixPath: lambda path: [str(path)],
    pathlib.PurePosixPath: lambda path: [str(path)],
    uuid.UUID: lambda value: [value.hex],
    type(NotImplemented): lambda _: [],
    type(...): lambda _: [],
}
COLLECTED = {tuple, frozenset, bytes}

# Each mutable type, with how to list its items and how to put them into an empty one.
CONTAINERS = {
    list: (list, list.extend),
    set: (list, set.update),
    bytearray: (list, bytearray.extend),
    collections.deque: (list, collections.deque.extend),
    dict: (_pairs, _update),
    collections.OrderedDict: (_pairs, _update),
    collections.Counter: (_pairs, _update),
    collections.defaultdict: (_pairs, _update),
}

TYPES_BY_NAME = {kind.__name__: kind for kind in (object, *SCALARS, *VALUES, *CONTAINERS)}

# unittest is left out, so that a solution cannot raise the exception that skips a test.
_EXCEPTION_MODULES = {
    "builtins", "asyncio.exceptions", "asyncio.queues", "binascii", "_csv", "dataclasses", "decimal", "graphlib",
    "json.decoder", "_queue", "queue", "re", "statistics", "struct",
}


def empty_container(kind, setting):
    if kind is collections.deque:
        return kind(maxlen=setting)
    return kind(setting) if kind is collections.defaultdict else kind()


def container_setting(container):
    return getattr(container, "maxlen", None) or getattr(container, "default_factory", None)


def known_class(module, name):
    """The local class of that name, if it is a data type or a standard exception that both ends share."""
    kind = TYPES_BY_NAME.get(name)
    if kind is not None and kind.__module__ == module:
        return kind
    if module not in _EXCEPTION_MODULES:
        return None
    __import__(module)
    kind = getattr(sys.modules[module], name, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


def as_plain(value):
    """The built-in data inside an instance of a subclass, in a list; an empty list for any other object."""
    for kind in (int, float, str, bytes, tuple, frozenset, list, set, dict):
        if isinstance(value, kind):
            return [str.__str__(value) if kind is str else kind(value)]
    return [set(value)] if isinstance(value, collections.abc.KeysView) else []
