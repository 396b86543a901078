"""How one bucket looks: a pail with water at a level, a piece of a lake, or a gauge of one row."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from engine.flut.rules import FULL, Bucket, seat_letter
from screens.flut.drawing.shapes import Look, shapes_named
from screens.terminal.canvas import BRIGHT, WHITE, Row, Style, joined, run, style
from screens.ui import palette

_RIPPLE_SHIFT = 5  # columns by which a lake's pattern moves from one row to the next


class Coast(NamedTuple):
    """The sides on which a full bucket is the end of its lake."""

    above: bool
    right: bool
    below: bool
    bears_letter: bool  # if the board has letters: only where a lake begins


def seat_style(seat: int) -> Style:
    return style(palette.SEAT_COLOURS[seat] | BRIGHT)


def seat_chip(seat: int) -> Style:
    """For a letter on the seat's colour."""
    return style(WHITE, palette.SEAT_COLOURS[seat])


def lake_style(seat: int) -> Style:
    colour = palette.SEAT_COLOURS[seat]
    return style(colour | BRIGHT, colour)


def legend(look: Look) -> list[str]:
    """How one, two and three thirds are spelled."""
    return [gauge_text(look, Bucket(1, thirds)).strip() for thirds in range(1, FULL + 1)]


def label_row(look: Look, bucket: Bucket) -> int:
    """Where a letter or a mark goes: on a pail's floor, clear of its water, or in the middle of a lake."""
    if bucket.thirds == FULL:
        return (look.size.height - 1) // 2
    return look.size.height - 1


@lru_cache(maxsize=1024)
def pail_sprite(look: Look, bucket: Bucket) -> tuple[Row, ...]:
    """The rows of a bucket that is not full, from the top."""
    ink = seat_style(bucket.seat) if bucket.seat else palette.FAINT
    lines = [gauge_text(look, bucket)] if look.size.is_compact else _pail_lines(look, bucket)
    if bucket.seat in look.shapes.hatched_seats:
        hatched = str.maketrans(look.shapes.hatching)
        lines = [line.translate(hatched) for line in lines]
    return tuple(run(line.ljust(look.size.width), ink) for line in lines)


def lake_sprite(look: Look, seat: int, coast: Coast, left: int, top: int) -> tuple[Row, ...]:
    """The rows of a full bucket. `left` and `top` are its place on the board, so that ripples run on."""
    size, shapes = look.size, look.shapes
    if size.is_compact and look.letters:  # still water, in which a letter is easy to find
        is_lettered = coast.bears_letter or shapes.spelled
        text = gauge_text(look, Bucket(seat, FULL)) if is_lettered else ""
        return (run(text.ljust(size.width), seat_chip(seat)),)
    has_edges = not size.is_compact
    width = size.width - 1 if has_edges and coast.right else size.width
    lines = [_ripples(shapes.lakes[seat - 1], left, top + y, width) for y in range(size.height)]
    styles = [lake_style(seat)] * size.height
    if has_edges and coast.above and shapes.crests and size.height > 2:
        lines[0] = shapes.crests[seat - 1] * width
    if has_edges and coast.below and shapes.shore:
        lines[-1] = shapes.shore * width
        styles[-1] = style(palette.SEAT_COLOURS[seat])
    rows = [run(line, ink) for line, ink in zip(lines, styles, strict=True)]
    if look.letters and coast.bears_letter:
        y = label_row(look, Bucket(seat, FULL))
        rows[y] = _lettered_water(look, lines[y], seat)
    gap = run(" " * (size.width - width), palette.TEXT)
    return tuple(joined([row, gap]) for row in rows)


def gauge_text(look: Look, bucket: Bucket) -> str:
    """A bucket in one row."""
    shapes, width = look.shapes, look.size.body
    gauge = shapes.striped_gauge if bucket.seat in palette.STRIPED_SEATS else shapes.gauge
    if not bucket.seat:
        return gauge[0]
    if not look.has_room_for_marks:  # nor for a gap, so blocks would run into their neighbours
        gauge = shapes_named("plain").gauge
    if not look.letters and bucket.thirds < FULL:
        return gauge[bucket.thirds] * width
    letter = seat_letter(bucket.seat)
    if shapes.spelled and width >= FULL:
        return letter * bucket.thirds
    if bucket.thirds < FULL:
        return letter.ljust(max(2, width), gauge[bucket.thirds])
    return letter + shapes.foam if shapes.spelled else letter


def _pail_lines(look: Look, bucket: Bucket) -> list[str]:
    shapes = look.shapes
    rim, wall, floor = shapes.striped_pail if bucket.seat in palette.STRIPED_SEATS else shapes.pail
    inside = look.size.body - 2
    depth = look.size.height - 1
    steps_to_a_row = len(shapes.water)
    level = _level(bucket.thirds, depth * steps_to_a_row)
    lines = []
    for rows_below in reversed(range(depth)):
        is_top = rows_below == depth - 1
        left, glyph, right = tuple(rim if is_top and depth > 1 else wall)
        steps = min(level - rows_below * steps_to_a_row, steps_to_a_row)
        if steps > 0:
            glyph = shapes.water[steps - 1]
        lines.append(left + glyph * inside + right)
    left, glyph, right = tuple(floor)
    lines.append(left + glyph * inside + right)
    if look.letters and bucket.seat:
        lines[-1] = _with_letter(look, lines[-1], bucket.seat)
    return lines


def _level(thirds: int, steps: int) -> int:
    """One third is rounded down and two are rounded up, so that a bucket about to flood stands out."""
    if thirds == 1:
        return max(1, steps // FULL)
    if thirds == 2:
        return min(steps, ceil((2 * steps + 1) / FULL))
    return 0


def _ripples(pattern: str, x: int, y: int, width: int) -> str:
    start = (x + y * _RIPPLE_SHIFT) % len(pattern)
    repeats = width // len(pattern) + 2
    return (pattern * repeats)[start : start + width]


def _lettered_water(look: Look, line: str, seat: int) -> Row:
    middle = (look.size.body - 1) // 2
    before = run(line[:middle], lake_style(seat))
    after = run(line[middle + 1 :], lake_style(seat))
    return joined([before, run(seat_letter(seat), seat_chip(seat)), after])


def _with_letter(look: Look, line: str, seat: int) -> str:
    middle = (look.size.body - 1) // 2
    return line[:middle] + seat_letter(seat) + line[middle + 1 :]
