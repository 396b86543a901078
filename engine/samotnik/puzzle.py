"""Boards, jumps and what counts as a win. Knows nothing of files or of how to find a solution."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from engine.errors import Refused
from engine.fields import Field

SIDE = 7
Pawns = frozenset[Field]  # a position: the fields that hold a pawn
_STEPS = ((0, -2), (-2, 0), (2, 0), (0, 2))
# Any character but a separator starts a name, so that a stray one is refused and not skipped.
_FIELD_NAME = re.compile(r"[^\s,-][0-9]*")


class Jump(NamedTuple):
    source: Field
    landing: Field

    @property
    def over(self) -> Field:
        return Field((self.source.x + self.landing.x) // 2, (self.source.y + self.landing.y) // 2)

    def __str__(self) -> str:
        return f"{self.source}-{self.landing}"


def parse_path(text: str) -> list[Field]:
    """The fields in `d2-d4-f4`, `d2d4` or `d2`."""
    return [Field.parse(name) for name in _FIELD_NAME.findall(text)]


def parse_jumps(text: str) -> list[Jump]:
    """The jumps in `d2-d4-f4 b3-d3`: one chain a word."""
    jumps = []
    for chain in text.split():
        for source, landing in pairwise(parse_path(chain)):
            jumps.append(Jump(source, landing))
    return jumps


def chains(jumps: Sequence[Jump]) -> list[str]:
    """Consecutive jumps by one pawn are one move, written `d2-d4-f4`."""
    moves: list[str] = []
    last_landing = None
    for jump in jumps:
        if jump.source == last_landing:
            moves[-1] += f"-{jump.landing}"
        else:
            moves.append(str(jump))
        last_landing = jump.landing
    return moves


def count_moves(jumps: Sequence[Jump]) -> int:
    return len(chains(jumps))


class Puzzle(Struct, frozen=True):
    """A board and its task. It holds no game in progress: the pawns are passed in, and new ones returned."""

    fields: frozenset[Field]
    start: Pawns
    target: Pawns  # empty: one pawn left anywhere

    def jumps(self, pawns: Pawns) -> list[Jump]:
        return [Jump(pawn, landing) for pawn in sorted(pawns) for landing in self.landings(pawns, pawn)]

    def landings(self, pawns: Pawns, pawn: Field) -> list[Field]:
        landings = []
        for dx, dy in _STEPS:
            landing = Field(pawn.x + dx, pawn.y + dy)
            is_free = landing in self.fields and landing not in pawns
            if is_free and Jump(pawn, landing).over in pawns:
                landings.append(landing)
        return landings

    def jump(self, pawns: Pawns, jump: Jump) -> Pawns:
        source, landing = jump
        for field in jump:
            if field not in self.fields:
                raise Refused("no_field", field=field)
        if source not in pawns:
            raise Refused("no_pawn", field=source)
        if (landing.x - source.x, landing.y - source.y) not in _STEPS:
            raise Refused("not_a_jump")
        if landing in pawns:
            raise Refused("landing_taken", field=landing)
        if jump.over not in pawns:
            raise Refused("nothing_to_jump", field=jump.over)
        return (pawns - {source, jump.over}) | {landing}

    def play(self, jumps: Iterable[Jump]) -> Pawns:
        pawns = self.start
        for jump in jumps:
            pawns = self.jump(pawns, jump)
        return pawns

    def after(self, jumps: Iterable[Jump]) -> "Puzzle":
        """The puzzle that is left once these jumps are made."""
        return Puzzle(self.fields, self.play(jumps), self.target)

    def is_solved(self, pawns: Pawns) -> bool:
        if self.target:
            return pawns == self.target
        return len(pawns) == 1

    def fingerprint(self) -> str:
        """Names the puzzle itself, whatever its file is called. Stored results hang on it."""
        number = 0
        for y in range(SIDE):
            for x in range(SIDE):
                number = number * 5 + self._digit(Field(x, y))
        return f"{number:029x}"  # 49 digits in base 5 fit 29 in base 16

    def _digit(self, field: Field) -> int:
        """0 off the board; else 1 to 4, for a pawn at neither end, the start, the target or both."""
        if field not in self.fields:
            return 0
        digit = 1
        if field in self.start:
            digit += 1
        if field in self.target:
            digit += 2
        return digit
