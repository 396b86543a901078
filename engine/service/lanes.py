"""The queues in which searches wait, so that short ones pass long ones. Knows nothing of processes."""

import asyncio
import math
from collections import deque
from collections.abc import Iterable


class Lane:
    """A few places, for jobs that have used less than `seconds`.

    A lane with a limit serves the newest and the oldest job by turns. So a short job need not wait until a
    burst of long ones has been tried, and no job waits for ever. The last lane keeps the order of arrival.
    """

    def __init__(self, seconds: float, places: int) -> None:
        self.seconds = seconds
        self._free_places = places
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._newest_is_next = False

    @property
    def is_full(self) -> bool:
        return not self._free_places

    async def enter(self) -> None:
        if self._free_places:
            self._free_places -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # it had just been given a place
                self.leave()
            raise

    def leave(self) -> None:
        while self._waiting:
            turn = self._take_next()
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._free_places += 1

    def _take_next(self) -> asyncio.Future[None]:
        if self.seconds < math.inf:
            self._newest_is_next = not self._newest_is_next
        if self._newest_is_next:
            return self._waiting.pop()
        return self._waiting.popleft()


class Place:
    """Where one job is on its way through the lanes."""

    def __init__(self, lanes: Iterable[Lane]) -> None:
        self.seconds_allowed = 0.0
        self._lanes_ahead = deque(lanes)
        self._lane: Lane | None = None

    @property
    def next_lane_is_full(self) -> bool:
        return self._lanes_ahead[0].is_full

    async def enter_next_lane(self) -> None:
        self.leave()
        lane = self._lanes_ahead.popleft()
        await lane.enter()
        self._lane = lane
        self.seconds_allowed = lane.seconds

    def leave(self) -> None:
        if self._lane:
            self._lane.leave()
        self._lane = None
