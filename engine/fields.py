"""How both games name a place on the board: column letter and row number, `a1` at the top left."""

import re
from typing import NamedTuple

_NAME = re.compile(r"([a-zA-Z])([1-9][0-9]?)")


class Field(NamedTuple):
    """A column and a row, each counted from 0. Whether a board has this field is for the game to say."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_letter(self.x)}{self.y + 1}"

    @classmethod
    def parse(cls, name: str) -> "Field":
        match = _NAME.fullmatch(name.strip())
        if not match:
            raise ValueError(f"{name!r} is not a field such as c4")
        letter, number = match.groups()
        return cls(x=ord(letter.lower()) - ord("a"), y=int(number) - 1)


def column_letter(x: int) -> str:
    return chr(ord("a") + x)
