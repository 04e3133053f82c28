"""`inspect` and `dataclasses` read an object's internals, which a proxy lacks. So when the tests call one of
these functions on a proxy, it runs in the solution's interpreter. None is given an expected value."""

import dataclasses
import inspect

from .mirrors import Mirror, MirrorClass

_NAMES = {
    dataclasses: ("asdict", "astuple", "fields", "is_dataclass", "replace"),
    inspect: ("isasyncgen", "isasyncgenfunction", "iscoroutinefunction", "isgeneratorfunction", "signature"),
}
_FUNCTIONS = {name: getattr(module, name) for module, names in _NAMES.items() for name in names}


def install(peer):
    for module, names in _NAMES.items():
        for name in names:
            setattr(module, name, _forward(peer, name))


def perform(name, target, args, kwargs):
    return _FUNCTIONS[name](target, *args, **dict(kwargs))


def _forward(peer, name):
    def forwarded(target, /, *args, **kwargs):
        if isinstance(target, (Mirror, MirrorClass)):
            return peer.ask("introspect", name, target, args, tuple(kwargs.items()))
        return perform(name, target, args, kwargs)

    return forwarded
