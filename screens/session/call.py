"""One call: who is on the line, in what language, and the next thing that happens."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from engine.errors import Refused
from engine.service.service import Service
from engine.store.folder import StoreError
from engine.store.users import Preferences, User
from screens.session.display import Display
from screens.session.keyboard import Keyboard
from screens.session.line import Line
from screens.session.options import Options
from screens.session.time_limits import TimeLimits
from screens.terminal.keys import Click
from screens.terminal.kinds import KINDS, Kind, Size
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message

if TYPE_CHECKING:
    from engine.service.jobs import Job

T = TypeVar("T")
# What `next_event` returns when no key was pressed.
REFRESH, REDRAW, TIMEOUT = "refresh", "redraw", "timeout"
_TERMINALS_REMEMBERED = 8
_HEAVY_PAINT = 0.002  # seconds; such screens are throttled even with pauses between the keys


class CallEnded(Exception):
    """`reason` names the parting words; None when nobody is left to read them."""

    def __init__(self, reason: str | None) -> None:
        super().__init__(reason)
        self.reason = reason


class Call:
    def __init__(self, service: Service, options: Options, line: Line, seconds: float | None = None) -> None:
        self.service = service
        self.store = service.store
        self.options = options
        self.line = line
        self.wording = Wording(options.language, KINDS["plain"].charset, service.store.schedule, service.now)
        self.keyboard = Keyboard(line, KINDS["plain"].decoder())
        self.display = Display(KINDS["plain"], self._usable_size(KINDS["plain"]), self.send)
        self.time_limits = TimeLimits(service.limits.idle_minutes * 60, seconds)
        self.account: User | None = None
        self.vouched_for = False  # by a BBS, or by sitting at the sysop's own terminal
        self.wrong_passwords = 0
        self.reported_as = ""  # the key under which a corrected terminal is remembered
        self.alert: Message | None = None  # stands on any screen until the next key
        self.stale = False
        self.latest_paint: tuple[float, float] | None = None  # its start and end, until it is paid for
        self.background_write: Future[object] | None = None  # the latest; reading waits for it
        self._reported = line.size, line.terminal_name
        self._ending: str | None = None
        self._in_a_row = False  # whether input has come without a pause

    @property
    def user(self) -> User:
        assert self.account, "only the login screens run without an account"
        return self.account

    @property
    def preferences(self) -> Preferences:
        return self.account.preferences if self.account else Preferences()

    @property
    def mouse_wanted(self) -> bool:
        known = self.display.kind.name == "utf8" or self.line.terminal_name.lower().startswith(
            ("syncterm", "cterm")
        )
        return known if self.preferences.mouse is None else self.preferences.mouse

    def send(self, data: bytes) -> None:
        if self.keyboard.echo:
            self.keyboard.echo.sent(data)
        self.line.send(data)

    def use_terminal(self, kind: Kind) -> None:
        self.display.set_mouse(False)
        self._reported = self.line.size, self.line.terminal_name
        self.display = Display(kind, self._usable_size(kind), self.send)
        self.keyboard.use(kind.decoder())
        self.wording.charset, self.wording.typing_only = kind.charset, self.display.scrolling
        self.display.set_mouse(bool(self.account) and self.mouse_wanted)

    async def update_user(self, edit: Callable[[User], User]) -> None:
        self.account = await self.service.write(self.store.users.update, self.user.id, edit)

    async def search(self, job: "Job", answer: type[T]) -> T:
        return await self.service.workers.run(job, answer, self.user.id)

    async def prefer(self, **choices: object) -> None:
        await self.update_user(lambda user: replace(user, preferences=replace(user.preferences, **choices)))

    async def remember_terminal(self) -> None:
        latest = dict(list(self.preferences.terminals.items())[-_TERMINALS_REMEMBERED:])
        await self.prefer(terminals={**latest, self.reported_as: self.display.kind.name})

    def use_remembered_terminal(self) -> None:
        kind = KINDS.get(self.preferences.terminals.get(self.reported_as, ""))
        if kind and kind is not self.display.kind:
            self.use_terminal(kind)

    def reread_user(self) -> None:
        """Waits for the disk. Another connection or the sysop may have changed the account."""
        if self.account:
            try:
                self.account = self.store.users.get(self.account.id)
            except Refused:
                raise CallEnded("banned") from None
            self.wording.renamed = self.store.users.renamed()
            if self.account.banned:
                raise CallEnded("banned")

    async def writes_done(self) -> None:
        if self.background_write and not self.background_write.done():
            with suppress(Refused, StoreError):
                await asyncio.shield(asyncio.wrap_future(self.background_write))

    def mark_stale(self) -> None:
        self.stale = True
        self.line.wake()

    def end(self, reason: str) -> None:
        self._ending = reason
        self.line.wake()

    async def next_event(self, timeout: float | None = None, refreshing: bool = True) -> str | Click:
        keyboard, line = self.keyboard, self.line
        until = None if timeout is None else time.monotonic() + timeout
        minutes = self.time_limits.minutes_left
        while True:
            now = time.monotonic()
            if reason := self._ending or self.time_limits.expired(now) or (line.flooded and "flood"):
                raise CallEnded(reason)
            if (line.size, line.terminal_name) != self._reported:
                self._reported = line.size, line.terminal_name
                self.display.resize(self._usable_size(self.display.kind))
                await self._take_turns()
                return REDRAW
            if self.stale and refreshing:
                self.stale = False
                return REFRESH
            if not keyboard.keys:
                keyboard.read()
            if keyboard.keys or line.inbox:
                await self._take_turns()
                if not keyboard.keys:
                    continue
                self.time_limits.touch()
                self.alert = None
                return keyboard.keys.popleft()
            if line.closed:
                raise CallEnded(None)
            if cause := self.time_limits.warning(now):
                self.alert = Message(
                    self.wording.say(f"warning.{cause}", n=self.time_limits.minutes_left), palette.BAD
                )
                return REDRAW
            if minutes != self.time_limits.minutes_left:
                return REDRAW
            if until is not None and until <= now:
                return TIMEOUT
            self._in_a_row = False
            await line.wait(
                min(filter(None, (self.time_limits.next_moment(now), keyboard.lapses_at, until))) - now
            )

    async def _take_turns(self) -> None:
        start, end = self.latest_paint or (time.perf_counter(),) * 2
        self.latest_paint, throttle = None, self.line.throttle
        if self._in_a_row or end - start > _HEAVY_PAINT:
            await asyncio.sleep(throttle.rest_after(end - start, end) if throttle else 0)
        self._in_a_row = True

    def _usable_size(self, kind: Kind) -> Size:
        return kind.usable_size(
            self.line.size, (self.service.limits.window_columns, self.service.limits.window_rows)
        )
