"""The calls that a hub carries for its boards, and each board's share of the limits."""

import asyncio
import time

from door.release import VERSION
from door.ways.link.carried_call import CarriedCall
from door.ways.link.protocol import PING_SECONDS, Welcome
from door.ways.link.reports import Reports
from engine.club.links import Links
from engine.limits import RecentEvents
from engine.service.chore import Chore
from engine.service.service import Service
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.links import KeptOut

_HELLOS_A_MINUTE_FOR_EACH_CALL = 10


class Hub:
    def __init__(self, service: Service, board_name: str) -> None:
        self.service = service
        self.reports = Reports(service.store, board_name)
        self._limits = service.limits
        self._calls: dict[str, dict[str, CarriedCall]] = {}  # by board, then by the member's id for each
        self._hellos = RecentEvents(60)
        self._newcomers = RecentEvents(3600)
        self._review = Chore(self._end_calls_of_unlinked)
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._drop_silent_sockets)
        service.changes.watch(self._review.ask, frozenset([topics.LINKS]))

    async def close(self) -> None:
        self._timer.cancel()
        await self._review.close()

    def welcome(self, links: Links) -> Welcome:
        boards = sum(link.is_linked for link in links.boards.values())
        return Welcome(VERSION, boards, callers=sum(map(len, self._calls.values())))

    def count_hello(self, tag: str) -> None:
        _count(self._hellos, tag, self._limits.calls_per_board * _HELLOS_A_MINUTE_FOR_EACH_CALL)

    def find(self, tag: str, id: str) -> CarriedCall | None:
        return self._calls.get(tag, {}).get(id)

    def make_room(self, tag: str, for_newcomer: bool) -> None:
        """Raises `KeptOut`."""
        if len(self._calls.get(tag, ())) >= self._limits.calls_per_board:
            raise KeptOut("busy")
        if for_newcomer:
            _count(self._newcomers, tag, self._limits.board_signups_per_hour)

    def add(self, id: str, carried: CarriedCall) -> None:
        self._calls.setdefault(carried.link.tag, {})[id] = carried
        self._review.ask()  # its board may have been unlinked since it proved itself

    def remove(self, tag: str, id: str) -> None:
        del self._calls[tag][id]

    def _all_calls(self) -> list[CarriedCall]:
        return [carried for of_board in self._calls.values() for carried in of_board.values()]

    async def _end_calls_of_unlinked(self) -> None:
        calls = self._all_calls()  # first, so that none is newer than what is read
        try:
            links = await self.service.read(self.service.store.links.all)
        except StoreError as error:
            self.service.report(error)
            return
        for carried in calls:
            link = links.boards.get(carried.link.tag)
            if carried.call and (not link or link.secret != carried.link.secret):
                carried.call.end("unlinked")

    def _drop_silent_sockets(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._drop_silent_sockets)
        for carried in self._all_calls():
            carried.drop_if_silent()


def _count(events: RecentEvents, tag: str, limit: int) -> None:
    now = time.monotonic()
    if events.count(tag, now) >= limit:
        raise KeptOut("busy")
    events.add(tag, now)
