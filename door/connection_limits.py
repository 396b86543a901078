"""Counts the server's connections, in all and from each address."""

from collections import Counter

from door.ways.way import Connection
from engine.limits import Limits
from engine.service.logins import neighbourhood


class NoRoom(Exception):
    """Its words are in capitals, which every terminal can show."""


class ConnectionLimits:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._sources: dict[Connection, str | None] = {}  # None where no per-address limit applies
        self._from_source: Counter[str] = Counter()

    def count(self, connection: Connection, address: str | None) -> None:
        """Raises NoRoom. Counting a connection again moves it to another address, or to none."""
        self.release(connection)
        source = neighbourhood(address, self._limits) if address else None
        if len(self._sources) >= self._limits.connections:
            raise NoRoom("ALL LINES ARE BUSY. CALL LATER.")
        if source and self._from_source[source] >= self._limits.connections_per_address:
            raise NoRoom("TOO MANY CALLS FROM YOUR ADDRESS")
        self._sources[connection] = source
        if source:
            self._from_source[source] += 1

    def release(self, connection: Connection) -> None:
        source = self._sources.pop(connection, None)
        if source:
            self._from_source[source] -= 1
            if not self._from_source[source]:
                del self._from_source[source]
