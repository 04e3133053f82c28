"""Serializes values between the two interpreters, as JSON.

A scalar is sent as itself, an immutable value as [type, parts], and any other object as ["@", id]. An
object's contents are sent the first time and whenever they have changed. So objects keep their identity
across calls, and a change in place reaches the other end, for arguments and for containers that were sent
recently (see recent.py).
"""

import inspect
import itertools
import types
from json import dumps, loads

from . import data, mirrors
from .recent import RecentContainers


class Codec:
    def __init__(self, peer, first_id):
        self.peer = peer
        self._new_ids = itertools.count(first_id, 2)
        self._objects = {}
        self._ids = {}
        self._last_entries = {}
        self._recent = RecentContainers()

    def encode(self, value, containers=()):
        """The value's JSON form and the entries that the other end lacks, `containers` included."""
        entries = {}
        pending = [*containers, *self._recent.changed()]
        seen = set(map(id, pending))

        def encode_all(values):
            return values if set(map(type, values)) <= data.SCALARS else [encode(value) for value in values]

        def encode(value):
            kind = type(value)
            if kind in data.SCALARS:
                return value
            # Send a traceback as None: contextlib assigns the one that `__exit__` gets to `__traceback__`,
            # which rejects a proxy.
            if kind is types.TracebackType:
                return None
            if kind in data.VALUES:
                return [kind.__name__, encode_all(data.VALUES[kind](value))]
            if kind in data.CONTAINERS and id(value) not in seen:
                seen.add(id(value))
                pending.append(value)
            if id(value) not in self._ids:
                number = self._remember(next(self._new_ids), value)
                if kind not in data.CONTAINERS:
                    entries[number] = dumps(_describe(value, encode, self.peer.is_tests))
            return ["@", self._ids[id(value)]]

        encoded = encode(value)
        while pending:
            container = pending.pop()
            list_items, _ = data.CONTAINERS[type(container)]
            setting = encode(data.container_setting(container))
            entry = dumps([type(container).__name__, setting, encode_all(list_items(container))])
            number = self._ids[id(container)]
            self._recent.note(container)
            if self._last_entries.get(number) != entry:
                entries[number] = self._last_entries[number] = entry
        return encoded, list(entries.items())

    def decode(self, encoded, entries):
        """The value, after every container in `entries` has been brought up to date."""
        parsed = {number: loads(entry) for number, entry in entries}

        def decode_all(items):
            return [decode(item) for item in items] if list in set(map(type, items)) else items

        def decode(item):
            if type(item) is not list:
                return item
            name, parts = item
            if name == "@":
                return resolve(parts)
            kind = data.TYPES_BY_NAME[name]
            return kind(decode_all(parts)) if kind in data.COLLECTED else kind(*decode_all(parts))

        def resolve(number):
            if number not in self._objects:
                name, *parts = parsed[number]
                if name in data.TYPES_BY_NAME:
                    value = data.empty_container(data.TYPES_BY_NAME[name], decode(parts[0]))
                else:
                    value = mirrors.BUILDERS[name](self.peer, *decode_all(parts))
                self._remember(number, value)
            return self._objects[number]

        for number, entry in entries:
            container = resolve(number)
            if type(container) in data.CONTAINERS:
                _, fill = data.CONTAINERS[type(container)]
                items = decode_all(parsed[number][2])
                container.clear()
                fill(container, items)
                self._last_entries[number] = entry
                self._recent.note(container)
        return decode(encoded)

    def _remember(self, number, value):
        self._objects[number] = value
        self._ids[id(value)] = number
        return number


def containers_in(value):
    """The outermost containers of a request, which the reply brings up to date with all that they hold."""
    if type(value) is tuple:
        return [container for item in value for container in containers_in(item)]
    return [value] if type(value) in data.CONTAINERS else []


def _describe(value, encode, is_tests):
    """What the other end needs to build a proxy: the builder's name, then its arguments."""
    if isinstance(value, type):
        if data.known_class(value.__module__, value.__name__) is value:
            return ["known", value.__module__, value.__name__]
        return ["class", value.__name__, encode(value.__bases__), encode(mirrors.specials_of(value))]
    if inspect.isawaitable(value):
        return ["awaitable"]
    if inspect.isgenerator(value):
        return ["generator"]
    if is_tests and isinstance(value, AssertionError):
        # Drop the message, which would reveal the expected value to the solution.
        return ["exception", encode(type(value)), encode(()), encode(()), None]
    if isinstance(value, BaseException):
        cause = None if value.__cause__ is value else value.__cause__
        return ["exception", encode(type(value)), encode(value.args), encode(tuple(vars(value).items())), encode(cause)]
    plain = data.as_plain(value) if isinstance(value, mirrors.IMMUTABLE_BASES) else []
    return ["instance", encode(type(value)), *map(encode, plain)]
