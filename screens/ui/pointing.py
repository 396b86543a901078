"""Naming a field on either game's board: by typing it, by the cursor, or by a click."""

from engine.fields import Field
from screens.session.call import Call
from screens.terminal.keys import ARROWS, BACKSPACE, CLEAR_LINE, ENTER
from screens.ui.frame import Prompt
from screens.ui.screen import Screen


class PointingScreen(Screen):
    prompt_label = "field"
    typed_characters = "abcdefg0123456789-,"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.cursor = Field(0, 0)
        self.typed = ""

    async def submit(self, text: str) -> None:
        raise NotImplementedError

    async def pick(self, field: Field) -> None:
        raise NotImplementedError

    def move_cursor(self, dx: int, dy: int) -> None:
        raise NotImplementedError

    def prompt(self) -> Prompt | None:
        wanted = self.typed or self.call.display.scrolling
        return Prompt(self.say(f"prompt.{self.prompt_label}"), self.typed) if wanted else None

    def shows_cursor(self) -> bool:
        return not self.call.display.scrolling

    def press_quickly(self, key: str) -> bool:
        return self.shows_cursor() and self._point(key)

    async def press(self, key: str) -> None:
        if self._point(key):
            return
        if key == ENTER and self.typed:
            text, self.typed = self.typed, ""
            await self.submit(text.strip())
        elif key in (ENTER, " ") and not self.call.display.scrolling:  # no cursor is shown there
            await self.pick(self.cursor)

    async def click(self, field: Field) -> None:
        self.typed, self.cursor = "", field
        await self.pick(field)

    def _point(self, key: str) -> bool:
        """Takes a key that moves the cursor or changes what is typed."""
        if key in ARROWS:
            self.typed = ""
            self.move_cursor(*ARROWS[key])
        elif key in (BACKSPACE, CLEAR_LINE):
            self.typed = self.typed[:-1] if key == BACKSPACE else ""
        elif (len(key) == 1 and key in self.typed_characters) or (key == " " and self.typed):
            self.typed = (self.typed + key)[: self.service.limits.line_length]
        else:
            return False
        return True
