"""The form for a new game: the original's five settings, the pace, and who takes each seat."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import LEVELS, LIMIT_DAYS, PACES, Pace, Seat
from engine.flut.pace import expected_turns
from engine.flut.rules import PLAYER_COUNTS, SIZES, Position, Settings
from engine.names import Person
from engine.store.games import Proposal
from screens.flut.buckets import LAST, CellSize, draw_buckets
from screens.flut.waiting import ask_guest
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui import palette
from screens.ui.dialogs import ask
from screens.ui.form import Entry, Form, stepped
from screens.ui.page import Page
from screens.ui.screen import Action

USUAL_LIMIT_DAYS = 7
PRESETS: dict[str, tuple[Settings, Pace]] = {
    "duel": (Settings(6, 6, "n", True, 2), "turns"),
    "quick": (Settings(5, 5, "n", True, 2), "turns"),
    "original": (Settings(5, 5, "n", True, 2), "daily"),
    "four": (Settings(8, 8, "n", True, 4), "turns"),
    "crowd": (Settings(10, 10, "n", True, 6), "daily"),
    "whirlpool": (Settings(7, 7, "x", False, 3), "turns"),
}
_SEAT_CHOICES = (Seat(), *(Seat(computer=level) for level in LEVELS))


class NewGame(Form):
    name = "new"

    def __init__(self, call: Call, guest: Person | None = None) -> None:
        super().__init__(call)
        self.created: int | None = None
        self._settings, self._pace = PRESETS["duel"]
        self._limit_days = USUAL_LIMIT_DAYS
        self._seats = [Seat(call.user.person), Seat(guest, invited=bool(guest)), *[Seat()] * 4]

    def entries(self) -> list[Entry]:
        settings, say = self._settings, self.say

        def number(key: str, name: str, choices: range) -> Entry:
            value = str(getattr(settings, name))
            return Entry(
                key, name, value, partial(self._step, name, choices), partial(self._type, name, choices)
            )

        return [
            Entry("g", "preset", say(f"new.{self._preset() or 'own'}"), self._step_preset),
            number("x", "width", SIZES),
            number("y", "height", SIZES),
            Entry(
                "d",
                "direction",
                say(f"new.direction_{settings.direction}"),
                partial(self._step, "direction", "nx"),
            ),
            Entry(
                "b",
                "borders",
                say("new.borders" if settings.borders else "new.wrap"),
                partial(self._step, "borders", (True, False)),
            ),
            number("p", "players", PLAYER_COUNTS),
            Entry("t", "pace", say(f"flut.{self._pace}"), self._step_pace),
            Entry("l", "limit", say("common.days", n=self._limit_days), self._step_limit, self._type_limit),
            *(
                Entry(
                    str(seat),
                    "seat",
                    describe.seat_name(self.wording, self._seats[seat - 1]),
                    partial(self._step_seat, seat),
                )
                for seat in settings.seats[1:]
            ),
        ]

    def draw(self, page: Page) -> None:
        y = self.draw_entries(page, 1, 42 if page.wide else min(page.span, 42))
        length = self.say(f"new.length_{self._pace}", n=expected_turns(self._settings))
        page.paragraph(page.left, y + 1, length, 42 if page.wide else page.span, palette.NOTICE)
        if page.wide:
            self._draw_sample(page, page.left + 48)

    def actions(self) -> list[Action]:
        return [Action(ENTER, "start", self._start), Action("i", "invite", self._invite)]

    def _draw_sample(self, page: Page, x: int) -> None:
        """A flood at the edge shows what DIRECTION and BORDERS do."""
        position, source = Position.empty(replace(self._settings, width=4, height=3)), Field(0, 1)
        for _ in range(3):
            position = position.pour(1, source)
        page.heading(x, 1, self.say("new.sample"), 27)
        draw_buckets(page, x + 1, 3, position, CellSize(5, 3), marks={source: LAST})

    def _preset(self) -> str | None:
        return next(
            (name for name, preset in PRESETS.items() if preset == (self._settings, self._pace)), None
        )

    async def _step_preset(self, step: int) -> None:
        self._settings, self._pace = PRESETS[stepped(list(PRESETS), self._preset() or "", step)]

    async def _step(self, name: str, choices: Sequence[object], step: int) -> None:
        self._settings = replace(
            self._settings, **{name: stepped(choices, getattr(self._settings, name), step)}
        )

    async def _step_pace(self, step: int) -> None:
        self._pace = stepped(PACES, self._pace, step)

    async def _step_limit(self, step: int) -> None:
        self._limit_days = stepped(LIMIT_DAYS, self._limit_days, step)

    async def _step_seat(self, seat: int, step: int) -> None:
        self._seats[seat - 1] = stepped(_SEAT_CHOICES, self._seats[seat - 1], step)

    async def _type(self, name: str, choices: range) -> None:
        if value := await self._ask_number(choices):
            self._settings = replace(self._settings, **{name: value})

    async def _type_limit(self) -> None:
        self._limit_days = await self._ask_number(LIMIT_DAYS) or self._limit_days

    async def _ask_number(self, choices: range) -> int | None:
        text = await ask(
            self, "number", 2, self.say("refused.out_of_range", low=choices[0], high=choices[-1])
        )
        if text and not (text.isdecimal() and int(text) in choices):
            raise Refused("out_of_range", low=choices[0], high=choices[-1])
        return int(text) if text else None

    async def _invite(self) -> None:
        free = [index for index in range(self._settings.players) if not self._seats[index].person]
        if not free:
            raise Refused("game_full")
        if guest := await ask_guest(self):
            if any(seat.person and seat.person.id == guest.id for seat in self._seats):
                raise Refused("already_seated")
            self._seats[min(free, key=lambda index: self._seats[index].taken)] = Seat(guest, invited=True)

    async def _start(self) -> None:
        proposal = Proposal(
            self._settings, self._pace, self._limit_days, tuple(self._seats[: self._settings.players])
        )
        self.created = (
            await self.service.write(
                self.store.games.create, self.call.user.person, proposal, self.service.now()
            )
        ).id
        self.done = True
