"""Boards, jumps and what counts as a win. Knows nothing of files or of how to find a solution."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from engine.errors import Refused
from engine.fields import Field

SIDE = 7
Pawns = frozenset[Field]
_STEPS = ((0, -2), (-2, 0), (2, 0), (0, 2))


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
    return [Field.parse(name) for name in re.findall(r"[^\s,-][0-9]*", text)]


def parse_jumps(text: str) -> list[Jump]:
    """The jumps in `d2-d4-f4 b3-d3`: one chain a word."""
    return [Jump(*pair) for chain in text.split() for pair in pairwise(parse_path(chain))]


def chains(jumps: Sequence[Jump]) -> list[str]:
    """Consecutive jumps by one pawn are one move, written `d2-d4-f4`."""
    moves: list[str] = []
    for index, jump in enumerate(jumps):
        if index and jumps[index - 1].landing == jump.source:
            moves[-1] += f"-{jump.landing}"
        else:
            moves.append(str(jump))
    return moves


def count_moves(jumps: Sequence[Jump]) -> int:
    return len(chains(jumps))


class Puzzle(Struct, frozen=True):
    fields: frozenset[Field]
    start: Pawns
    target: Pawns  # empty: one pawn left anywhere

    def jumps(self, pawns: Pawns) -> list[Jump]:
        return [Jump(pawn, landing) for pawn in sorted(pawns) for landing in self.landings(pawns, pawn)]

    def landings(self, pawns: Pawns, pawn: Field) -> list[Field]:
        jumps = (Jump(pawn, Field(pawn.x + dx, pawn.y + dy)) for dx, dy in _STEPS)
        return [
            jump.landing
            for jump in jumps
            if jump.over in pawns and jump.landing in self.fields and jump.landing not in pawns
        ]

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
        return pawns - {source, jump.over} | {landing}

    def play(self, jumps: Iterable[Jump]) -> Pawns:
        pawns = self.start
        for jump in jumps:
            pawns = self.jump(pawns, jump)
        return pawns

    def after(self, jumps: Iterable[Jump]) -> "Puzzle":
        return Puzzle(self.fields, self.play(jumps), self.target)

    def is_solved(self, pawns: Pawns) -> bool:
        return pawns == self.target if self.target else len(pawns) == 1

    def fingerprint(self) -> str:
        """Names the puzzle itself, whatever its file is called. Stored results hang on it."""
        cells = [Field(x, y) for y in range(SIDE) for x in range(SIDE)]
        digits = (str((at in self.fields) + (at in self.start) + 2 * (at in self.target)) for at in cells)
        return f"{int(''.join(digits), 5):029x}"
