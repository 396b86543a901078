"""Keeps floods of keys to a share of the process.

Taking turns on the event loop is not enough. While the loop is busy, the store's threads wait for the
interpreter at every system call, and another caller's move takes a hundred times as long.
"""

import time

_REST_PER_WORK = 4
_FREE_WORK = 0.01  # seconds of it: enough for a typed-ahead move or two
_OWN_SHARE = 0.01  # of the time; how fast that comes back, so that even many floods stay in the lane
_LEAST_WORK, _MOST_WORK = 0.0001, 0.05
_SHORTEST_REST = 0.002  # the event loop's timers are no finer


class Lane:
    """All floods queue in one, so that more connections buy no more time."""

    def __init__(self) -> None:
        self._free_at = 0.0

    def next_turn(self, work: float, done_at: float) -> float:
        self._free_at = max(done_at, self._free_at) + work * _REST_PER_WORK
        return self._free_at


class Throttle:
    """One caller's account of work."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._paid_at = 0.0

    def rest_after(self, work: float, done_at: float) -> float:
        """Seconds to wait before the next key, when the last one took `work` to show. A pause counts."""
        now, work = time.perf_counter(), min(work + _LEAST_WORK, _MOST_WORK)
        credit = _FREE_WORK / _OWN_SHARE
        self._paid_at = min(max(done_at, self._paid_at) + work / _OWN_SHARE, done_at + 2 * credit)
        if self._paid_at <= now + credit:
            return 0
        rest = self._lane.next_turn(work, done_at) - now
        return rest if rest > _SHORTEST_REST else 0
