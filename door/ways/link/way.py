"""The hub's port. A member proves itself, says what it wants, and gets a report or a call."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from ssl import SSLContext

from msgspec.structs import replace

from door.ways.link import protocol
from door.ways.link.carried_call import CarriedCall
from door.ways.link.hub import Hub
from door.ways.link.member_socket import MemberSocket
from door.ways.link.protocol import Hello, Refusal, Report
from door.ways.way import Accepted, Connection, Way
from engine.club.identity import HostIdentity
from engine.club.links import Link, Links
from engine.errors import Refused
from engine.service.log import log
from engine.store.errors import StoreError
from engine.store.links import KeptOut
from engine.text import printable
from screens.ui.places import place_of

_HELLO_SECONDS = 10.0
_LONGEST_VERSION = 20
_SHORTEST_SECRET = 32
_SECONDS_BEFORE_NOTING_A_CALL = 0.05  # that write is synced, and the first screen should not wait for it


class LinkWay(Way):
    how_to_choose_port = "with --link-port"
    takes_requests = True  # a board's calls and logon lines all come from one address

    def __init__(self, port: int, hub: Hub, tls: Callable[[], SSLContext]) -> None:
        super().__init__("link", port)
        self._hub = hub
        self._service = hub.service
        self._store = hub.service.store
        self._tls = tls

    async def accept(self, connection: Connection) -> Accepted | None:
        socket = MemberSocket(self._service.limits, self._tls())
        await connection.carry(socket)
        await socket.wait_until(lambda: bool(socket.early) or socket.closed, _HELLO_SECONDS)
        try:
            hello = _hello_on(socket)
            return await self._grant(hello, socket, connection) if hello else None
        except KeptOut as refusal:
            log.warning("refused a board's link from %s: %s", connection.address, refusal.reason)
            socket.tell(Refusal(refusal.reason))
        except StoreError as error:
            self._service.report(error)
            socket.tell(Refusal("failed"))
        return None

    def refusal(self, words: str) -> bytes:
        """Nothing can be said without a handshake, and the limits are there to spare us those."""
        return b""

    async def _grant(self, hello: Hello, socket: MemberSocket, connection: Connection) -> Accepted | None:
        wish = hello.wish
        if isinstance(wish, protocol.Join):
            await self._let_join(hello, wish)
        link, links, is_newcomer = await self._service.read(self._look_up, hello)
        self._hub.count_hello(link.tag)
        welcome = self._hub.welcome(links)
        match wish:
            case protocol.Play():
                return self._carry(hello, wish, link, is_newcomer, welcome, socket, connection)
            case protocol.Leave():
                await self._service.write(self._store.links.leave, link.tag, hello.secret)
                log.info("the board %s has left", link.tag)
                socket.tell(welcome, Report())
            case protocol.Ask(identity, language):
                caller = _caller_of(link, identity) if identity else None
                socket.tell(welcome, await self._report(hello, caller, language))
            case protocol.Join():
                socket.tell(welcome, await self._report(hello, None, hello.language))
        return None

    async def _let_join(self, hello: Hello, wish: protocol.Join) -> None:
        if len(hello.secret) < _SHORTEST_SECRET:
            raise KeptOut("weak_secret")
        # A stranger is turned away by a reader, and so never holds up the writing of moves.
        await self._service.read(self._store.links.invited_by, hello.board, wish.token)
        join = self._store.links.join
        await self._service.write(
            join, hello.board, wish.token, hello.secret, hello.version, self._service.now()
        )
        log.info("the board %s has joined", hello.board)

    def _look_up(self, hello: Hello) -> tuple[Link, Links, bool]:
        """Waits for the disk. The last is True if the hello brings a caller who has no account yet."""
        link = self._store.links.proved_by(hello.board, hello.secret)
        is_newcomer = False
        if isinstance(hello.wish, protocol.Play):
            try:
                is_newcomer = not self._store.users.recognise(_caller_of(link, hello.wish.call.identity))
            except Refused:
                raise KeptOut("no_name") from None
        return link, self._store.links.all(), is_newcomer

    async def _report(self, hello: Hello, caller: HostIdentity | None, language: str) -> Report:
        try:
            return await self._service.read(self._hub.reports.report, hello, caller, language)
        except Refused:
            raise KeptOut("no_name") from None

    def _carry(
        self,
        hello: Hello,
        play: protocol.Play,
        link: Link,
        is_newcomer: bool,
        welcome: protocol.Welcome,
        socket: MemberSocket,
        connection: Connection,
    ) -> Accepted | None:
        """None if the caller is back in a call that we still have."""
        earlier = self._hub.find(link.tag, play.id)
        if earlier and not earlier.can_be_resumed:
            raise KeptOut("busy")  # it is just ending, and the member will try again
        if earlier:
            connection.let_go()
            earlier.take(protocol.Resize(play.call.size))
            earlier.attach(socket)
            return None

        self._hub.make_room(link.tag, is_newcomer)
        call = replace(play.call, identity=_caller_of(link, play.call.identity))
        line = call.line(self._service.limits)
        line.link = play.place if place_of(play.place) else ""
        carried = CarriedCall(link, line, welcome)
        self._hub.add(play.id, carried)
        connection.let_go()
        connection.closing.callback(self._hub.remove, link.tag, play.id)
        connection.adopt(line)
        connection.closing.push_async_callback(self._send_last_report, carried, hello, play)
        carried.attach(socket)
        asyncio.get_running_loop().call_later(_SECONDS_BEFORE_NOTING_A_CALL, self._note_call, hello)
        return Accepted(line, call.arrival(self.name)._replace(other_game="home", follower=carried))

    def _note_call(self, hello: Hello) -> None:
        with suppress(RuntimeError):  # the server has stopped meanwhile
            self._service.write_later(
                self._store.links.note_call, hello.board, hello.version, self._service.now()
            )

    async def _send_last_report(self, carried: CarriedCall, hello: Hello, play: protocol.Play) -> None:
        """So that the member's cache knows of what the caller has just done."""
        if carried.end and carried.end.then != "retry" and carried.end.reason != "unlinked":
            caller = _caller_of(carried.link, play.call.identity)
            with suppress(KeptOut, StoreError):
                carried.tell(await self._report(hello, caller, play.call.language))


def _hello_on(socket: MemberSocket) -> Hello | None:
    match socket.early.pop(0) if socket.early else None:
        case Hello() as hello:
            return replace(hello, version=printable(hello.version[:_LONGEST_VERSION]))
        case protocol.OtherProtocol(version):
            raise KeptOut("too_new" if version > protocol.PROTOCOL else "too_old")
    return None


def _caller_of(link: Link, identity: HostIdentity) -> HostIdentity:
    """Whatever realm a member names, it speaks only for its own."""
    return replace(identity, realm=link.tag)
