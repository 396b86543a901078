"""Which ports a hub listens on for its boards.

That is `link.port`, if it is set. Otherwise it is those that the invitations name, each opened as soon as it
is named. So a first invitation needs no setting and no restart, and a server that has invited nobody has no
such port. What came of it is left in the data folder, for `admin` and `check` to tell the sysop.
"""

from collections.abc import Callable
from contextlib import suppress
from ssl import SSLContext
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from door.config import Config
from door.ways.way import Way
from engine.errors import BadInput
from engine.service.chore import Chore
from engine.service.log import log
from engine.service.service import Service
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.registry import HUB_KEY, LISTENING
from engine.store.store import Store

if TYPE_CHECKING:
    from door.ways.link.certificate import HubCertificate
    from door.ways.link.hub import Hub


class Listening(Struct, frozen=True):
    host: str
    set_port: int  # by the flag or the config; 0 if the invitations decide
    faults: dict[int, str]  # by port; empty for one that is open


def read_listening(store: Store) -> Listening | None:
    """As the server last left it, which means nothing unless one is running."""
    with suppress(StoreError, msgspec.DecodeError):
        return msgspec.json.decode(store.folder.read_bytes(LISTENING) or b"", type=Listening)
    return None


class LinkPorts:
    def __init__(self, config: Config, service: Service, open_way: Callable[[Way], None]) -> None:
        self._host = config.telnet.host
        self._board_name = config.name
        self._set_port = config.link.port
        self._service = service
        self._store = service.store
        self._open_way = open_way
        self._faults: dict[int, str] = {}
        self._hub: Hub | None = None
        self._certificate: HubCertificate | None = None
        self._following = Chore(self._follow_invitations)

    async def start(self) -> None:
        """Raises `BadInput` if the port that the sysop has set cannot be opened."""
        if self._set_port:
            await self._open(self._set_port)
        self._service.changes.watch(self._following.ask, frozenset([topics.LINKS, topics.HUB_KEY]))
        await self._follow_invitations()

    async def close(self) -> None:
        await self._following.close()
        if self._hub:
            await self._hub.close()

    async def _follow_invitations(self) -> None:
        try:
            links = await self._service.read(self._store.links.all)
            if self._certificate:  # a restore may have brought another
                await self._load_certificate()
            for port in {self._set_port or link.port for link in links.current}:
                if self._faults.get(port) != "":
                    await self._try_to_open(port)
            await self._leave_word()
        except (StoreError, BadInput) as error:
            self._service.report(error)

    async def _try_to_open(self, port: int) -> None:
        """Callers by every other way must not suffer if this fails."""
        try:
            await self._open(port)
            log.info("listening for linked boards on port %d", port)
        except (StoreError, BadInput) as fault:
            self._faults[port] = str(fault)
            self._service.report(fault)

    async def _open(self, port: int) -> None:
        from door.ways.link.hub import Hub  # most servers are no hub
        from door.ways.link.way import LinkWay

        await self._load_certificate()
        self._hub = self._hub or Hub(self._service, self._board_name)
        way = LinkWay(port, self._hub, self._tls)
        if not self._set_port:
            way.how_to_choose_port = "in a new invitation"
        self._open_way(way)
        self._faults[port] = ""

    async def _load_certificate(self) -> None:
        from door.ways.link.certificate import HubCertificate

        stored = await self._service.read(self._store.folder.read_bytes, HUB_KEY)
        if not self._certificate or stored != self._certificate.stored:
            self._certificate = await self._service.write(HubCertificate, self._store)

    def _tls(self) -> SSLContext:
        assert self._certificate, "it is loaded before any port is opened"
        return self._certificate.context

    async def _leave_word(self) -> None:
        listening = Listening(self._host, self._set_port, dict(self._faults)) if self._faults else None
        if listening != await self._service.read(read_listening, self._store):
            await self._service.write(self._write, listening)

    def _write(self, listening: Listening | None) -> None:
        with self._store.transaction() as transaction:
            if listening:
                transaction.write_bytes(LISTENING, msgspec.json.encode(listening))
            else:
                transaction.remove(LISTENING)
