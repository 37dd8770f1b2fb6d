"""A dict that a long-running server can fill for ever."""

from collections import OrderedDict
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(OrderedDict[K, V]):
    """Forgets the least recently stored key past `limit`, if there is one."""

    def __init__(self, limit: int | None) -> None:
        self.limit = limit
        self.forgotten = 0

    def store(self, key: K, value: V) -> V:
        self[key] = value
        if self.limit is not None:
            self.move_to_end(key)
            if len(self) > self.limit:
                self.popitem(last=False)
                self.forgotten += 1
        return value
