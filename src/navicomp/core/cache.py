"""Keeping a few things that are slow to build."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """A cache of recently used values, for when `lru_cache` cannot hash what builds them.

    The values that it keeps weigh no more than `size` in all. Each weighs 1 unless told otherwise.
    """

    def __init__(self, size: int, weight: Callable[[T], int] = lambda _: 1) -> None:
        self._room, self._weight = size, weight
        self._cached: dict[Hashable, T] = {}
        self._lock = Lock()

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        found = self._cached.get(key)
        if found is None:
            found = build()
        with self._lock:
            if (kept := self._cached.pop(key, None)) is None:
                self._room -= self._weight(found)
            self._cached[key] = found = found if kept is None else kept
            while self._room < 0:
                self._room += self._weight(self._cached.pop(next(iter(self._cached))))
        return found
