"""The byte stream of one call, and what is known about its far end. Each way in supplies one."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.club.accounts import SshKey, User
from engine.errors import Refused
from engine.store.errors import StoreError
from screens.terminal.kinds import Size

if TYPE_CHECKING:  # a door starts without it
    from screens.session.throttle import Throttle


class Line(ABC):
    def __init__(self) -> None:
        self.inbox = bytearray()
        self.closed = False  # nothing more will arrive
        self.flooded = False  # the caller has sent more than anyone could type
        self.terminal_name = ""
        self.size: Size | None = None
        self.may_type_utf8 = False  # though we send CP437
        self.sends_lines = False  # the client edits a line itself, and sends it at Enter
        self.echoes_itself = False
        self.has_parity = False  # the top bit of each byte is no part of it
        self.is_hailed = False  # by telnet's "are you there?", and has not answered yet
        self.address = ""  # empty for a caller who came through a BBS
        self.ssh_key: SshKey | None = None  # the one that the caller has proved
        self.throttle: Throttle | None = None  # for a call that shares its process
        self.link = ""  # where the caller is, as the end of a link that leads there
        self.on_reconnect: Callable[[], None] | None = None  # the caller is back, with an empty screen
        self._timer: asyncio.TimerHandle | None = None
        self._waiter: asyncio.Future[None] | None = None

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    async def drain(self) -> None:
        """Wait while too much is unsent. Gives up on a caller who has stopped reading."""

    async def negotiate(self) -> None:
        """Learn `terminal_name` and `size`, where the protocol can tell."""
        return None

    def hide_typing(self, hidden: bool) -> None:
        """For a password: asks a client that echoes itself not to, where the protocol can."""
        return None

    # A browser wants to know more of a call than its screens. Other lines ignore these.

    async def note_login(self, user: User) -> None:
        return None

    def note_place(self, link: str) -> None:
        self.link = link

    @contextmanager
    def visiting(self, link: str | None) -> Iterator[None]:
        """A call that ends in the block keeps its link, so that the next one can start there."""
        before = self.link
        self.note_place(link or before)
        try:
            yield
        except (Refused, StoreError):
            self.note_place(before)
            raise
        self.note_place(before)

    def note_ending(self, reason: str) -> None:
        return None

    def take(self, most: int) -> bytes:
        data = bytes(self.inbox[:most])
        del self.inbox[:most]
        return data

    def wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self, seconds: float) -> None:
        """Until something happens on the line, someone calls `wake`, or at most `seconds` have passed."""
        loop = asyncio.get_running_loop()
        due = loop.time() + seconds
        self._waiter = loop.create_future()
        if not self._timer or due < self._timer.when():  # an earlier timer will do, and saves one at each key
            self.stop_timer()
            self._timer = loop.call_at(due, self._ring)
        await self._waiter

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self.wake()
