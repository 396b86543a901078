"""The `.sam` format: two 7x7 squares, start then target, however an editor has saved them."""

import re
from typing import NamedTuple

from engine.errors import BadInput
from engine.fields import Field
from engine.samotnik.puzzle import SIDE, Pawns, Puzzle
from engine.text import decode, printable

MAX_BYTES = 16_384
_EMPTY, _PAWN = ".", "#"
_WIDE_ROW = re.compile(r"[ .#|>=\t-]*")


class SamFile(NamedTuple):
    puzzle: Puzzle
    notes: tuple[str, ...]  # the title lines above the first square


class _Line(NamedTuple):
    number: int
    marks: str | None  # None for a title line
    written: bool  # False for a line with nothing on it, not even spaces


class _Fault(Exception):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def parse_sam(data: bytes, name: str) -> SamFile:
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: larger than {MAX_BYTES} bytes, so it is not a board")
    texts = decode(data).replace("\xa0", " ").removesuffix("\n").split("\n")
    try:
        lines = _read_lines(texts)
        start, target = _find_squares(lines)
        puzzle = _puzzle(start, target)
    except _Fault as fault:
        raise BadInput(f"{name}, {fault}") from None
    notes = (printable(texts[line.number - 1]) for line in lines[: start[0].number - 1] if line.marks is None)
    return SamFile(puzzle, tuple(filter(None, notes)))


def format_sam(puzzle: Puzzle, notes: tuple[str, ...] = ()) -> str:
    def square(pawns: Pawns) -> list[str]:
        marks = {field: _PAWN if field in pawns else _EMPTY for field in puzzle.fields}
        return ["".join(marks.get(Field(x, y), " ") for x in range(SIDE)) for y in range(SIDE)]

    return "\n".join([*notes, *square(puzzle.start), *square(puzzle.target)]) + "\n"


def _read_lines(texts: list[str]) -> list[_Line]:
    rows = {number: text.rstrip() for number, text in enumerate(texts, 1) if _is_row(text.rstrip())}
    drawn = {number: row for number, row in rows.items() if row}
    if not drawn:
        raise _Fault(1, "no board found; draw two 7x7 squares of '#' (pawn), '.' (empty field) and spaces")
    widest = max(map(len, drawn.values()))
    indent = min(len(row) - len(row.lstrip(" ")) for row in drawn.values())
    margin = max(0, min(indent, widest - SIDE))
    for number, row in drawn.items():
        if len(row) - margin > SIDE and len(drawn) <= SIDE:
            raise _Fault(number, "the squares stand side by side; put the target's 7 rows below the start's")
        if stray := row.strip(" .#"):
            raise _Fault(number, f"{stray[0]!a} is not a mark; use '#' (pawn), '.' (empty field) or a space")
        if len(row) - margin > SIDE:
            raise _Fault(number, f"this row is {len(row) - margin} columns wide, and a square has {SIDE}")
    return [
        _Line(number, rows[number][margin:] if number in rows else None, bool(text))
        for number, text in enumerate(texts, 1)
    ]


def _is_row(text: str) -> bool:
    """True for a mistyped row too: taken for a title, it would silently change the board."""
    marks = text.count(_EMPTY) + text.count(_PAWN)
    others = len("".join(text.split())) - marks
    if not others:
        return True
    return marks > max(others, 1) and (len(text) <= SIDE or bool(_WIDE_ROW.fullmatch(text)))


def _find_squares(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    drawn = [index for index, line in enumerate(lines) if line.marks]
    # Editors drop empty lines from the end of a file.
    padded = lines + [_Line(len(lines) + extra, "", False) for extra in range(1, SIDE)]

    def squares_holding(index: int) -> list[int]:
        tops = range(max(0, index - SIDE + 1), index + 1)
        return [top for top in tops if all(line.marks is not None for line in padded[top : top + SIDE])]

    alignments = [
        (first, second)
        for first in squares_holding(drawn[0])
        for second in squares_holding(drawn[-1])
        if second >= first + SIDE and not any(first + SIDE <= index < second for index in drawn)
    ]
    if not alignments:
        raise _misfit(lines, drawn)

    def preference(alignment: tuple[int, int]) -> tuple[bool | int, ...]:
        start, target = (padded[top : top + SIDE] for top in alignment)
        fits = _shape(start) <= _shape(target)
        as_they_stand = len(lines) == 2 * SIDE and alignment == (0, SIDE)
        same_shape = _shape(start) == _shape(target)
        written = sum(line.written for line in start + target)
        return as_they_stand and fits, same_shape, as_they_stand, fits, written

    first, second = max(alignments, key=preference)  # of equals, the first is the topmost
    return padded[first : first + SIDE], padded[second : second + SIDE]


def _misfit(lines: list[_Line], drawn: list[int]) -> _Fault:
    if len(drawn) > 2 * SIDE:
        return _Fault(drawn[2 * SIDE] + 1, f"more than two squares of {SIDE} rows")
    for line in lines[drawn[0] : drawn[0] + SIDE] + lines[max(drawn[0], drawn[-1] - SIDE + 1) : drawn[-1]]:
        if line.marks is None:
            return _Fault(line.number, f"text inside a square; each has {SIDE} rows of '#', '.' and spaces")
    return _Fault(
        drawn[-1] + 1,
        f"expected two squares of {SIDE} rows, start above target (an unused row is an empty line)",
    )


def _marked(square: list[_Line], marks: str) -> frozenset[Field]:
    return frozenset(
        Field(x, y)
        for y, line in enumerate(square)
        for x, mark in enumerate(line.marks or "")
        if mark in marks
    )


def _shape(square: list[_Line]) -> frozenset[Field]:
    return _marked(square, _EMPTY + _PAWN)


def _puzzle(start: list[_Line], target: list[_Line]) -> Puzzle:
    puzzle = Puzzle(_shape(start), _marked(start, _PAWN), _marked(target, _PAWN))
    if not puzzle.start:
        raise _Fault(start[0].number, "the start square has no pawn ('#'); the start comes first")
    for field in sorted(puzzle.fields - _shape(target)):
        raise _Fault(target[field.y].number, f"field {field} of the start square is missing from the target")
    for field in sorted(puzzle.target - puzzle.fields):
        raise _Fault(
            target[field.y].number, f"the target has a pawn on {field}, which the start square lacks"
        )
    return puzzle
