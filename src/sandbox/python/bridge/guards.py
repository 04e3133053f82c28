"""Limits the special methods that the tests may call on the solution's objects. An object that is passed an
expected value could claim to match it, or print it.

Arithmetic and `in` are forwarded with the tests' values only for a class that the tests use by name, since
they then mean to test its operators. Any other object may have been returned in place of plain data.

A guard's arguments are a function that calls the original method, the proxy, and the method's own arguments.
"""

import datetime
import numbers
import uuid

ORDERINGS = {"__lt__", "__le__", "__gt__", "__ge__"}
ARITHMETIC = {
    f"__{side}{name}__"
    for name in "add sub mul matmul truediv floordiv mod divmod pow and or xor lshift rshift".split()
    for side in ("", "r", "i")
}
# Assertions such as assertAlmostEqual subtract these, so not even a named class may compute the difference.
_COMPARED_BY_DIFFERENCE = (numbers.Number, datetime.date, set, frozenset)


def agrees_with_anything(mirror, name):
    try:
        return bool(type(mirror)._peer.ask("test", mirror, name, uuid.uuid4().hex))
    except Exception:
        return False


def _is_mirror(value):
    return "_peer" in vars(type(value))


def _is_named(mirror):
    return not type(mirror)._peer.named_classes.isdisjoint(type(mirror).__mro__)


def _ordering(ask, mirror, other):
    return ask(mirror, other) if _is_mirror(other) else NotImplemented


def _arithmetic(ask, mirror, other, *modulus):
    return ask(mirror, other, *modulus) if _is_mirror(other) or _is_named(mirror) else NotImplemented


def _subtraction(ask, mirror, other):
    return NotImplemented if isinstance(other, _COMPARED_BY_DIFFERENCE) else _arithmetic(ask, mirror, other)


def _membership(ask, mirror, value):
    if _is_named(mirror):
        return not agrees_with_anything(mirror, "__contains__") and ask(mirror, value)
    # Ask only about a value that the object itself yields, so that it learns no expected value.
    return any(member == value for member in mirror) and ask(mirror, value)


def _exit(ask, mirror, kind, error, traceback):
    return ask(mirror, kind, error, traceback) and not isinstance(error, AssertionError)


async def _async_exit(ask, mirror, kind, error, traceback):
    return await ask(mirror, kind, error, traceback) and not isinstance(error, AssertionError)


GUARDS = {
    **dict.fromkeys(ORDERINGS, _ordering),
    **dict.fromkeys(ARITHMETIC, _arithmetic),
    **dict.fromkeys(("__sub__", "__rsub__", "__isub__"), _subtraction),
    "__contains__": _membership,
    "__exit__": _exit,
    "__aexit__": _async_exit,
}
