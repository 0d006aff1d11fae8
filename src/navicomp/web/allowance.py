"""What the holders of one players' key may cost the server, all together."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from math import ceil
from typing import TypeVar

from anyio import Semaphore
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

T = TypeVar("T")

# Six phones that open the app at once make about 300 requests, counting its scripts and styles.
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 1000, 20
WORK_SECONDS_AT_ONCE, SHARE_OF_TIME = 30, 1 / 3
MOST_RUNNING, MOST_QUEUED = 2, 30
MOST_POLLS = 40
# Of any kind, including those whose sender has stalled.
MOST_OPEN = 150


class TooMuch(HTTPException):
    def __init__(self, seconds: float = 1) -> None:
        message = "this link is asking for too much at once; try again in a moment"
        super().__init__(429, message, {"Retry-After": str(ceil(seconds))})


class Budget:
    """An amount that is spent, and that comes back at a steady `rate` a second."""

    def __init__(
        self, most: float, rate: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._rate, self._clock = most, rate, clock
        self._left, self._counted_at = most, clock()

    def refuse_if_spent(self) -> None:
        self.spend(0)
        if self._left < 0:
            raise TooMuch(-self._left / self._rate)

    def spend(self, amount: float) -> None:
        now = self._clock()
        self._left = min(self._left + (now - self._counted_at) * self._rate, self._most) - amount
        self._counted_at = now


class Limit:
    """Refuses to have more than so many things going on at a time."""

    def __init__(self, most: int) -> None:
        self._free = most

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free:
            raise TooMuch(10)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class Allowance:
    """One key's limits. Only the event loop uses it, so it needs no lock."""

    def __init__(self) -> None:
        self.polls = Limit(MOST_POLLS)
        self._open = Limit(MOST_OPEN)
        self._requests = Budget(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)
        self._seconds = Budget(WORK_SECONDS_AT_ONCE, SHARE_OF_TIME)
        self._queue, self._running = Limit(MOST_QUEUED), Semaphore(MOST_RUNNING)

    def request(self) -> AbstractContextManager[None]:
        """Count a request, which is open for the length of the block."""
        self._requests.refuse_if_spent()
        self._requests.spend(1)
        return self._open.taken()

    async def run(self, work: Callable[[], T]) -> T:
        """Do some work in a thread when its turn comes, and count the time that it takes."""
        with self._queue.taken():
            async with self._running:
                self._seconds.refuse_if_spent()
                began = time.monotonic()
                try:
                    return await run_in_threadpool(work)
                finally:
                    self._seconds.spend(time.monotonic() - began)
