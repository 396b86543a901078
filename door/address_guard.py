"""Keeps banned addresses off a running server: it refuses their connections, and ends their calls."""

from collections.abc import Set

from door.ways.way import NoRoom
from engine.service.service import Service
from engine.service.shared_reading import SharedReading
from engine.store import topics
from engine.store.address_bans import BannedAddresses, ban_on
from screens.session.call import Call


class AddressGuard:
    def __init__(self, service: Service, calls: Set[Call]) -> None:
        """`calls` is the server's own set, as it changes."""
        self._service = service
        self._calls = calls
        banned = BannedAddresses(service.store.folder)
        self._bans = SharedReading(service, topics.ADDRESS_BANS, lambda: banned.standing(service.now()))

    async def start(self) -> None:
        self._service.changes.watch(self._end_banned_calls, frozenset([self._bans.topic]))
        await self._bans.bring_up_to_date()

    async def close(self) -> None:
        self._service.changes.watch(self._end_banned_calls, frozenset())
        await self._bans.close()

    def check(self, address: str) -> None:
        """Raises NoRoom."""
        if self._is_banned(address):
            raise NoRoom("THE SYSOP HAS BANNED YOUR ADDRESS")

    def _is_banned(self, address: str) -> bool:
        bans = self._bans.value
        return bool(bans and ban_on(address, bans, self._service.now()))

    def _end_banned_calls(self) -> None:
        for call in self._calls:
            if self._is_banned(call.line.address):
                call.end("address_banned")
