"""The `.sam` format: two 7x7 squares, start then target, however an editor has saved them.

Reading takes three steps. Each line is found to be a row of marks or other text. Then the two squares are
located, which takes some guessing, because an unused row looks like any blank line. Last, the squares are
checked against each other.
"""

import re
from typing import NamedTuple

from engine.errors import BadInput
from engine.fields import Field
from engine.samotnik.puzzle import SIDE, Pawns, Puzzle
from engine.text import decode, printable

MAX_BYTES = 16_384
_OFF_BOARD, _EMPTY, _PAWN = " ", ".", "#"
_NO_BREAK_SPACE = "\xa0"
_ROWS_SIDE_BY_SIDE = re.compile(r"[ .#|>=\t-]*")  # marks, and what people put between two squares


class SamFile(NamedTuple):
    puzzle: Puzzle
    notes: tuple[str, ...]  # the lines of text above the first square


class _Line(NamedTuple):
    number: int  # counted from 1
    text: str
    is_row: bool  # a blank line is a row too: it may be an unused one
    marks: str = ""  # of a row, without the indentation that all rows share


_Square = list[_Line]


class _Fit(NamedTuple):
    """How well a guess at where the squares are fits the file. An earlier field outweighs all later ones."""

    same_shape: bool
    as_they_stand: bool  # the file has just the 14 rows
    target_covers_start: bool
    written_rows: int  # those with something on them, if only spaces


class _LineError(Exception):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def parse_sam(data: bytes, name: str) -> SamFile:
    """`name` is what an error calls the file."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: larger than {MAX_BYTES} bytes, so it is not a board")
    try:
        lines = _read_lines(_split(decode(data)))
        start, target = _find_squares(lines)
        puzzle = _puzzle(start, target)
    except _LineError as error:
        raise BadInput(f"{name}, {error}") from None
    above = lines[: start[0].number - 1]
    notes = [printable(line.text) for line in above if not line.is_row]
    return SamFile(puzzle, tuple(note for note in notes if note))


def format_sam(puzzle: Puzzle, notes: tuple[str, ...] = ()) -> str:
    lines = [*notes, *draw_square(puzzle, puzzle.start), *draw_square(puzzle, puzzle.target)]
    return "\n".join(lines) + "\n"


def draw_square(puzzle: Puzzle, pawns: Pawns) -> list[str]:
    marks = dict.fromkeys(puzzle.fields, _EMPTY) | dict.fromkeys(pawns, _PAWN)
    return ["".join(marks.get(Field(x, y), _OFF_BOARD) for x in range(SIDE)) for y in range(SIDE)]


def _split(content: str) -> list[str]:
    texts = content.replace(_NO_BREAK_SPACE, " ").removesuffix("\n").split("\n")
    # An unused row that is padded shows in both squares. A lone line of spaces is a slip, and must not
    # draw the squares towards it.
    spaces_only = [index for index, text in enumerate(texts) if text.isspace()]
    if len(spaces_only) == 1:
        texts[spaces_only[0]] = ""
    return texts


def _read_lines(texts: list[str]) -> list[_Line]:
    trimmed = [text.rstrip() for text in texts]
    drawn = [text for text in trimmed if text and _is_row(text)]
    if not drawn:
        raise _LineError(
            1, "no board found; draw two 7x7 squares of '#' (pawn), '.' (empty field) and spaces"
        )
    margin = _margin(drawn)
    lines = []
    for number, text in enumerate(texts, 1):
        if _is_row(text.rstrip()):
            line = _Line(number, text, is_row=True, marks=text.rstrip()[margin:])
            _check_row(line, rows_drawn=len(drawn))
        else:
            line = _Line(number, text, is_row=False)
        lines.append(line)
    return lines


def _is_row(text: str) -> bool:
    """True for a mistyped row too: taken for a title, it would silently change the board."""
    marks = text.count(_EMPTY) + text.count(_PAWN)
    visible = len("".join(text.split()))
    strays = visible - marks
    if strays == 0:
        return True
    if marks <= strays:
        return False
    return len(text) <= SIDE or _ROWS_SIDE_BY_SIDE.fullmatch(text) is not None


def _margin(rows: list[str]) -> int:
    """The indentation to drop: no more than the widest row needs to fit a square."""
    indent = min(len(row) - len(row.lstrip(" ")) for row in rows)
    overhang = max(map(len, rows)) - SIDE
    return max(0, min(indent, overhang))


def _check_row(row: _Line, rows_drawn: int) -> None:
    too_wide = len(row.marks) > SIDE
    if too_wide and rows_drawn <= SIDE:
        raise _LineError(
            row.number, "the squares stand side by side; put the target's 7 rows below the start's"
        )
    for mark in row.marks:
        if mark not in (_OFF_BOARD, _EMPTY, _PAWN):
            raise _LineError(
                row.number, f"{mark!a} is not a mark; use '#' (pawn), '.' (empty field) or a space"
            )
    if too_wide:
        raise _LineError(row.number, f"this row is {len(row.marks)} columns wide, and a square has {SIDE}")


def _find_squares(lines: list[_Line]) -> tuple[_Square, _Square]:
    drawn = [line for line in lines if line.marks]
    guesses = []
    for start in _squares_holding(drawn[0], lines):
        for target in _squares_holding(drawn[-1], lines):
            overlap = target[0].number <= start[-1].number
            between = lines[start[-1].number : target[0].number - 1]
            if not overlap and not any(line.marks for line in between):
                guesses.append((start, target))
    if not guesses:
        raise _why_no_squares(lines, drawn)
    return max(guesses, key=lambda guess: _fit(guess, len(lines)))  # of equals, the first is the topmost


def _squares_holding(row: _Line, lines: list[_Line]) -> list[_Square]:
    """Each run of seven rows that includes this one, topmost first."""
    # Editors drop empty lines from the end of a file.
    dropped = [_Line(len(lines) + extra, "", is_row=True) for extra in range(1, SIDE)]
    restored = lines + dropped
    tops = range(max(0, row.number - SIDE), row.number)
    runs = [restored[top : top + SIDE] for top in tops]
    return [run for run in runs if all(line.is_row for line in run)]


def _fit(guess: tuple[_Square, _Square], lines_in_file: int) -> _Fit:
    start, target = guess
    return _Fit(
        same_shape=_shape(start) == _shape(target),
        as_they_stand=lines_in_file == 2 * SIDE and target[-1].number == 2 * SIDE,
        target_covers_start=_shape(start) <= _shape(target),
        written_rows=len([row for row in start + target if row.text]),
    )


def _why_no_squares(lines: list[_Line], drawn: list[_Line]) -> _LineError:
    if len(drawn) > 2 * SIDE:
        return _LineError(drawn[2 * SIDE].number, f"more than two squares of {SIDE} rows")
    first, last = drawn[0].number, drawn[-1].number
    for line in lines:
        in_start = first < line.number < first + SIDE
        in_target = max(first, last - SIDE) < line.number < last
        if not line.is_row and (in_start or in_target):
            return _LineError(
                line.number, f"text inside a square; each has {SIDE} rows of '#', '.' and spaces"
            )
    return _LineError(
        last, f"expected two squares of {SIDE} rows, start above target (an unused row is an empty line)"
    )


def _fields_marked(square: _Square, wanted: str) -> frozenset[Field]:
    fields = []
    for y, row in enumerate(square):
        fields += [Field(x, y) for x, mark in enumerate(row.marks) if mark in wanted]
    return frozenset(fields)


def _shape(square: _Square) -> frozenset[Field]:
    return _fields_marked(square, _EMPTY + _PAWN)


def _puzzle(start: _Square, target: _Square) -> Puzzle:
    puzzle = Puzzle(_shape(start), _fields_marked(start, _PAWN), _fields_marked(target, _PAWN))
    if not puzzle.start:
        raise _LineError(start[0].number, "the start square has no pawn ('#'); the start comes first")
    missing_fields = puzzle.fields - _shape(target)
    if missing_fields:
        field = min(missing_fields)
        raise _LineError(
            target[field.y].number, f"field {field} of the start square is missing from the target"
        )
    pawns_off_board = puzzle.target - puzzle.fields
    if pawns_off_board:
        field = min(pawns_off_board)
        raise _LineError(
            target[field.y].number, f"the target has a pawn on {field}, which the start square lacks"
        )
    return puzzle
