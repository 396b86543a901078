"""Three pours that teach the game, the last of which sets off a chain."""

from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Seat
from engine.flut.rules import Position, Settings
from screens.flut.board import BoardScreen
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page

_OPENING = ("d2", "d2", "d3", "d3", "e3")  # the computer's, before the caller comes in
_OWN, _REPLY = Field.parse("b2"), Field.parse("c2")
_POURS = 3


class Lesson(BoardScreen):
    name = "lesson"

    def __init__(self, call: Call) -> None:
        position = Position.empty(Settings(5, 4, "n", True, 2))
        for bucket in _OPENING:
            position = position.pour(2, Field.parse(bucket))
        super().__init__(call, position, (Seat(call.user.person), Seat(computer="easy")))
        self.cursor = Field(0, 0)
        self._poured = 0

    def notes(self) -> list[Message]:
        return [Message(self.say(f"help.lesson_{self._poured}"), palette.NOTICE)]

    def status(self) -> Message:
        return Message(
            self.say("flut.lesson_over" if self._poured == _POURS else "flut.lesson_pour", bucket=_OWN),
            palette.GOOD,
        )

    def shows_cursor(self) -> bool:
        return self._poured < _POURS and super().shows_cursor()

    def draw(self, page: Page) -> None:
        if page.wide or page.scrolling:
            return super().draw(page)
        page.height -= 6  # there is no panel, so the text goes below the board
        super().draw(page)
        page.height += 6
        page.paragraph(page.left, len(page.rows), self.notes()[0].text, page.span, palette.NOTICE)

    async def press(self, key: str) -> None:
        if self._poured == _POURS:
            self.done = True
        else:
            await super().press(key)

    async def pick(self, field: Field) -> None:
        if self._poured == _POURS:
            return
        self.position.pour(1, field)  # the real rules explain a forbidden pour
        if field != _OWN:
            raise Refused("lesson", bucket=_OWN)
        await self.flood(1, field)
        self._poured += 1
        if self._poured < _POURS:
            await self.flood(2, _REPLY)
        else:
            await self.call.update_user(lambda user: replace(user, lesson_taken=True))
