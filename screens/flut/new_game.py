"""The form for a new game: the original's five settings, the pace, and who takes each seat."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.errors import Refused
from engine.flut import fast_start
from engine.flut.clock import CLOCKS, USUAL_CLOCK, Clock
from engine.flut.game import LEVELS, LIMIT_DAYS, Pace, Proposal, Seat
from engine.flut.rows import Rows, position_from
from engine.flut.rules import PLAYER_COUNTS, SIZES, Position, Settings
from engine.names import Person
from screens.flut.drawing.new_game import FORM_WIDTH, draw_forecast
from screens.flut.questions import ask_guest
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui.dialogs import ask
from screens.ui.form import Form, FormRow, stepped
from screens.ui.page import Page
from screens.ui.screen import Action


class Preset(NamedTuple):
    settings: Settings
    pace: Pace
    is_part_filled: bool = False
    clock: Clock | None = None


PRESETS = {
    "duel": Preset(Settings(6, 6, "n", borders=True, players=2), "turns"),
    "fast": Preset(fast_start.SETTINGS, "turns", is_part_filled=True),
    "quick": Preset(Settings(5, 5, "n", borders=True, players=2), "turns"),
    "original": Preset(Settings(5, 5, "n", borders=True, players=2), "daily"),
    "four": Preset(Settings(8, 8, "n", borders=True, players=4), "turns"),
    "crowd": Preset(Settings(10, 10, "n", borders=True, players=6), "daily"),
    "whirlpool": Preset(Settings(7, 7, "x", borders=False, players=3), "turns"),
    "live": Preset(Settings(6, 6, "n", borders=True, players=2), "turns", clock=USUAL_CLOCK),
}
_PACE_NAMES = ("turns", "daily", "live")  # to the rules, a live game is Turns with a clock
_NO_PRESET = "own"
_USUAL_LIMIT_DAYS = 7
_OPEN_SEAT = Seat()
_SEAT_CHOICES = (_OPEN_SEAT, *(Seat(computer=level) for level in LEVELS))


class NewGame(Form):
    name = "new"

    def __init__(self, call: Call, guest: Person | None = None) -> None:
        super().__init__(call)
        self.created: int | None = None  # the game's id, once the caller has started it
        self._settings = PRESETS["duel"].settings
        self._pace = PRESETS["duel"].pace
        self._clock: Clock | None = None
        self._start_rows: Rows | None = None  # None for the empty board
        self._limit_days = _USUAL_LIMIT_DAYS
        second_seat = Seat(guest, invited=True) if guest else _OPEN_SEAT
        self._seats = [Seat(call.user.person), second_seat]  # always as many as there are players

    def entries(self) -> list[FormRow]:
        preset = self.say(f"new.{self._preset_name()}")
        direction = self.say(f"new.direction_{self._settings.direction}")
        borders = self.say("new.borders" if self._settings.borders else "new.wrap")
        pace = self.say(f"flut.{self._pace_name()}")
        entries = [
            FormRow("g", "preset", preset, self._step_preset),
            self._number_row("x", "width", SIZES),
            self._number_row("y", "height", SIZES),
            FormRow("d", "direction", direction, partial(self._step_setting, "direction", ("n", "x"))),
            FormRow("b", "borders", borders, partial(self._step_setting, "borders", (True, False))),
            self._number_row("p", "players", PLAYER_COUNTS),
            FormRow("t", "pace", pace, self._step_pace),
            self._limit_row(),
        ]
        other_seats = self._settings.seats[1:]  # the first is the caller's own
        return entries + [self._seat_row(number) for number in other_seats]

    def draw(self, page: Page) -> None:
        bottom = self.draw_entries(page, 1, min(page.span, FORM_WIDTH))
        draw_forecast(page, self.wording, bottom, self._first_position(), self._pace, self._clock)

    def actions(self) -> list[Action]:
        return [Action(ENTER, "start", self._start), Action("i", "invite", self._invite)]

    def _first_position(self) -> Position:
        if self._start_rows:
            return position_from(self._start_rows, self._settings)
        return Position.empty(self._settings)

    def _number_row(self, key: str, setting: str, choices: range) -> FormRow:
        value = str(getattr(self._settings, setting))
        step = partial(self._step_setting, setting, choices)
        edit = partial(self._type_setting, setting, choices)
        return FormRow(key, setting, value, step, edit)

    def _limit_row(self) -> FormRow:
        if self._clock:
            clock = self.say("live.clock", minutes=self._clock.minutes, seconds=self._clock.increment)
            return FormRow("l", "clock", clock, self._step_clock)
        limit = self.say("common.days", n=self._limit_days)
        return FormRow("l", "limit", limit, self._step_limit, self._type_limit)

    def _pace_name(self) -> str:
        return "live" if self._clock else self._pace

    def _seat_row(self, number: int) -> FormRow:
        occupant = describe.names_at_table(self.wording, self._seats)[number - 1]
        return FormRow(str(number), "seat", occupant, partial(self._step_seat, number))

    def _preset_name(self) -> str:
        for name, preset in PRESETS.items():
            if preset == Preset(self._settings, self._pace, bool(self._start_rows), self._clock):
                return name
        return _NO_PRESET

    def _use_settings(self, settings: Settings) -> None:
        """A seat that leaves the form is forgotten with whoever sat in it, so that nothing unseen counts."""
        if settings != self._settings:  # a start is fair only under the settings that it was made for
            self._start_rows = None
        self._settings = settings
        del self._seats[settings.players :]
        while len(self._seats) < settings.players:
            self._seats.append(_OPEN_SEAT)

    async def _step_preset(self, step: int) -> None:
        preset = PRESETS[stepped(list(PRESETS), self._preset_name(), step)]
        self._use_settings(preset.settings)
        self._pace = preset.pace
        self._clock = preset.clock
        self._start_rows = fast_start.deal(Random()) if preset.is_part_filled else None

    async def _step_setting(self, setting: str, choices: Sequence[object], step: int) -> None:
        value = stepped(choices, getattr(self._settings, setting), step)
        self._use_settings(replace(self._settings, **{setting: value}))

    async def _step_pace(self, step: int) -> None:
        name = stepped(_PACE_NAMES, self._pace_name(), step)
        self._pace = "daily" if name == "daily" else "turns"
        self._clock = USUAL_CLOCK if name == "live" else None

    async def _step_clock(self, step: int) -> None:
        self._clock = stepped(CLOCKS, self._clock, step)

    async def _step_limit(self, step: int) -> None:
        self._limit_days = stepped(LIMIT_DAYS, self._limit_days, step)

    async def _step_seat(self, number: int, step: int) -> None:
        self._seats[number - 1] = stepped(_SEAT_CHOICES, self._seats[number - 1], step)

    async def _type_setting(self, setting: str, choices: range) -> None:
        value = await self._ask_number(choices)
        if value is not None:
            self._use_settings(replace(self._settings, **{setting: value}))

    async def _type_limit(self) -> None:
        days = await self._ask_number(LIMIT_DAYS)
        if days is not None:
            self._limit_days = days

    async def _ask_number(self, choices: range) -> int | None:
        low, high = min(choices), max(choices)
        text = await ask(self, "number", 2, self.say("refused.out_of_range", low=low, high=high))
        if not text:
            return None
        if not text.isdecimal() or int(text) not in choices:
            raise Refused("out_of_range", low=low, high=high)
        return int(text)

    async def _invite(self) -> None:
        place = self._place_for_guest()
        guest = await ask_guest(self)
        if not guest:
            return
        if any(seat.person and seat.person.id == guest.id for seat in self._seats):
            raise Refused("already_seated")
        self._seats[place] = Seat(guest, invited=True)

    def _place_for_guest(self) -> int:
        """The index of the first open seat, or else of the first computer's."""
        if _OPEN_SEAT in self._seats:
            return self._seats.index(_OPEN_SEAT)
        for index, seat in enumerate(self._seats):
            if seat.computer:
                return index
        raise Refused("game_full")

    async def _start(self) -> None:
        proposal = Proposal(
            self._settings, self._pace, self._limit_days, tuple(self._seats), self._start_rows, self._clock
        )
        host = self.call.user.person
        game = await self.service.write(self.store.seating.start, host.id, proposal, self.service.now())
        self.created = game.id
        self.done = True
