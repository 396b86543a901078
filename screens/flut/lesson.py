"""Three pours that teach the game, the last of which sets off a chain."""

from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.rules import FULL, Position, Settings
from screens.flut.board import BoardScreen
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message

_CALLER, _COMPUTER = 1, 2  # their seats
_CALLERS_BUCKET = Field.parse("b2")
_COMPUTERS_BUCKET = Field.parse("c2")
_COMPUTERS_OPENING = ("d2", "d2", "d3", "d3", "e3")  # poured before the caller comes in


class Lesson(BoardScreen):
    name = "lesson"
    needs_notes = True

    def __init__(self, call: Call) -> None:
        super().__init__(call, _opening_position(), (Seat(call.user.person), Seat(computer="easy")))
        self.cursor = Field(0, 0)
        self._pours_made = 0

    def notes(self) -> list[Message]:
        return [Message(self.say(f"help.lesson_{self._pours_made}"), palette.NOTICE)]

    def status(self) -> Message:
        if self._is_over():
            return Message(self.say("flut.lesson_over"), palette.GOOD)
        return Message(self.say("flut.lesson_pour", bucket=_CALLERS_BUCKET), palette.GOOD)

    def shows_letters(self) -> bool:
        return True  # the notes speak of A and B

    def shows_cursor(self) -> bool:
        return not self._is_over() and super().shows_cursor()

    async def press(self, key: str) -> None:
        if self._is_over():
            self.done = True
        else:
            await super().press(key)

    async def pick(self, field: Field) -> None:
        if self._is_over():
            return
        self.position.pour(_CALLER, field)  # the real rules explain a forbidden pour
        if field != _CALLERS_BUCKET:
            raise Refused("lesson", bucket=_CALLERS_BUCKET)
        await self.flood(_CALLER, field)
        self._pours_made += 1
        if self._is_over():
            await self.call.update_user(lambda user: replace(user, lesson_taken=True))
        else:
            await self.flood(_COMPUTER, _COMPUTERS_BUCKET)

    def _is_over(self) -> bool:
        return self._pours_made == FULL


def _opening_position() -> Position:
    position = Position.empty(Settings(5, 4, "n", borders=True, players=2))
    for bucket in _COMPUTERS_OPENING:
        position = position.pour(_COMPUTER, Field.parse(bucket))
    return position
