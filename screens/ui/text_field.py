"""A line of text while it is being typed. `dialogs.py` opens one."""

from screens.terminal.events import Click, Input, Key, Paste
from screens.terminal.keys import BACKSPACE, CLEAR_LINE, ENTER, ESCAPE, INTERRUPT
from screens.ui import palette
from screens.ui.frame import Message, Prompt
from screens.ui.screen import Question, Screen


class TextField:
    def __init__(
        self,
        screen: Screen,
        label: str,
        most: int,
        hint: str,
        secret: bool = False,
        joins_lines: bool = False,
    ) -> None:
        """With `joins_lines` a paste is taken whole; without, only its first line."""
        self.is_open = True
        self._screen = screen
        self._label = label
        self._most = most
        self._hint = hint
        self._secret = secret
        self._joins_lines = joins_lines
        self.text = ""

    def question(self) -> Question:
        screen = self._screen
        shown = "*" * len(self.text) if self._secret else screen.wording.charset.spell(self.text)
        hint = Message(self._hint) if self._hint else None
        prompt = Prompt(screen.say(f"prompt.{self._label}"), shown, self._label, self._secret)
        return Question(screen.prompt_keys(), hint, prompt)

    def answer(self) -> str:
        return self.text if self._secret else self.text.strip()

    async def take(self, event: Input) -> None:
        match event:
            case Key(name):
                await self._press(name)
                if self.is_open and event.is_character:
                    self._insert(name)
            case Click():
                if key := self._screen.clicked_key(event):
                    await self._press(key)
            case Paste(text):
                self._paste(text)

    async def _press(self, key: str) -> None:
        """What a key does other than type."""
        if (not self.text and await self._screen.intercept(key)) or key == ENTER:
            self.is_open = False
        elif key in (ESCAPE, INTERRUPT):
            self.text = ""
            self.is_open = False
        elif key == BACKSPACE:
            self.text = self.text[:-1]
        elif key == CLEAR_LINE:
            self.text = ""

    def _paste(self, text: str) -> None:
        lines = [line for line in text.split("\n") if line.strip()]
        if self._joins_lines:
            self._insert(" ".join(lines))
        elif lines:
            self._insert(lines[0])
            if len(lines) > 1:
                self._screen.tell("warning.rest_dropped", palette.BAD)

    def _insert(self, text: str) -> None:
        room = self._most - len(self.text)
        self.text += text[:room]
        self._screen.call.keyboard.text_awaits_enter = True  # even if it is not shown before the next key
        if len(text) > room:
            self._screen.tell("refused.too_long", palette.BAD, limit=self._most)
