"""Counts the server's connections, in all and from each address.

A browser opens several at once to load the page. Until one of those becomes a call it is a request, and an
address's requests are counted apart from its calls, so that neither can lock the other out.
"""

from collections import Counter
from typing import NamedTuple

from door.ways.way import Connection, NoRoom
from engine.limits import Limits
from engine.service.logins import neighbourhood

_REQUESTS_FOR_EACH_CALL = 6  # as many as a browser opens to one site


class _Source(NamedTuple):
    neighbourhood: str
    of_requests: bool


class ConnectionLimits:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._sources: dict[Connection, _Source | None] = {}  # None where no per-address limit applies
        self._from_source: Counter[_Source] = Counter()

    def count(self, connection: Connection, address: str | None, as_request: bool = False) -> None:
        """Raises NoRoom. Counting a connection again moves it to another address, or to none."""
        self.release(connection)
        source = self._source(address, as_request)
        if len(self._sources) >= self._limits.connections:
            raise NoRoom("ALL LINES ARE BUSY. CALL LATER.")
        if source and self._from_source[source] >= self._most_from(source):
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

    def _source(self, address: str | None, as_request: bool) -> _Source | None:
        place = neighbourhood(address, self._limits) if address else None
        return _Source(place, as_request) if place else None

    def _most_from(self, source: _Source) -> int:
        if source.of_requests:
            return self._limits.connections_per_address * _REQUESTS_FOR_EACH_CALL
        return self._limits.connections_per_address
