"""How one bucket looks, built from the glyphs in `data/art/buckets.toml`.

A bucket with room has walls, a floor and liquid at a level. A compact one is a seat's letter and a gauge.
"""

from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from engine.flut.rules import FULL, seat_letter
from screens.terminal.canvas import BRIGHT, WHITE, Row, Style, joined, run, style
from screens.ui import palette
from screens.ui.art import pieces


class Mark(IntEnum):  # hashes as quickly as a number, for the cache of sprites
    NONE = auto()
    POURED = auto()
    CHANGED = auto()


_MARK_GLYPHS = {Mark.NONE: "", Mark.POURED: "*", Mark.CHANGED: "+"}


class CellSize(NamedTuple):
    width: int
    height: int

    @property
    def is_compact(self) -> bool:
        return self.width < SMALLEST_WITH_WALLS.width or self.height < SMALLEST_WITH_WALLS.height


SMALLEST_WITH_WALLS = CellSize(4, 2)


class _Glyphs(NamedTuple):
    """One terminal's. The art file explains each."""

    walls: str
    floor: str
    gauge: str
    liquid: str
    empty: str
    colourless: bool = False


def seat_style(seat: int) -> Style:
    return style(palette.SEAT_COLOURS[seat] | BRIGHT)


def seat_chip(seat: int) -> Style:
    """For a letter on the seat's colour."""
    return style(WHITE, palette.SEAT_COLOURS[seat])


def legend(shape_set: str, size: CellSize) -> list[str]:
    """How one, two and three thirds look in a compact bucket."""
    looks = []
    for thirds in range(1, FULL + 1):
        text, _ = _compact_bucket(shape_set, size.width, 1, thirds, "", has_cursor=False)
        looks.append(text.strip())
    return looks


@lru_cache(maxsize=2048)
def bucket_sprite(
    shape_set: str, size: CellSize, seat: int, thirds: int, mark: Mark, cursor_label: str
) -> tuple[Row, ...]:
    """Its rows from the top. `cursor_label` is the bucket's name if the cursor is on it, or else empty."""
    mark_glyph = _MARK_GLYPHS[mark]
    if size.is_compact:
        return (_compact_bucket(shape_set, size.width, seat, thirds, mark_glyph, bool(cursor_label)),)

    glyphs = _glyphs(shape_set)
    inside = CellSize(size.width - 2, size.height - 1)
    wall_style = seat_style(seat) if thirds == FULL else palette.FAINT
    left_wall, right_wall = (run(glyph, wall_style) for glyph in glyphs.walls)
    rows = [joined([left_wall, liquid, right_wall]) for liquid in _liquid(glyphs, inside, seat, thirds)]
    rows.append(_floor(glyphs, inside.width, wall_style, mark_glyph, cursor_label))
    return tuple(rows)


@cache
def _glyphs(shape_set: str) -> _Glyphs:
    shape_sets = pieces("buckets")["bucket"]
    return _Glyphs(**(shape_sets["ansi"] | shape_sets.get(shape_set, {})))


def _liquid(glyphs: _Glyphs, inside: CellSize, seat: int, thirds: int) -> list[Row]:
    """The rows between the walls, from the top. The lowest carries the seat's letter."""
    level = 2 * inside.height * thirds // FULL  # in half rows
    rows = []
    for rows_below in reversed(range(inside.height)):
        wet_halves = level - 2 * rows_below
        letter = seat_letter(seat) if seat and rows_below == 0 else ""
        if wet_halves <= 0 and not letter:
            rows.append(run(" " * inside.width, palette.TEXT))
            continue
        glyph = _liquid_glyph(glyphs, wet_halves, thirds)
        # One style for liquid and letter: each change of colour costs bytes on a slow line.
        row_style = seat_chip(seat) if glyph == " " else seat_style(seat)
        rows.append(run(f"{letter:{glyph}^{inside.width}}", row_style))
    return rows


def _liquid_glyph(glyphs: _Glyphs, wet_halves: int, thirds: int) -> str:
    if wet_halves < 2:
        return glyphs.gauge[wet_halves]
    part_filled, full = tuple(glyphs.liquid)
    return full if thirds == FULL else part_filled


def _floor(glyphs: _Glyphs, width: int, wall_style: Style, mark: str, cursor_label: str) -> Row:
    left, middle, right = tuple(glyphs.floor)
    if cursor_label:
        parts = [run(f"{cursor_label[-width:]:^{width}}", palette.CURSOR)]
    elif mark:
        before = (width - 1) // 2
        after = width - 1 - before
        parts = [run(middle * before, wall_style), run(mark, palette.NOTICE), run(middle * after, wall_style)]
    else:
        parts = [run(middle * width, wall_style)]
    return joined([run(left, wall_style), *parts, run(right, wall_style)])


def _compact_bucket(shape_set: str, width: int, seat: int, thirds: int, mark: str, has_cursor: bool) -> Row:
    glyphs = _glyphs(shape_set)
    has_gap = width > 2  # a column that parts it from the next bucket, and holds the mark
    if has_gap:
        text, text_style = _letter_and_gauge(glyphs, width - 1, seat, thirds)
    else:  # blocks would run into their neighbours, so dots count the thirds
        dots = _glyphs("plain")._replace(colourless=glyphs.colourless)
        text, text_style = _letter_and_gauge(dots, width, seat, thirds)

    if has_cursor:
        text_style = palette.CURSOR
        if thirds == FULL:  # the cursor hides the colour that shows this
            text = seat_letter(seat).ljust(len(text), "#")

    if has_gap:
        return joined([run(text, text_style), run(mark or " ", palette.NOTICE)])
    if not mark:
        return run(text, text_style)
    if seat:
        return run(text.lower(), text_style)
    return run(mark + text[1:], palette.CURSOR if has_cursor else palette.NOTICE)


def _letter_and_gauge(glyphs: _Glyphs, width: int, seat: int, thirds: int) -> tuple[str, Style]:
    if not seat:
        return glyphs.empty.ljust(width), palette.FAINT
    letter = seat_letter(seat)
    if glyphs.colourless and width == FULL:  # room for the letter once for each third
        return (letter * thirds).ljust(width), palette.TEXT
    if glyphs.colourless:
        return letter + glyphs.gauge[thirds - 1], palette.TEXT
    if thirds == FULL:
        return letter.ljust(width), seat_chip(seat)
    return letter.ljust(width, glyphs.gauge[thirds - 1]), seat_style(seat)
