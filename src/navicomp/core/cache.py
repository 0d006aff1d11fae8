"""Keeping a few things that are slow to build."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Like `lru_cache`, for when what builds a value cannot be part of its key."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, T] = {}
        self._lock = Lock()

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        found = self._kept.get(key)
        if found is None:
            found = build()
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = found
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
        return found
