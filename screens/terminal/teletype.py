"""Output for a terminal with no cursor control: print what is new, and never go back up."""

from typing import NamedTuple


class Sheet(NamedTuple):
    """A screen as lines of text."""

    title: list[str]
    body: list[str]
    keys: list[str]
    message: list[str]
    prompt: str
    notices: tuple[str, ...] = ()  # each is on one sheet only


class Teletype:
    def __init__(self) -> None:
        self._shown: Sheet | None = None
        self._line = ""  # what stands on the line that the carriage is on
        self._entered = False
        self.is_on_fresh_line = False  # the caller's own echo has ended the line

    def forget(self) -> None:
        self._shown = None

    def enter(self) -> None:
        """The caller has ended a line, so it stays on the paper and the answer comes below it."""
        self._entered = True

    def finish(self) -> bytes:
        return b"\r\n"

    def paint(self, sheet: Sheet, echoes_itself: bool = False) -> bytes:
        lines = [*self._new_lines(sheet), *sheet.notices]
        old, new = self._line, sheet.prompt
        can_be_edited = old.startswith(new) or new.startswith(old)
        if lines or self._entered or not can_be_edited:
            line_end = "" if self.is_on_fresh_line else "\r\n"
            text = line_end + "\r\n".join([*lines, new])
            self.is_on_fresh_line = False
        elif echoes_itself:
            text = ""
        elif len(new) < len(old):
            text = "\b \b" * (len(old) - len(new))
        else:
            text = new.removeprefix(old)
        self._shown = sheet
        self._line = new
        self._entered = False
        return text.encode("ascii")

    def _new_lines(self, sheet: Sheet) -> list[str]:
        """The first part that has changed is printed again, with all that follows it."""
        shown = self._shown
        if shown is None or shown.body != sheet.body:
            return ["", *sheet.title, *sheet.body, "", *sheet.keys, *sheet.message]
        if shown.keys != sheet.keys:
            return [*sheet.keys, *sheet.message]
        has_news = shown.message != sheet.message and not self._is_typing(sheet.prompt)
        if self._entered or has_news:
            return sheet.message
        return []

    def _is_typing(self, prompt: str) -> bool:
        """The first key after a message clears it, which is no reason to break the line."""
        return prompt[:-1] == self._line
