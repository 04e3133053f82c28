"""Proxies for the other interpreter's objects. They forward operations, except for comparison with plain
data: the object could claim to equal anything, or learn the expected value."""

import asyncio

from . import data, guards

IMMUTABLE_BASES = (int, float, str, bytes, tuple, frozenset)

SPECIALS = guards.ORDERINGS | guards.ARITHMETIC | {
    f"__{name}__"
    for name in (
        *"call len iter next reversed getitem setitem delitem contains bool hash str repr format".split(),
        *"int float index round neg pos abs invert enter exit aiter anext aenter aexit".split(),
    )
}


def specials_of(kind):
    return tuple(name for name in SPECIALS if any(vars(base).get(name) for base in kind.__mro__))


def _is_dunder(name):
    return name.startswith("__") and name.endswith("__")


def _forward(peer, name):
    def ask(self, /, *args, **kwargs):
        return peer.ask("special", self, name, args, tuple(kwargs.items()))

    guard = guards.GUARDS.get(name) if peer.is_tests else None
    return (lambda self, *args: guard(ask, self, *args)) if guard else ask


class MirrorClass(type):
    def __new__(metaclass, name, bases, namespace):
        if "_peer" not in namespace:
            raise TypeError("a class from the other interpreter cannot be subclassed")
        return super().__new__(metaclass, name, bases, namespace)

    def __getattr__(cls, name):
        if _is_dunder(name) and name != "__members__":
            raise AttributeError(name)
        return cls._peer.ask("getattr", cls, name)

    def __setattr__(cls, name, value):
        if cls._peer.is_tests:
            cls._peer.ask("setattr", cls, name, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(cls, name):
        cls._peer.ask("delattr", cls, name)

    def __call__(cls, /, *args, **kwargs):
        return cls._peer.ask("special", cls, "__call__", args, tuple(kwargs.items()))

    # What an Enum's class offers.
    def __iter__(cls):
        return cls._peer.ask("special", cls, "__iter__", (), ())

    def __len__(cls):
        return cls._peer.ask("special", cls, "__len__", (), ())

    def __bool__(cls):
        return True

    def __getitem__(cls, key):
        return cls._peer.ask("special", cls, "__getitem__", (key,), ())


class Mirror:
    __doc__ = property(lambda self: self.__getattr__("__doc__"))

    def __getattr__(self, name):
        return type(self)._peer.ask("getattr", self, name)

    def __setattr__(self, name, value):
        if _is_dunder(name):
            object.__setattr__(self, name, value)
        else:
            type(self)._peer.ask("setattr", self, name, value)

    def __delattr__(self, name):
        type(self)._peer.ask("delattr", self, name)

    def __copy__(self):
        return type(self)._peer.ask("copy", self)

    def __deepcopy__(self, _memo):
        return type(self)._peer.ask("deepcopy", self)

    def __eq__(self, other):
        ask = type(self)._peer.ask
        if self is other:
            return True
        if isinstance(other, Mirror):
            return ask("test", self, "__eq__", other) is True and not guards.agrees_with_anything(self, "__eq__")
        plain = ask("plain", self)
        return type(plain) is tuple and len(plain) == 1 and plain[0] == other


def _known(_peer, module, name):
    kind = data.known_class(module, name)
    if kind is None:
        raise TypeError(f"{module}.{name} cannot cross")
    return kind


def _class(peer, name, bases, specials):
    # A mutable base would give the proxy contents of its own, which would go stale.
    def is_kept(base):
        return isinstance(base, MirrorClass) or base in IMMUTABLE_BASES or issubclass(base, BaseException)

    bases = tuple(filter(is_kept, bases))
    if not any(isinstance(base, MirrorClass) for base in bases):
        bases += (Mirror,)
    # A subclass of an immutable type is copied with its data, so only its string forms are forwarded.
    is_data = any(issubclass(base, IMMUTABLE_BASES) for base in bases)
    forwarded = SPECIALS.intersection(specials) & ({"__str__", "__repr__"} if is_data else SPECIALS)
    namespace = {special: _forward(peer, special) for special in forwarded}
    namespace.update(_peer=peer, __doc__=vars(Mirror)["__doc__"])
    namespace["__dict__"] = property(lambda self: self.__getattr__("__dict__"))
    return MirrorClass(name, bases, namespace)


def _instance(_peer, kind, *plain):
    if not isinstance(kind, MirrorClass):
        return object()
    return kind.__new__(kind, *plain)


def _exception(_peer, kind, args, attributes, cause):
    if not issubclass(kind, BaseException):
        raise TypeError("not an exception")
    error = kind.__new__(kind, *args)
    if not isinstance(kind, MirrorClass):
        builtin = next(base for base in kind.__mro__ if base.__module__ == "builtins")
        builtin.__init__(error, *args)
        vars(error).update((name, value) for name, value in attributes if not hasattr(kind, name))
    error.__cause__ = cause
    return error


def _generator(peer):
    def relay():
        method, argument = "send", None
        while True:
            try:
                item = peer.ask("resume", generator, method, argument)
            except StopIteration as stop:
                return stop.value
            try:
                method, argument = "send", (yield item)
            except GeneratorExit:
                return peer.ask("resume", generator, "close", None)
            except BaseException as error:
                method, argument = "throw", error

    generator = relay()
    return generator


def _awaitable(peer):
    async def relay():
        pause = 0
        while not (result := peer.ask("poll", coroutine)):
            await asyncio.sleep(pause)
            pause = 0.001
        return result[0]

    coroutine = relay()
    return coroutine


BUILDERS = {
    "known": _known,
    "class": _class,
    "instance": _instance,
    "exception": _exception,
    "generator": _generator,
    "awaitable": _awaitable,
}
