"""What buckets are drawn with: one terminal's glyphs from `data/art/buckets.toml`, and a size."""

from functools import cache
from typing import NamedTuple

import msgspec

from screens.ui.art import pieces

_PITCH_WITH_A_GAP = 6  # narrower pails stand wall to wall


class Shapes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The art file explains each."""

    pail: tuple[str, str, str]
    water: str
    gauge: str
    striped_pail: tuple[str, str, str]
    striped_gauge: str
    hatched_seats: tuple[int, ...]
    hatching: dict[str, str]
    lakes: tuple[str, ...]
    crests: str
    shore: str
    foam: str
    ghost: str
    poured: str
    changed: str
    cursor: tuple[str, str, str, str]
    lake_cursor: tuple[str, ...]
    small_cursor: str
    race: str
    graph: str
    spelled: bool = False


class CellSize(NamedTuple):
    """From one bucket to the next."""

    width: int
    height: int

    @property
    def is_compact(self) -> bool:
        """One row has no room for a pail."""
        return self.height == 1

    @property
    def body(self) -> int:
        """The columns of the bucket itself, without the gap to its right."""
        if self.is_compact or self.width >= _PITCH_WITH_A_GAP:
            return self.width - 1
        return self.width


class Look(NamedTuple):
    """All that decides how the buckets of one board are drawn."""

    shape_set: str
    size: CellSize
    letters: bool  # whether each bucket shows its seat's letter

    @property
    def shapes(self) -> Shapes:
        return shapes_named(self.shape_set)

    @property
    def has_room_for_marks(self) -> bool:
        """Not where a letter and a gauge take both of a bucket's columns."""
        return not self.letters or self.size.width > 2


@cache
def shapes_named(shape_set: str) -> Shapes:
    shape_sets = pieces("buckets")["bucket"]
    return msgspec.convert(shape_sets["ansi"] | shape_sets[shape_set], Shapes)
