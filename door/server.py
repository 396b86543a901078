"""Listens on every way in, admits callers within the limits, and stops without losing a move.

Each connection gets one task: its way in accepts it, and the caller's visit follows. The server never asks
which way that was.
"""

import asyncio
import socket
import time
from functools import partial

from door.address_guard import AddressGuard
from door.config import Config
from door.connection_limits import ConnectionLimits
from door.ways.configured import configured_ways
from door.ways.listening import open_port, take_connections
from door.ways.proxies import Proxies
from door.ways.proxy_header import read_proxy_header
from door.ways.refusing import Refusals
from door.ways.stream import StreamLine
from door.ways.way import Accepted, Connection, NoRoom, Way
from engine.errors import BadInput
from engine.service.log import log
from engine.service.service import Service
from screens.session.call import Call
from screens.session.options import Options
from screens.session.throttle import FloodQueue, Throttle
from screens.visit import Arrival, visit

_SECONDS_AFTER_HANG_UP = 2.0  # for keys that were typed ahead
_STOP_SECONDS = 2.0
_SECONDS_BETWEEN_LOGGED_REFUSALS = 60


class Server:
    def __init__(self, config: Config, service: Service, options: Options) -> None:
        self.ports: dict[str, int] = {}  # by the name of the way in
        self._config = config
        self._service = service
        self._options = options
        self._limits = ConnectionLimits(config.limits)
        self._proxies = Proxies(config.proxies)
        self._listeners: dict[socket.socket, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._calls: set[Call] = set()
        self._guard = AddressGuard(service, self._calls)
        self._refusals = Refusals()
        self._flood_queue = FloodQueue()
        self._next_refusal_logged_at = 0.0

    async def start(self) -> None:
        await self._guard.start()
        for way in configured_ways(self._config, self._service):
            self.open(way)

    def open(self, way: Way) -> None:
        for listener in open_port(self._config.telnet.host, way):
            taking = take_connections(listener, partial(self._connected, way))
            self._listeners[listener] = asyncio.create_task(taking)
            self.ports[way.name] = listener.getsockname()[1]

    async def stop(self) -> None:
        await self._stop_listening()
        await self._guard.close()
        self._refusals.close_all()
        for call in self._calls:
            call.end("server_down")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_STOP_SECONDS)
        while self._tasks:  # a second cancel cuts short the wait for last words
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)

    async def _stop_listening(self) -> None:
        while self._listeners:
            listener, task = self._listeners.popitem()
            # Timers run after I/O. Cancelled just before a connection is ready, sock_accept logs an error.
            asyncio.get_running_loop().call_later(0, task.cancel)
            await asyncio.wait([task])
            listener.close()

    def _connected(self, way: Way, connection: Connection) -> None:
        connection.recount = partial(self._count_before_handshake, way)
        try:
            connection.recount(connection)
        except NoRoom as refusal:
            self._log_refusal(connection.address, refusal)
            self._refusals.refuse(connection.socket, way.refusal(str(refusal)))
            return
        task = asyncio.create_task(self._answer(way, connection))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _count_before_handshake(self, way: Way, connection: Connection) -> None:
        address = None if connection.address in self._proxies else connection.address
        if address:
            self._guard.check(address)
        self._limits.count(connection, address, as_request=way.takes_requests)

    async def _answer(self, way: Way, connection: Connection) -> None:
        try:
            async with connection.closing:
                accepted = await self._accept(way, connection)
                if accepted and self._has_room_for(accepted, connection):
                    await self._visit(accepted.line, accepted.arrival)
        except Exception:
            log.exception("error in a call from %s", connection.address)
        finally:
            self._limits.release(connection)

    async def _accept(self, way: Way, connection: Connection) -> Accepted | None:
        try:
            async with asyncio.timeout(self._config.limits.login_seconds):
                if connection.address in self._proxies and not await self._follow_proxy(way, connection):
                    return None
                return await way.accept(connection)
        except OSError:  # the caller has gone, took too long, or speaks another protocol
            return None
        except NoRoom as refusal:
            self._log_refusal(connection.address, refusal)
            return None

    async def _follow_proxy(self, way: Way, connection: Connection) -> bool:
        """Takes the caller's address from a PROXY header, if one comes. False if the call cannot go on."""
        try:
            connection.forwarded_from(await read_proxy_header(connection.socket) or connection.address)
        except BadInput as fault:
            log.warning("%s from %s", fault, connection.address)
            return False
        except NoRoom as refusal:
            self._log_refusal(connection.address, refusal)
            connection.let_go()
            self._refusals.refuse(connection.socket, way.refusal(str(refusal)))
            return False
        return True

    def _has_room_for(self, accepted: Accepted, connection: Connection) -> bool:
        """Counts the call again, since the handshake may have told who is really calling."""
        line, arrival = accepted
        # All the callers of a board that vouches for them come from its one address.
        address = None if arrival.identity else line.address
        try:
            self._guard.check(line.address)
            self._limits.count(connection, address)
        except NoRoom as refusal:
            self._log_refusal(line.address, refusal)
            line.turn_away(str(refusal))
            return False
        return True

    async def _visit(self, line: StreamLine, arrival: Arrival) -> None:
        line.throttle = Throttle(self._flood_queue)
        call = Call(self._service, self._options, line, arrival.seconds_left)
        self._calls.add(call)
        try:
            async with line.cut_short_after_hang_up(_SECONDS_AFTER_HANG_UP):
                await visit(call, arrival)
        finally:
            self._calls.remove(call)

    def _log_refusal(self, address: str, refusal: NoRoom) -> None:
        now = time.monotonic()
        if now >= self._next_refusal_logged_at:
            self._next_refusal_logged_at = now + _SECONDS_BETWEEN_LOGGED_REFUSALS
            log.warning("refused %s: %s", address, str(refusal).lower())
