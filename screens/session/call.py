"""One call: who is on the line, in what language, and the next thing that happens."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from msgspec.structs import replace

from engine.club.accounts import Preferences, User
from engine.errors import Refused
from engine.service.service import Service
from engine.store.errors import StoreError
from screens.session.display import Display
from screens.session.events import BackToMenu, CallEnded, Signal
from screens.session.keyboard import Keyboard
from screens.session.line import Line
from screens.session.notices import Notices
from screens.session.options import Options
from screens.session.terminal_facts import TerminalFacts
from screens.session.time_limits import TimeLimits
from screens.terminal.ansi import ASK_CURSOR
from screens.terminal.events import Click, Input, Key
from screens.terminal.keys import ARROWS, GO
from screens.terminal.kinds import KINDS, PLAIN, Kind
from screens.text.wording import Wording

if TYPE_CHECKING:
    from engine.service.jobs import Job

T = TypeVar("T")
_TERMINALS_REMEMBERED = 8
_HEAVY_PAINT = 0.002  # seconds; such screens are throttled even with pauses between the keys


class PaintTime(NamedTuple):
    """By `time.perf_counter`."""

    start: float
    end: float


class Call:
    def __init__(self, service: Service, options: Options, line: Line, seconds: float | None = None) -> None:
        self.service = service
        self.store = service.store
        self.options = options
        self.line = line
        self.wording = Wording(options.language, PLAIN.charset, service.store.schedule, service.now)
        self.keyboard = Keyboard(line, PLAIN.decoder())
        # Not a method, or the call and its display would be a cycle that waits for the collector.
        self.send = partial(_send, line, self.keyboard)
        largest_window = service.limits.window_columns, service.limits.window_rows
        self.terminal = TerminalFacts(line, self.keyboard.probes, self.send, largest_window)
        self.display = Display(PLAIN, self.terminal.usable_size(PLAIN), self.send)
        self.time_limits = TimeLimits(service.limits.idle_minutes * 60, seconds)
        self.account: User | None = None
        self.listing = ""  # its entry in who is on, once the caller is in
        self.vouched_for = False  # by a BBS, or by sitting at the sysop's own terminal
        self.has_sysop_level = False  # in the drop file of our own BBS
        self.password_at_login: str | None = None  # its hash; the sysop may set another during the call
        self.wrong_passwords = 0
        self.reported_as = ""  # the key under which a corrected terminal is remembered
        self.notices: Notices | None = None  # once the caller is in
        self.detours = 0  # places that notices have led to, one from within the other
        self.alert: str | None = None  # stands on any screen until the next key
        self.stale = False  # whether something that the open screen watches has changed
        self.went_back_at: float | None = None  # by `time.monotonic`; None if more was typed ahead
        self.latest_paint: PaintTime | None = None  # until the throttle has counted it
        self.background_write: Future[object] | None = None  # the latest; reading waits for it
        self._reported = line.size, line.terminal_name, line.sends_lines
        self._ending: str | None = None
        self._menu_message_key: str | None = None
        self._input_without_pause = False

    @property
    def user(self) -> User:
        assert self.account, "only the login screens run without an account"
        return self.account

    @property
    def preferences(self) -> Preferences:
        return self.account.preferences if self.account else Preferences()

    @property
    def is_sysop(self) -> bool:
        """For what is shown. Each deed looks at the account again."""
        return self.user.is_sysop(self.has_sysop_level)

    @property
    def has_new_ssh_key(self) -> bool:
        """The caller has proved a key that does not yet stand for their login."""
        return self.line.ssh_key is not None and not self.user.has_ssh_key(self.line.ssh_key)

    @property
    def mouse_wanted(self) -> bool:
        if self.preferences.mouse is None or self.line.sends_lines:
            return self.terminal.has_xterm_modes(self.display.kind)
        return self.preferences.mouse

    @property
    def label(self) -> str:
        """For the title bar: the caller's name, after their minutes left if those are limited."""
        name = self.wording.name(self.user.person, 40) if self.account else ""
        minutes = self.time_limits.minutes_left
        if minutes is None:
            return name
        return f"{self.wording.say('common.minutes_left', n=minutes)}  {name}"

    @property
    def turn_waits(self) -> bool:
        """In any game with others, the one on screen included."""
        return self.notices is not None and self.notices.turn_waits

    def ask_cursor(self) -> None:
        """The answer shows that the terminal has got this far. `keyboard.reports_awaited` counts it."""
        if not self.line.sends_lines:
            self.keyboard.reports_awaited += 1
            self.send(ASK_CURSOR)

    def note_going_back(self) -> None:
        """A key has just closed a screen. Keys that came along with it were meant, however many."""
        self.went_back_at = None if self.keyboard.has_more() else time.monotonic()

    def warn(self, key: str, /, **facts: object) -> None:
        self.alert = self.wording.say(key, **facts)

    def use_terminal(self, kind: Kind) -> None:
        self.display.reset_modes()
        kind = self.terminal.fitted(kind)
        self._reported = self.line.size, self.line.terminal_name, self.line.sends_lines
        self.display = Display(kind, self.terminal.usable_size(kind), self.send)
        self.keyboard.use(kind.decoder(self.line.may_type_utf8))
        self.wording.charset = kind.charset
        self.wording.typing_only = kind.scrolling
        self.wording.by_touch = kind.is_touched
        if self.notices:
            self.notices.redraw = None  # its page was drawn for the terminal before
        self.terminal.probe(kind)
        self._set_modes()

    async def update_user(self, edit: Callable[[User], User]) -> None:
        self.account = await self.service.write(self.store.users.update, self.user.id, edit)

    async def search(self, job: "Job", answer: type[T]) -> T:
        return await self.service.workers.run(job, answer, self.user.id)

    async def prefer(self, **choices: object) -> None:
        def edit(user: User) -> User:
            return replace(user, preferences=replace(user.preferences, **choices))

        await self.update_user(edit)

    async def remember_terminal(self) -> None:
        remembered = list(self.preferences.terminals.items())
        terminals = dict(remembered[-_TERMINALS_REMEMBERED:])
        terminals[self.reported_as] = self.display.kind.name
        await self.prefer(terminals=terminals)

    def use_remembered_terminal(self) -> None:
        name = self.preferences.terminals.get(self.reported_as, "")
        kind = KINDS.get(name)
        if kind:
            self.terminal.named_kind = None
        if kind and kind.name != self.display.kind.name:
            self.use_terminal(kind)

    def reread_user(self) -> None:
        """Waits for the disk. Another connection or the sysop may have changed the account."""
        if self.account:
            try:
                self.account = self.store.users.get(self.account.id)
            except Refused:
                raise CallEnded("account_gone") from None
            self.wording.renamed = self.store.users.renamed()
            if self.account.banned:
                raise CallEnded("banned")
        if self.notices:
            self.notices.read(self.user)

    async def writes_done(self) -> None:
        if self.background_write and not self.background_write.done():
            with suppress(Refused, StoreError):
                await asyncio.shield(asyncio.wrap_future(self.background_write))

    def mark_stale(self) -> None:
        self.stale = True
        self.line.wake()

    def end(self, reason: str) -> None:
        """From outside the call's task: say the goodbye that `reason` names, and hang up."""
        self._ending = reason
        self.line.wake()

    def return_to_menu(self, message_key: str) -> None:
        """From outside the call's task: close all that is open, and say why at the main menu."""
        if self.account:
            self._menu_message_key = message_key
            self.line.wake()

    def check_interruptions(self) -> None:
        """Raises if the call must end or return to the menu."""
        reason = self._ending or self.time_limits.expired(time.monotonic())
        if reason:
            raise CallEnded(reason)
        if self.line.flooded:
            raise CallEnded("flood")
        if self._menu_message_key:
            message_key, self._menu_message_key = self._menu_message_key, None
            raise BackToMenu(message_key)

    async def next_event(self, timeout: float | None = None, refreshing: bool = True) -> Input | Signal:
        """Wait for the next thing that happens. Without `refreshing`, a change in the store waits."""
        until = None if timeout is None else time.monotonic() + timeout
        minutes_shown = self.time_limits.minutes_left
        while True:
            self.check_interruptions()
            if self._follow_line() or (self.keyboard.probes.have_news and self._follow_probes()):
                await self._take_turns()
                return Signal.REDRAW
            if self.stale and refreshing:
                self.stale = False
                return Signal.REFRESH
            if self.keyboard.has_more():
                await self._take_turns()
                if event := self._take_input():
                    return event
                continue
            if self.line.closed:
                raise CallEnded(None)
            if self._answer_hail():
                await self._take_turns()
                return Signal.REDRAW
            if await self._follow_notices():
                continue
            now = time.monotonic()
            if self._warn_of_time(now) or minutes_shown != self.time_limits.minutes_left:
                return Signal.REDRAW
            if until is not None and until <= now:
                return Signal.TIMEOUT
            await self._wait(now, until)

    def _follow_line(self) -> bool:
        """True if the screen must be drawn again."""
        reported = self.line.size, self.line.terminal_name, self.line.sends_lines
        if reported == self._reported:
            return False
        self._reported = reported
        self.display.resize(self.terminal.usable_size(self.display.kind))
        self._set_modes()
        return True

    def _answer_hail(self) -> bool:
        if not self.line.is_hailed:
            return False
        self.line.is_hailed = False
        self.warn("warning.still_here")
        self.display.forget()  # or the same answer again would send nothing
        return True

    def _take_input(self) -> Input | Signal | None:
        self.check_interruptions()  # one may have come while others had their turn
        event = self.keyboard.take()
        if event:
            self.time_limits.touch()
            if self.line.echoes_itself:
                self._note_own_echo(event)
            if self.line.sends_lines and self.keyboard.is_spare_enter(event):
                self.display.prompt_again_if_unanswered()
                return Signal.REDRAW
            self.alert = None
            if self._is_click_on_notice(event):
                return Key(GO)
            if self.notices and event != Key(GO):
                self.notices.note_key()
        return event

    def _note_own_echo(self, event: Input) -> None:
        if self.line.sends_lines and not self.keyboard.is_mid_line:
            self.display.note_echoed_line()
        elif not self.line.sends_lines and isinstance(event, Key) and event.name not in ARROWS:
            self.display.note_echoed_key()

    def _is_click_on_notice(self, event: Input) -> bool:
        on_title_bar = isinstance(event, Click) and event.y == 0 and not event.is_double
        return on_title_bar and self.notices is not None and bool(self.notices.fresh)

    async def _follow_notices(self) -> bool:
        """Here, so that they show during an animation or a search too. True if there was anything to do."""
        notices = self.notices
        if not notices or not (notices.must_read or notices.must_take_in):
            return False
        if notices.must_read:
            await self.service.read(self._read_notices, notices)
        before = notices.fresh, notices.turn_waits
        await notices.take_in(self.user)
        if notices.redraw and before != (notices.fresh, notices.turn_waits):
            notices.redraw()
        return True

    def _read_notices(self, notices: Notices) -> None:
        """The screen's own account stays as it is. If that is gone or damaged, its next reading tells."""
        user = self.user
        with suppress(Refused, StoreError):
            user = self.store.users.get(user.id)
        notices.read(user)

    def _warn_of_time(self, now: float) -> bool:
        cause = self.time_limits.warning(now)
        if cause:
            self.warn(f"warning.{cause}", n=self.time_limits.minutes_left)
        return cause is not None

    async def _wait(self, now: float, until: float | None) -> None:
        moments = [self.time_limits.next_moment(now), self.keyboard.lapses_at, until]
        earliest = min(moment for moment in moments if moment is not None)
        self._input_without_pause = False
        await self.line.wait(earliest - now)

    async def _take_turns(self) -> None:
        """Let other calls run between this one's keys, and rest if those cost more than its share."""
        now = time.perf_counter()
        paint = self.latest_paint or PaintTime(now, now)
        self.latest_paint = None
        work = paint.end - paint.start
        if self._input_without_pause or work > _HEAVY_PAINT:
            throttle = self.line.throttle
            await asyncio.sleep(throttle.rest_after(work, paint.end) if throttle else 0)
        self._input_without_pause = True

    def _follow_probes(self) -> bool:
        """True if the screen must be drawn again."""
        self.keyboard.probes.have_news = False
        display = self.display
        if display.is_released:  # the TERMINAL question is open
            return False
        kind = self.terminal.corrected(display.kind)
        if kind is not display.kind:
            self.use_terminal(kind)
            self.stale = True
            return True
        size = self.terminal.usable_size(kind)
        is_resized = size != (display.width, display.rows)
        if is_resized:
            display.resize(size)
        self._set_modes()
        return is_resized or kind.font is not None

    def _set_modes(self) -> None:
        if self.display.is_released:
            return
        self.display.set_bracketed_paste(self.terminal.has_xterm_modes(self.display.kind))
        if self.account:
            self.display.set_mouse(self.mouse_wanted)
        self.terminal.choose_font(self.display)


def _send(line: Line, keyboard: Keyboard, data: bytes) -> None:
    if keyboard.echo:
        keyboard.echo.sent(data)
    line.send(data)
