"""Listens on every configured port, admits callers within the limits, and stops without losing a move."""

import asyncio
import errno
import ssl
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

from msgspec.structs import asdict

from door.config import Config
from door.ways.rlogin import RLoginLine, vouched_caller
from door.ways.stream import StreamLine
from door.ways.telnet import TelnetLine
from door.ways.tls import Certificate, TlsLine
from engine.errors import BadInput
from engine.service.log import log
from engine.service.logins import neighbourhood
from engine.service.service import Service
from screens.session.call import Call
from screens.session.options import Options
from screens.session.throttle import Lane, Throttle
from screens.terminal.kinds import KINDS
from screens.visit import Arrival, visit

_AFTER_HANG_UP = 2.0  # for keys that were typed ahead
_LAST_WORDS_SECONDS = 5.0
_STOP_SECONDS = 2.0
Answer = Callable[[StreamLine], Awaitable[None]]


class Server:
    def __init__(self, config: Config, service: Service, options: Options) -> None:
        self.ports: dict[str, int] = {}  # by way in
        self._config = config
        self._service = service
        self._options = options
        self._listeners: list[asyncio.Server] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._calls: set[Call] = set()
        self._sources: dict[StreamLine, str] = {}
        self._from_source: Counter[str] = Counter()
        self._lane = Lane()
        self._last_refusal_logged = 0.0

    async def start(self) -> None:
        telnet = self._config.telnet
        await self._listen("telnet", telnet.port, TelnetLine, partial(self._visit, Arrival("telnet")))
        if telnet.tls_port:
            await self._listen("tls", telnet.tls_port, TlsLine, partial(self._tls, Certificate(telnet)))
        for name, port in asdict(telnet.terminal_ports).items():
            if port:
                arrival = Arrival("telnet", KINDS[name], terminal_is_fixed=True)
                await self._listen(name, port, TelnetLine, partial(self._visit, arrival))
        if self._config.rlogin.port:
            await self._listen("rlogin", self._config.rlogin.port, RLoginLine, self._rlogin)

    async def stop(self) -> None:
        for listener in self._listeners:
            listener.close()
        for call in self._calls:
            call.end("server_down")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_STOP_SECONDS)
        while self._tasks:  # a second cancel cuts short the wait for last words
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)

    async def _listen(self, way: str, port: int, line: type[StreamLine], answer: Answer) -> None:
        host, limits = self._config.telnet.host, self._config.limits
        where = "" if host == "::" else host  # asyncio would take "::" for IPv6 alone
        factory = partial(line, limits, partial(self._connected, way, answer))
        try:
            listener = await asyncio.get_running_loop().create_server(factory, where, port, backlog=1024)
        except (OSError, UnicodeError) as error:
            raise BadInput(_cannot_listen(host, port, way, error)) from None
        self._listeners.append(listener)
        self.ports[way] = listener.sockets[0].getsockname()[1]

    def _connected(self, way: str, answer: Answer, line: StreamLine) -> None:
        limits, source = self._config.limits, neighbourhood(line.address, self._config.limits)
        if len(self._tasks) >= limits.connections:
            return self._refuse(way, line, "ALL LINES ARE BUSY. CALL LATER.")
        if source and self._from_source[source] >= limits.connections_per_address:
            return self._refuse(way, line, "TOO MANY CALLS FROM YOUR ADDRESS")
        if source:
            self._sources[line] = source
            self._from_source[source] += 1
        line.throttle = Throttle(self._lane)
        if way == "tls":
            line.transport.pause_reading()  # the handshake is not ours to read
        task = asyncio.create_task(self._answer(answer, line))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _refuse(self, way: str, line: StreamLine, why: str) -> None:
        if way != "tls":
            line.send(b"\1" * (way == "rlogin") + f"\r\n{why}\r\n".encode())
        line.transport.close()
        if time.monotonic() > self._last_refusal_logged + 60:
            self._last_refusal_logged = time.monotonic()
            log.warning("refused %s: %s", line.address, why.lower())

    async def _answer(self, answer: Answer, line: StreamLine) -> None:
        try:
            async with asyncio.timeout(None) as ending:
                loop = asyncio.get_running_loop()
                line.on_hang_up = lambda: ending.reschedule(loop.time() + _AFTER_HANG_UP)
                await answer(line)
        except (TimeoutError, ConnectionError, ssl.SSLError):
            pass  # the caller has gone, or never spoke TLS
        except Exception:
            log.exception("error in a call from %s", line.address)
        finally:
            try:
                await line.close(_LAST_WORDS_SECONDS)
            finally:
                self._uncount(line)

    def _uncount(self, line: StreamLine) -> None:
        if source := self._sources.pop(line, None):
            self._from_source[source] -= 1
            if not self._from_source[source]:
                del self._from_source[source]

    async def _visit(self, arrival: Arrival, line: StreamLine) -> None:
        call = Call(self._service, self._options, line)
        self._calls.add(call)
        try:
            await visit(call, arrival)
        finally:
            self._calls.remove(call)

    async def _tls(self, certificate: Certificate, line: StreamLine) -> None:
        """Begun only after the limits have let the connection in, since a handshake is costly."""
        if await cast(TlsLine, line).secure(certificate.context()):
            await self._visit(Arrival("tls"), line)

    async def _rlogin(self, stream: StreamLine) -> None:
        line, logins = cast(RLoginLine, stream), self._service.logins
        try:
            greeting = await line.greeting()
        except BadInput as fault:
            return log.info("%s from %s", fault, line.address)
        await asyncio.sleep(logins.delay(line.address, "rlogin"))
        if not (identity := vouched_caller(greeting, self._config.rlogin.hosts)):
            logins.count_mistake(line.address, "rlogin")
            return log.warning("wrong RLogin secret, or no name, from %s", line.address)
        self._uncount(line)  # a whole board calls from one address
        line.accept()
        await self._visit(Arrival("rlogin", identity=identity), line)


def _cannot_listen(host: str, port: int, way: str, error: Exception) -> str:
    other = "choose another with --port" if way == "telnet" else "choose another in the config"
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"port {port} is already in use; stop what is using it, or {other}"
    if code == errno.EACCES:
        return f"port {port} needs privileges; {other}, above 1023"
    return f"cannot listen on {host!a}, port {port}; give an address of this machine, or 0.0.0.0 for all"
