"""What is laid over a bucket: a mark for what has happened, the preview of a pour, and the cursor.

Each has a shape of its own, so none depends on colour. Stamps here count from the bucket's upper left corner.
"""

from enum import IntEnum, auto
from functools import lru_cache

from engine.flut.rules import FULL, Bucket, seat_letter
from screens.flut.drawing.shapes import Look
from screens.flut.drawing.sprites import gauge_text, label_row, lake_style, seat_chip, seat_style
from screens.terminal.canvas import Stamp, Style, run
from screens.ui import palette

_ROOMY_BODY = 5  # columns from which the cursor's corners leave the water in sight
_SPLASHED = "+"
PLAYED_SIGN, BETTER_SIGN = "?", "!"


class Mark(IntEnum):  # hashes as quickly as a number, for the caches below
    POURED = auto()
    CHANGED = auto()
    FOAMING = auto()  # filled by the wave on show


@lru_cache(maxsize=512)
def mark_stamps(look: Look, bucket: Bucket, mark: Mark) -> list[Stamp]:
    shapes = look.shapes
    is_full = bucket.thirds == FULL
    if mark == Mark.FOAMING:
        return _cover(look, shapes.foam, seat_chip(bucket.seat), look.size.width)
    if mark == Mark.CHANGED:  # in the bucket's own colour, since there may be many
        ink = lake_style(bucket.seat) if is_full else seat_style(bucket.seat)
        return _beside_letter(look, bucket, shapes.changed, ink)

    ink = seat_chip(bucket.seat) if is_full else palette.STRONG
    before, star, after = tuple(shapes.poured)
    if not look.has_room_for_marks:
        return [(0, 0, run(seat_letter(bucket.seat).lower(), ink))]
    if shapes.spelled:
        return [(_after_gauge(look, bucket), 0, run(star, ink))]
    if look.size.is_compact:
        return [(-1, 0, run(before, palette.STRONG)), (look.size.body, 0, run(after, palette.STRONG))]
    middle = seat_letter(bucket.seat) if look.letters else star
    return [(_middle(look) - 1, label_row(look, bucket), run(before + middle + after, ink))]


@lru_cache(maxsize=512)
def preview_stamps(look: Look, bucket: Bucket, seat: int, fills: bool) -> list[Stamp]:
    """A bucket that `seat` would fill shows the ghost of a lake. One that it would splash stands in it."""
    size, shapes, ink = look.size, look.shapes, seat_style(seat)
    if fills and not shapes.spelled:
        return _cover(look, shapes.ghost, ink, size.body)
    if size.is_compact:
        return [(_after_gauge(look, bucket), 0, run(_SPLASHED, ink))]
    return [(0, size.height - 1, run(_SPLASHED.center(size.body, shapes.ghost), ink))]


@lru_cache(maxsize=512)
def cursor_stamps(look: Look, bucket: Bucket, gain: int) -> list[Stamp]:
    """Four white corners, and what a pour would gain. A step can afford to change only two rows."""
    size, ink = look.size, palette.STRONG
    if size.is_compact:
        return _small_cursor(look, bucket)
    corners: tuple[str, ...] = look.shapes.cursor
    is_brimming = bucket.thirds == FULL or (bucket.thirds == FULL - 1 and size.height == 2)
    if is_brimming and look.shapes.lake_cursor:
        corners = look.shapes.lake_cursor
    upper_left, upper_right, lower_left, lower_right = corners
    if size.body < _ROOMY_BODY or size.height == 2:
        upper_left, upper_right = upper_left[0], upper_right[-1]
        lower_left, lower_right = lower_left[0], lower_right[-1]
    bottom = size.height - 1
    stamps = [
        (0, 0, run(upper_left, ink)),
        (size.body - len(upper_right), 0, run(upper_right, ink)),
        (0, bottom, run(lower_left, ink)),
        (size.body - len(lower_right), bottom, run(lower_right, ink)),
    ]
    badge = f"+{gain}"
    room = size.body - 2
    if gain and len(badge) <= room:
        stamps.append((1, bottom, run(badge.center(room), ink)))
    return stamps


def verdict_stamps(look: Look, bucket: Bucket, is_better: bool, has_colour: bool) -> list[Stamp]:
    """The coach's tag: a question mark on the pour that was played, an exclamation mark on a better one."""
    sign, ink = PLAYED_SIGN, palette.CURSOR
    if is_better:
        sign, ink = BETTER_SIGN, palette.INVITING
    if look.shapes.spelled and look.has_room_for_marks:
        return [(_after_gauge(look, bucket), 0, run(sign, ink))]
    if look.size.is_compact:  # it may cover a seat's letter, but not the gauge
        return [(0, 0, run(sign, ink))]
    if not has_colour:  # inverse video would pass for water
        ink = palette.STRONG
    return [(_middle(look) - 1, look.size.height - 1, run(f"({sign})", ink))]


def _small_cursor(look: Look, bucket: Bucket) -> list[Stamp]:
    if look.has_room_for_marks:
        left, right = tuple(look.shapes.small_cursor)
        return [(-1, 0, run(left, palette.STRONG)), (look.size.body, 0, run(right, palette.STRONG))]
    text = gauge_text(look, bucket)
    if bucket.thirds == FULL:  # a lake is in inverse video already
        return [(0, 0, run(text.ljust(look.size.width, "#"), palette.STRONG))]
    return [(0, 0, run(text.ljust(look.size.width), palette.CURSOR))]


def _beside_letter(look: Look, bucket: Bucket, glyph: str, ink: Style) -> list[Stamp]:
    if not look.has_room_for_marks:
        return []
    if look.size.is_compact:
        return [(_after_gauge(look, bucket), 0, run(glyph, ink))]
    x = _middle(look) + 1 if look.letters else _middle(look)
    return [(x, label_row(look, bucket), run(glyph, ink))]


def _after_gauge(look: Look, bucket: Bucket) -> int:
    """Spelled gauges differ in length, and a sign after a gap would seem to belong to the next bucket."""
    if look.shapes.spelled and look.has_room_for_marks:
        return len(gauge_text(look, bucket).rstrip())
    return look.size.body


def _cover(look: Look, glyph: str, ink: Style, width: int) -> list[Stamp]:
    return [(0, y, run(glyph * width, ink)) for y in range(look.size.height)]


def _middle(look: Look) -> int:
    return (look.size.body - 1) // 2
