"""Naming a field on either game's board: by typing it, by the cursor, or by a click.

Callers also type and paste words here, meant for a wall or for another window. A word gives itself away by
a character that does nothing, or by two letters in a row, which no move has. From there on its letters are
no hotkeys, and its spaces and line ends make no move at the cursor.
"""

import time

from engine.fields import Field
from screens.session.bursts import drop_burst
from screens.session.call import Call
from screens.terminal.keys import ARROWS, BACKSPACE, CLEAR_LINE, ENTER
from screens.ui.frame import Prompt
from screens.ui.screen import HELP_KEY, Screen

_TYPING_PAUSE = 1.0  # seconds; a key that comes later is a fresh start
_NEVER_STRAY = ("q", HELP_KEY, "y")  # the ways out, and a yes typed ahead for a question that did not come


class PointingScreen(Screen):
    prompt_label = "field"
    typed_characters = "abcdefg0123456789-,"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.cursor = Field(0, 0)
        self.typed = ""
        self._tapped: Field | None = None  # once, so that it awaits a second tap
        self._in_stray_text = False
        self._last_key = ""
        self._last_key_at = 0.0

    async def submit(self, text: str) -> None:
        raise NotImplementedError

    async def pick(self, field: Field) -> None:
        raise NotImplementedError

    def move_cursor(self, dx: int, dy: int) -> None:
        raise NotImplementedError

    def prompt(self) -> Prompt | None:
        if self.typed or self.call.display.scrolling:
            return Prompt(self.say(f"prompt.{self.prompt_label}"), self.typed)
        return None

    def shows_cursor(self) -> bool:
        return not self.call.display.scrolling

    async def take_key(self, key: str) -> None:
        is_stray = self._continues_word(key)
        self._note_key(key)
        if is_stray:
            await self._take_stray(key)
        else:
            await super().take_key(key)

    def press_quickly(self, key: str) -> bool:
        if not self.shows_cursor() or self._continues_word(key) or not self._point(key):
            return False
        self._note_key(key)
        return True

    async def press(self, key: str) -> None:
        if self._point(key):
            return
        if key == ENTER and self.typed:
            text, self.typed = self.typed, ""
            await self.submit(text.strip())
        elif key in (ENTER, " "):
            if not self.call.display.scrolling:  # no cursor is shown there
                await self.pick(self.cursor)
        elif len(key) == 1 and key not in _NEVER_STRAY:
            await self._take_stray(key)

    def paste(self, text: str) -> None:
        """What could be one move goes into the prompt, and waits for Enter."""
        move = text.strip().lower()
        if all(character in self.typed_characters or character == " " for character in move):
            self._type(move)
        else:
            super().paste(text)

    async def click(self, field: Field) -> None:
        self.typed = ""
        self.cursor = field
        await self.pick(field)

    async def click_or_aim(self, field: Field) -> None:
        """A finger hides what it hits, and can slip. So its first tap only aims, and a second acts."""
        is_aimed_at = field == self._tapped == self.cursor
        if self.call.display.kind.is_touched and self.shows_cursor() and not is_aimed_at:
            self.typed = ""
            self.cursor = self._tapped = field
            self.tell("flut.tap_again", bucket=field)
        else:
            self._tapped = None
            await self.click(field)

    def _point(self, key: str) -> bool:
        """Takes a key that moves the cursor or changes what is typed."""
        if key in ARROWS:
            self.typed = ""
            self.move_cursor(*ARROWS[key])
        elif key == BACKSPACE:
            self.typed = self.typed[:-1]
        elif key == CLEAR_LINE:
            self.typed = ""
        elif self._goes_in_prompt(key):
            self._type(key)
        else:
            return False
        return True

    def _goes_in_prompt(self, key: str) -> bool:
        if key == " ":
            return bool(self.typed)
        return len(key) == 1 and key in self.typed_characters

    def _type(self, text: str) -> None:
        self.typed = (self.typed + text)[: self.service.limits.line_length]

    def _continues_word(self, key: str) -> bool:
        if key in _NEVER_STRAY or self._has_paused():
            return False
        if _is_letter(key) and _is_letter(self._last_key) and self.typed.endswith(self._last_key):
            return True
        if not self._in_stray_text:
            return False
        if key in (ENTER, " "):
            return not self.typed
        return _is_letter(key) and not self._goes_in_prompt(key)

    def _has_paused(self) -> bool:
        return time.monotonic() - self._last_key_at > _TYPING_PAUSE

    def _note_key(self, key: str) -> None:
        if len(key) > 1 or key in _NEVER_STRAY or self._has_paused():
            self._in_stray_text = False
        self._last_key = key
        self._last_key_at = time.monotonic()

    async def _take_stray(self, key: str) -> None:
        self._in_stray_text = key != ENTER
        if await drop_burst(self.call):
            self._in_stray_text = False  # it was a paste, and is over
        elif self._point(key):  # shown, so that Enter can say what is wrong with it
            return
        self.typed = ""
        self.tell("warning.stray_keys")


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
