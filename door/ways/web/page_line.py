"""The line of our own page. It outlives its socket for a while, so that a phone that slept can come back."""

import asyncio
import secrets
from collections.abc import Callable

from websockets.frames import CloseCode

from door.ways.stream import clean_terminal_name
from door.ways.web import messages
from door.ways.web.framed import FramedLine
from door.ways.web.remembered import RememberedLogins
from engine.club.accounts import User
from engine.limits import Limits

HELD_SECONDS = 600.0
_RELOAD_SECONDS = 15.0  # a page that is reloaded says the same as one that is closed


class PageLine(FramedLine):
    def __init__(self, limits: Limits, logins: RememberedLogins) -> None:
        super().__init__(limits)
        self.hello: messages.Hello | None = None
        self.resume_token = secrets.token_urlsafe(24)
        self.wants_remembering = False
        self.on_hold: Callable[[PageLine], None] | None = None  # None: a lost socket ends the call
        self.device_token = ""  # if the login is remembered
        self._logins = logins
        self._hold_timer: asyncio.TimerHandle | None = None

    def tell(self, message: messages.ToPage) -> None:
        self.send_text(messages.encode(message))

    def end(self, reason: str) -> None:
        """Ends the call without a screen of goodbye."""
        self.note_ending(reason)
        self.send_close()
        self.inbox.clear()
        self.hang_up()

    def take_over(self, new: "PageLine") -> None:
        """Goes on with the socket of `new`, which the caller has just opened."""
        self._stop_holding()
        self._let_socket_go()
        self.socket = new.socket
        self.address = new.address
        self.size = new.size
        self.inbox += new.inbox
        new.hand_over_to(self)
        self.tell(messages.Welcome(self.resume_token, resumed=True))
        self.tell(messages.Place(self.link))
        if self.on_reconnect:
            self.on_reconnect()

    # What the call says.

    async def note_login(self, user: User) -> None:
        if self.wants_remembering and not self.device_token:
            self.device_token = await self._logins.remember(user)
            self.tell(messages.Device(self.device_token))

    def note_place(self, link: str) -> None:
        super().note_place(link)
        self.tell(messages.Place(link))

    def note_ending(self, reason: str) -> None:
        self.on_hold = None
        self.tell(messages.End(reason))

    def turn_away(self, words: str) -> None:
        self.note_ending("busy")

    # What the page says.

    def text_received(self, text: bytes) -> bytes:
        match messages.decode(text):
            case messages.Hello() as hello if not self.hello:
                self.hello = hello
                self.terminal_name = clean_terminal_name(hello.terminal)
                self.size = hello.columns, hello.rows
            case messages.Size(columns, rows):
                self.size = columns, rows
            case messages.Remember(wanted):
                self.wants_remembering = wanted
            case messages.Ping():
                self.tell(messages.Pong())
        return b""

    # When the socket goes.

    def socket_closed(self) -> None:
        closing = self.socket.close_rcvd
        if not closing or closing.code == CloseCode.NORMAL_CLOSURE:
            self.hang_up()
        elif closing.code == CloseCode.GOING_AWAY:
            self._hold(_RELOAD_SECONDS)
        else:
            self._hold(HELD_SECONDS)

    def eof_received(self) -> bool:
        """False closes our half too, and `connection_lost` follows."""
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.transport.is_closing():  # late news of the socket before this one
            return
        if self._lost or self.flooded:  # we have dropped it ourselves
            self.hang_up()
        self._lost = True
        self._hold(HELD_SECONDS)
        self.wake()

    def hang_up(self) -> None:
        self._stop_holding()
        super().hang_up()

    async def close(self, seconds: float) -> None:
        self.on_hold = None
        self._stop_holding()
        await super().close(seconds)

    def _hold(self, seconds: float) -> None:
        if self.closed or not self.on_hold:
            self.hang_up()
        elif not self._hold_timer:
            self._hold_timer = asyncio.get_running_loop().call_later(seconds, self.hang_up)
            self.on_hold(self)

    def _stop_holding(self) -> None:
        if self._hold_timer:
            self._hold_timer.cancel()
        self._hold_timer = None

    def _let_socket_go(self) -> None:
        """It may still be open: in another tab, or because its end has not reached us."""
        if not self.transport.is_closing():
            self.tell(messages.End("moved"))
            self.send_close()
            self.transport.set_protocol(asyncio.Protocol())
        self.transport.abort()
        self.dismantle_socket()
