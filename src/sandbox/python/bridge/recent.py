"""Tracks containers that may change after they were sent, such as a list that a constructor kept. Checking
all of them on every call would take quadratic time, so only the latest small ones are tracked."""

import operator

from . import data

_MOST_CONTAINERS = 16
_MOST_ITEMS = 100


class RecentContainers:
    def __init__(self):
        self._oldest_first = {}

    def note(self, container):
        """Records the items that both ends now have for this container."""
        self._oldest_first.pop(id(container), None)
        if len(container) <= _MOST_ITEMS:
            list_items, _ = data.CONTAINERS[type(container)]
            self._oldest_first[id(container)] = container, list_items, list_items(container)
        if len(self._oldest_first) > _MOST_CONTAINERS:
            del self._oldest_first[next(iter(self._oldest_first))]

    def changed(self):
        # Compare by identity, since `==` could call into the other interpreter.
        return [
            container
            for container, list_items, noted in self._oldest_first.values()
            if len(items := list_items(container)) != len(noted) or any(map(operator.is_not, items, noted))
        ]
