"""Shares the threads that hash passwords, so that guessers wait behind everyone else.

A hash is slow on purpose, and a crowd of guessers can ask for more of them than the machine can do. So each
request has a score: the recent wrong passwords and the unanswered requests of whoever asks. The lowest score
goes first. Among equals the newest does, since a burst that came earlier would otherwise hold up everybody
who follows, for as long as it takes to clear. Every fourth turn goes to the oldest request, whatever its
score, so that nobody waits for ever.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_OLDEST_EVERY = 4


class Asker(NamedTuple):
    """What a request is counted against. Neither changes when a caller reconnects."""

    source: str  # where it comes from
    target: str  # the account that it is for; this decides between sources with the same score


class _Request(NamedTuple):
    asker: Asker
    work: Callable[[], Any]
    result: asyncio.Future[Any]


class HashQueue:
    def __init__(self, threads: int, count_mistakes: Callable[[str], int]) -> None:
        self._threads = ThreadPoolExecutor(threads, "hash")
        self._free_threads = threads
        self._count_mistakes = count_mistakes
        self._turns = 0
        self._waiting: list[_Request] = []  # the newest first
        self._unanswered: Counter[str] = Counter()

    async def run(self, asker: Asker, work: Callable[[], T]) -> T:
        """A request that is cancelled while it waits costs nothing."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.insert(0, _Request(asker, work, result))
        self._unanswered += Counter(asker)
        try:
            self._start_next()
            return await result
        finally:
            self._unanswered -= Counter(asker)
            self._drop_cancelled()

    def close(self) -> None:
        for request in self._waiting:
            request.result.cancel()
        self._threads.shutdown(wait=False)

    def _start_next(self) -> None:
        if not self._free_threads:
            return
        self._drop_cancelled()
        if not self._waiting:
            return
        request = self._choose()
        self._waiting.remove(request)
        self._free_threads -= 1
        hashing = asyncio.wrap_future(self._threads.submit(request.work))
        hashing.add_done_callback(partial(self._finish, request))

    def _choose(self) -> _Request:
        self._turns += 1
        if self._turns % _OLDEST_EVERY == 0:
            return self._waiting[-1]
        return min(self._waiting, key=self._score)

    def _finish(self, request: _Request, hashing: asyncio.Future[Any]) -> None:
        """The thread is free only now, even if the request was cancelled long ago."""
        self._free_threads += 1
        self._start_next()
        error = hashing.exception()
        if request.result.cancelled():
            return
        if error:
            request.result.set_exception(error)
        else:
            request.result.set_result(hashing.result())

    def _score(self, request: _Request) -> list[int]:
        return [self._count_mistakes(key) + self._unanswered[key] for key in request.asker]

    def _drop_cancelled(self) -> None:
        self._waiting = [request for request in self._waiting if not request.result.cancelled()]
