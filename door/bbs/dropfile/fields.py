"""One drop file's lines by name, read as text, numbers or choices. A complaint never quotes a line."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from door.bbs.dropfile.files import fault, read_lines
from door.bbs.dropfile.layouts import Layout
from engine.errors import BadInput
from engine.text import printable

T = TypeVar("T")

_LONGEST_NAME = 100
_PADDING = " \t\0"  # not the no-break space: to a host, Bob and Bob with a 0xFF are two people
_NUMBER = r"([-+]?[0-9]{1,20})([.,][0-9]{1,2})?"  # WWIV writes seconds with decimals


class Fields:
    """A field that the file or its format lacks reads as blank."""

    def __init__(self, path: Path, layout: Layout) -> None:
        lines = read_lines(path)
        if len(lines) < layout.shortest:
            cause = f"the file is cut off; {layout.name} has at least {layout.shortest} lines"
            raise fault(path, cause, len(lines) + 1)
        self.path = path
        self.layout = layout
        self._lines = {
            field: lines[number - 1].strip(_PADDING)
            for field, number in layout.lines.items()
            if number <= len(lines)
        }

    def wrong(self, field: str, cause: str) -> BadInput:
        return fault(self.path, f"the {field} {cause}", self.layout.lines[field])

    def as_written(self, field: str) -> str:
        """For what tells one caller from another. The engine makes it fit to show."""
        return self._lines.get(field, "")

    def name(self, field: str) -> str:
        name = self.as_written(field)
        if len(name) > _LONGEST_NAME:
            raise self.wrong(field, f"is longer than {_LONGEST_NAME} characters")
        return name

    def text(self, field: str) -> str:
        return printable(self.as_written(field))

    def number(self, field: str) -> int | None:
        """None when blank or negative, which is how hosts say "none" and "no limit"."""
        text = self.text(field)
        if not text:
            return None
        match = re.fullmatch(_NUMBER, text)
        if not match:
            raise self.wrong(field, "should be a number")
        number = int(match[1])
        return number if number >= 0 else None

    def required_number(self, field: str) -> int:
        number = self.number(field)
        if number is None:
            raise self.wrong(field, "should be a number, 0 or more")
        return number

    def choice(self, field: str, meanings: Mapping[str, T]) -> T:
        for word, meaning in meanings.items():
            if word.upper() == self.text(field).upper():
                return meaning
        raise self.wrong(field, f"should be {' or '.join(meanings)}")
