"""Keeps floods of keys to a share of the process.

Taking turns on the event loop is not enough. While the loop is busy, the store's threads wait for the
interpreter at every system call, and another caller's move takes a hundred times as long.

So each caller has a small share of the time for free. One who has used that up waits in a queue between
keys, with all others who have. The whole queue gets about a quarter of the time, however long it is.
"""

import time

_FREE_SHARE = 0.01  # of the time, for each caller
_FREE_WORK = 0.01  # seconds that may be spent at once: enough for a typed-ahead move or two
_CREDIT = _FREE_WORK / _FREE_SHARE  # seconds by which a caller may be ahead of their share
_REST_PER_WORK = 4
_LEAST_WORK, _MOST_WORK = 0.0001, 0.05  # seconds that one key is counted as
_SHORTEST_REST = 0.002  # the event loop's timers are no finer


class FloodQueue:
    """One for the whole process, so that more connections buy no more time."""

    def __init__(self) -> None:
        self._free_at = 0.0

    def next_turn(self, work: float, done_at: float) -> float:
        self._free_at = max(done_at, self._free_at) + work * _REST_PER_WORK
        return self._free_at


class Throttle:
    """One caller's account of work."""

    def __init__(self, queue: FloodQueue) -> None:
        self._queue = queue
        self._paid_at = 0.0  # when the caller's share will have paid for all their work

    def rest_after(self, work: float, done_at: float) -> float:
        """Seconds to wait before the next key, when the last one took `work` to show. A pause counts."""
        now = time.perf_counter()
        work = min(work + _LEAST_WORK, _MOST_WORK)
        paid_at = max(done_at, self._paid_at) + work / _FREE_SHARE
        self._paid_at = min(paid_at, done_at + 2 * _CREDIT)  # a flood is soon forgiven
        if self._paid_at <= now + _CREDIT:
            return 0
        rest = self._queue.next_turn(work, done_at) - now
        return rest if rest > _SHORTEST_REST else 0
