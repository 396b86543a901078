"""Answers a request with a file, or makes a call of it."""

import asyncio
from http import HTTPStatus

from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from door.config import Config
from door.ways.proxies import Proxies
from door.ways.tls import Certificate
from door.ways.way import Accepted, Connection, NoRoom, Way
from door.ways.web import messages
from door.ways.web.calls import PageCalls
from door.ways.web.files import PageFiles
from door.ways.web.framed import FramedTelnetLine
from door.ways.web.page_line import PageLine
from door.ways.web.remembered import RememberedLogins
from door.ways.web.request import RequestLine, is_from_our_page, text_response
from engine.service.service import Service
from screens.terminal.kinds import UTF8, kind_named
from screens.ui.places import place_of
from screens.visit import Arrival

HANDSHAKE_SECONDS = 10.0  # for TLS, the request and the page's hello together
_FTELNET, _VTX = "binary", "telnet"
_SUBPROTOCOLS = [Subprotocol(name) for name in (messages.SUBPROTOCOL, _FTELNET, _VTX)]


class WebWay(Way):
    how_to_choose_port = "with --web-port"
    takes_requests = True

    def __init__(self, config: Config, service: Service) -> None:
        super().__init__("web", config.web.port)
        self._limits = config.limits
        self._public_url = config.web.url
        self._proxies = Proxies(config.proxies)
        self._certificate = Certificate(config.telnet) if config.telnet.has_certificate else None
        self._files = PageFiles()
        self._calls = PageCalls(config.limits)
        self._logins = RememberedLogins(service)

    def refusal(self, words: str) -> bytes:
        if self._certificate:  # as on the TLS port, nothing can be said without a handshake
            return b""
        return _busy(words)

    async def accept(self, connection: Connection) -> Accepted | None:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            line = RequestLine(self._limits)
            await connection.carry(line, self._certificate.context() if self._certificate else None)
            request = await line.read_request(HANDSHAKE_SECONDS)
            if not request:
                line.answer(text_response(HTTPStatus.BAD_REQUEST, "This port is for a web browser."))
                return None
            self._follow_proxies(connection, line, request)
            if "Upgrade" not in request.headers:
                line.answer(self._files.answer(request))
                return None
            subprotocol = self._open_socket(line, request)
            if not subprotocol:
                return None
            if subprotocol == messages.SUBPROTOCOL:
                return await self._accept_page(connection)
            return self._accept_telnet(connection)

    def _follow_proxies(self, connection: Connection, line: RequestLine, request: Request) -> None:
        forwarded = ",".join(request.headers.get_all("X-Forwarded-For")).split(",")
        try:
            connection.forwarded_from(self._proxies.caller(connection.address, forwarded))
        except NoRoom as refusal:
            line.send(_busy(str(refusal)))
            raise

    def _open_socket(self, line: RequestLine, request: Request) -> str | None:
        """The subprotocol, or None after a refusal. The path is ignored: fTelnet may put a host there."""
        handshake = ServerProtocol(subprotocols=_SUBPROTOCOLS)
        answer = handshake.accept(request)
        handshake.parser.close()  # a cycle, which would wait for the collector
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:  # its own words would repeat the caller's
            known = ", ".join(_SUBPROTOCOLS)
            line.answer(text_response(HTTPStatus.BAD_REQUEST, f"Open a WebSocket with one of: {known}."))
            return None
        if handshake.subprotocol == messages.SUBPROTOCOL and not is_from_our_page(request, self._public_url):
            line.answer(text_response(HTTPStatus.FORBIDDEN, "Only this board's own page may do that."))
            return None
        line.answer(answer)
        return handshake.subprotocol

    def _accept_telnet(self, connection: Connection) -> Accepted:
        """From any site's page, since sysops embed these clients; so the caller always logs in."""
        line = FramedTelnetLine(self._limits)
        connection.pass_to(line)
        return Accepted(line, Arrival("websocket"))

    async def _accept_page(self, connection: Connection) -> Accepted | None:
        line = PageLine(self._limits, self._logins)
        connection.pass_to(line)
        await line.wait_until(lambda: bool(line.hello or line.closed or line.flooded), HANDSHAKE_SECONDS)
        hello = line.hello
        if not hello or line.transport.is_closing():
            return None
        earlier = self._calls.find(hello.resume)
        if earlier and earlier.terminal_name == line.terminal_name and not hello.sign_out:
            self._calls.resume(earlier, line)
            connection.let_go()
            return None
        if earlier:
            earlier.end("moved")
        account_id = await self._remembered_account(line, hello)
        if not hello.sign_out and place_of(hello.link):
            line.link = hello.link
        self._calls.add(line)
        connection.closing.callback(self._calls.remove, line)
        line.tell(messages.Welcome(line.resume_token, resumed=False))
        line.note_place(line.link)
        terminal = kind_named(line.terminal_name) or UTF8
        language, _, _ = hello.language.lower().partition("-")
        arrival = Arrival("web", terminal, terminal_is_fixed=True, language=language, account_id=account_id)
        return Accepted(line, arrival)

    async def _remembered_account(self, line: PageLine, hello: messages.Hello) -> str | None:
        """The page is told to drop a token that is of no more use."""
        account_id = await self._logins.account_id(hello.device)
        if account_id and not hello.sign_out:
            line.device_token = hello.device
            return account_id
        if account_id:
            await self._logins.forget(hello.device)
            self._calls.sign_out(hello.device)
        if hello.device:
            line.tell(messages.Device(""))
        return None


def _busy(words: str) -> bytes:
    return text_response(HTTPStatus.SERVICE_UNAVAILABLE, words).serialize()
