"""The course's lessons, from `course.toml`, and how far a caller has come."""

import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from engine.fields import Field
from engine.flut.rows import Rows, position_from
from engine.flut.rules import Position, Settings

PUPIL, RIVAL = 1, 2  # their seats


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """The data file explains each field."""

    name: str
    rows: Rows
    answer: str
    tempting: str
    is_basic: bool = False
    is_guided: bool = False

    @property
    def position(self) -> Position:
        width = len(self.rows[0].split())
        return position_from(self.rows, Settings(width, len(self.rows), "n", borders=True, players=2))

    @property
    def winning_pour(self) -> Field:
        return Field.parse(self.answer)

    @property
    def tempting_pour(self) -> Field:
        return Field.parse(self.tempting)


@cache
def lessons() -> tuple[Lesson, ...]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text)["lesson"], tuple[Lesson, ...])


def basics() -> set[str]:
    """The names of the lessons that teach the rules."""
    return {lesson.name for lesson in lessons() if lesson.is_basic}


def first_unsolved(solved: Collection[str]) -> int | None:
    """Its index in `lessons`."""
    return next((index for index, lesson in enumerate(lessons()) if lesson.name not in solved), None)
