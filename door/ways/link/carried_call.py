"""A member's caller at the hub. To their line this is the transport, as a host's pipes are in a door.

It outlives its socket for a while, so that after a break the caller finds the very screen that they left.
"""

import asyncio
import time

from door.ways.link import protocol
from door.ways.link.member_socket import MemberSocket
from door.ways.link.protocol import End, Message, Whereabouts
from door.ways.stream import StreamLine
from engine.club.links import Link
from screens.menu import CROSSING
from screens.session.call import Call

HELD_SECONDS = 45.0  # longer than a member keeps trying
_LONGEST_SILENCE = 3 * protocol.PING_SECONDS
_BACK_TO_THE_BBS = (None, "bye", "idle", "time", "flood")  # after any other end, the own board's game is left


class CarriedCall(asyncio.Transport):
    def __init__(self, link: Link, line: StreamLine, welcome: protocol.Welcome) -> None:
        super().__init__()
        self.link = link  # as it was when the member proved itself
        self.line = line
        self.call: Call | None = None  # while the caller is on
        self.end: End | None = None  # once they have left
        self._welcome = welcome
        self._socket: MemberSocket | None = None
        self._told: Whereabouts | None = None
        self._hold_timer: asyncio.TimerHandle | None = None
        self._is_closing = False
        line.connection_made(self)

    @property
    def can_be_resumed(self) -> bool:
        return self.call is not None and not self.line.closed

    def attach(self, socket: MemberSocket) -> None:
        """The earlier socket may still seem open: its end has not reached us."""
        self._let_socket_go()
        self._socket, self._told = socket, None
        socket.listener = self
        self.line.resume_writing()
        if self.call:
            socket.tell(self._welcome)
            if self.line.on_reconnect:
                self.line.on_reconnect()
        while socket.early:
            self.take(socket.early.pop(0))
        if socket.closed:
            self.socket_lost()

    def tell(self, *contents: bytes | Message) -> None:
        if self._socket:
            self._socket.tell(*contents)

    def drop_if_silent(self) -> None:
        if self._socket and time.monotonic() - self._socket.heard_at > _LONGEST_SILENCE:
            self._socket.transport.abort()

    # What the visit calls.

    def call_began(self, call: Call) -> None:
        """Only now is it sure that the limits have let the caller in."""
        self.call = call
        self.tell(self._welcome)

    def wants_goodbye(self, reason: str) -> bool:
        return reason in _BACK_TO_THE_BBS

    def call_ended(self, reason: str | None) -> None:
        self.call = None
        if reason in _BACK_TO_THE_BBS:
            self.end = End("exit")
        elif reason == "server_down":  # perhaps only to start again
            self.end = End("retry")
        else:
            self.end = End("home", "" if reason == CROSSING else reason or "")

    # What the socket calls.

    def take(self, content: bytes | Message) -> None:
        match content:
            case bytes() if not (self.line.closed or self._is_closing):
                self.line.receive(content)
            case protocol.Resize(size):
                self.line.size = size
                self.line.wake()
            case protocol.HangUp():
                self.line.eof_received()
            case protocol.Ping():
                self.tell(protocol.Pong())

    def set_writable(self, may_write: bool) -> None:
        if may_write:
            self.line.resume_writing()
        else:
            self.line.pause_writing()

    def socket_lost(self) -> None:
        was_flooded = self._socket is not None and self._socket.flooded
        self._let_socket_go()
        if self._is_closing or self.line.closed or was_flooded:
            self.abort()
        else:
            self.line.resume_writing()
            self._hold_timer = asyncio.get_running_loop().call_later(HELD_SECONDS, self.abort)

    # What the line calls.

    def write(self, data: bytes | bytearray | memoryview) -> None:
        """During a break it is dropped, since the screen is drawn anew afterwards."""
        if not self.call:
            return
        whereabouts = self._whereabouts(self.call)
        if whereabouts == self._told:
            self.tell(bytes(data))
        else:
            self._told = whereabouts
            self.tell(whereabouts, bytes(data))

    def get_write_buffer_size(self) -> int:
        """The socket keeps to the bound itself."""
        return 0

    def pause_reading(self) -> None:
        if self._socket and not self._socket.transport.is_closing():
            self._socket.transport.pause_reading()

    def resume_reading(self) -> None:
        if self._socket and not self._socket.transport.is_closing():
            self._socket.transport.resume_reading()

    def is_closing(self) -> bool:
        return self._is_closing

    def close(self) -> None:
        self._is_closing = True
        self.tell(self.end or protocol.Refusal("busy"))
        if not self._socket:
            self.abort()
            return
        # The member hangs up. Were we first while a key is under way, a reset could overtake our last words.
        self.resume_reading()

    def abort(self) -> None:
        self._is_closing = True
        self._let_socket_go()
        self.line.connection_lost(None)

    def _whereabouts(self, call: Call) -> Whereabouts:
        display = call.display
        return Whereabouts(self.line.link, display.kind.name, call.wording.words.code, display.undoing())

    def _let_socket_go(self) -> None:
        if self._hold_timer:
            self._hold_timer.cancel()
        if self._socket:
            self._socket.listener = None
            self._socket.stop_timer()
            self._socket.transport.abort()
        self._socket = self._hold_timer = None
