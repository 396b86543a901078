"""Output for a terminal with no cursor control: print what is new, and never go back up."""

from typing import NamedTuple


class Sheet(NamedTuple):
    """A screen as lines of text."""

    title: list[str]
    body: list[str]
    keys: list[str]
    message: list[str]
    prompt: str


class Teletype:
    def __init__(self) -> None:
        self._shown: Sheet | None = None
        self._line = ""  # what stands on the line that the carriage is on
        self._entered = False

    def forget(self) -> None:
        self._shown = None

    def enter(self) -> None:
        """The caller has ended a line, so it stays on the paper and the answer comes below it."""
        self._entered = True

    def finish(self) -> bytes:
        return b"\r\n"

    def paint(self, sheet: Sheet) -> bytes:
        shown, entered = self._shown, self._entered
        lines: list[str] = []
        if shown is None or shown.body != sheet.body:
            lines = ["", *sheet.title, *sheet.body, "", *sheet.keys, *sheet.message]
        elif shown.keys != sheet.keys:
            lines = [*sheet.keys, *sheet.message]
        elif entered or (shown.message != sheet.message and not self._is_typing(sheet.prompt)):
            lines = sheet.message
        kept = min(len(self._line), len(sheet.prompt))
        if lines or entered or self._line[:kept] != sheet.prompt[:kept]:
            text = "\r\n".join(["", *lines, sheet.prompt])
        else:
            text = "\b \b" * (len(self._line) - kept) + sheet.prompt[kept:]
        self._shown, self._line, self._entered = sheet, sheet.prompt, False
        return text.encode("ascii")

    def _is_typing(self, prompt: str) -> bool:
        """The first key after a message clears it, which is no reason to break the line."""
        return prompt[:-1] == self._line
