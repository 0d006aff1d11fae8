"""Keeping a few things that are slow to build."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """A cache of recently used values, for when `lru_cache` cannot hash what builds them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._cached: dict[Hashable, T] = {}
        self._lock = Lock()

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        found = self._cached.get(key)
        if found is None:
            found = build()
        with self._lock:
            self._cached.pop(key, None)
            self._cached[key] = found
            if len(self._cached) > self._size:
                del self._cached[next(iter(self._cached))]
        return found
