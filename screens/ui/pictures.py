"""Small pictures and big letters that are part of a page, from the TOML files in `data/art`.

Both are drawn there as pixels, two to a cell. A terminal without half blocks gets a picture's line drawing.
A colour is a letter: r, g, y, b, m, c and w are dark, their capitals bright, K is dark grey and `.` black.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest

from screens.terminal.canvas import BLACK, BRIGHT, DARK_GREY, GREY, Row, hue_of, joined, run, style
from screens.terminal.charsets import ASCII
from screens.terminal.kinds import KINDS, Kind
from screens.ui.art import pieces

_COLOURS = ".rgybmcwKRGYBMCW"  # in the order of their numbers
_NOTHING = "."


def picture(kind: Kind, name: str, width: int, height: int) -> list[Row]:
    """The largest form that fits, if any does. `endings.win` is `[[win]]` in `endings.toml`."""
    for rows in _forms(kind.pictures, name):
        if len(rows) <= height and width_of(rows) <= width:
            return rows
    return []


def undistorted(kind: Kind, name: str, width: int, height: int) -> list[Row]:
    """Like `picture`, for a face. Half of a square cell is a flat pixel, so there each gets a whole one."""
    if not kind.has_square_cells:
        return picture(kind, name, width, height)
    file, _, entry = name.partition(".")
    for form in pieces(file)[entry]:
        lines = form.get("pixels", "").split()
        if lines and len(lines) <= height and len(lines[0]) <= width:
            return _in_half_blocks(kind, [line for line in lines for _half in range(2)])
    return []


def enlarged(kind: Kind, name: str) -> list[Row]:
    """A picture's first form, with a whole row for each line of its pixels. Paper gets its line drawing."""
    if kind.scrolling:
        return _forms(kind.pictures, name)[0]
    file, _, entry = name.partition(".")
    lines = pieces(file)[entry][0]["pixels"].split()
    cells_to_a_pixel = 1 if kind.has_square_cells else 2
    if not has_half_blocks(kind):
        return _in_whole_blocks(lines, cells_to_a_pixel)
    widened = ["".join(pixel * cells_to_a_pixel for pixel in line) for line in lines]
    return _in_half_blocks(kind, [line for line in widened for _half in range(2)])


def lettering(kind: Kind, word: str, inks: str, width: int, height: int) -> list[Row]:
    """`word` in the largest letters that fit, if any do. `inks` shade it from top to bottom."""
    if kind.scrolling:  # a screen reader could not read them
        return []
    for rows in _letterings(kind.pictures, ASCII.spell(word).upper(), inks):
        if len(rows) <= height and width_of(rows) <= width:
            return rows
    return []


def dimmed(rows: Sequence[Row]) -> list[Row]:
    """Its outline in dark grey."""
    return [run(text, style(DARK_GREY)) for text, _ in rows]


def width_of(rows: Sequence[Row]) -> int:
    return max((len(text) for text, _ in rows), default=0)


def colour_of(letter: str) -> int:
    return _COLOURS.index(letter)


def has_half_blocks(kind: Kind) -> bool:
    return kind.charset.has("▄")


@cache
def _forms(kind_name: str, name: str) -> list[list[Row]]:
    kind = KINDS[kind_name]
    file, _, entry = name.partition(".")
    forms = pieces(file)[entry]
    if has_half_blocks(kind):
        return [_in_half_blocks(kind, form["pixels"].split()) for form in forms if "pixels" in form]
    return [_line_drawing(kind, form["lines"], form["inks"]) for form in forms if "lines" in form]


def _line_drawing(kind: Kind, lines: str, inks: str) -> list[Row]:
    """`inks` has a colour for each line."""
    rows = []
    for line, ink in zip(lines.splitlines(), inks, strict=True):
        rows.append(run(kind.charset.spell_cells(line), style(colour_of(ink))))
    return rows


@lru_cache(maxsize=64)
def _letterings(kind_name: str, word: str, inks: str) -> list[list[Row]]:
    kind = KINDS[kind_name]
    large, small = (_shaded(_set_in(font, word), inks) for font in ("large", "small"))
    if has_half_blocks(kind):
        forms = [_in_half_blocks(kind, large), _in_half_blocks(kind, small)]
    else:
        forms = [_in_whole_blocks(small, cells_to_a_pixel=2), _in_whole_blocks(small, cells_to_a_pixel=1)]
    return [rows for rows in forms if rows]


def _set_in(font: str, word: str) -> list[str]:
    """Lines of pixels; none if the font lacks one of the letters."""
    glyphs = _glyphs(font)
    if not set(word) <= glyphs.keys():
        return []
    return [_NOTHING.join(parts) for parts in zip(*(glyphs[letter] for letter in word), strict=True)]


@cache
def _glyphs(font: str) -> dict[str, tuple[str, ...]]:
    glyphs: dict[str, tuple[str, ...]] = {}
    for letters, strip in pieces("letters")[font].items():
        lines = [line.split() for line in strip.splitlines()]
        glyphs.update(zip(letters, zip(*lines, strict=True), strict=True))
    return glyphs


def _shaded(lines: list[str], inks: str) -> list[str]:
    """Lines go in pairs, since on some terminals a cell has only one colour."""
    pairs = (len(lines) + 1) // 2
    return [line.replace("#", inks[y // 2 * len(inks) // pairs]) for y, line in enumerate(lines)]


def _in_whole_blocks(lines: list[str], cells_to_a_pixel: int) -> list[Row]:
    rows = []
    for line in lines:
        colours = [colour_of(pixel) for pixel in line]
        rows.append(joined(run(" " * cells_to_a_pixel, style(GREY, hue_of(colour))) for colour in colours))
    return rows


def _in_half_blocks(kind: Kind, lines: list[str]) -> list[Row]:
    rows = []
    for upper, lower in zip_longest(lines[::2], lines[1::2], fillvalue=""):
        pairs = zip_longest(upper, lower, fillvalue=_NOTHING)
        rows.append(joined(_cell(kind, colour_of(top), colour_of(foot)) for top, foot in pairs))
    return rows


def _cell(kind: Kind, top: int, foot: int) -> Row:
    if top == foot == BLACK:
        return run(" ", style(GREY))
    if foot == BLACK:
        return run("▀", style(top))
    if top == BLACK:
        return run("▄", style(foot))
    has_ink_on_paper = kind.takes_escapes
    if top == foot or not has_ink_on_paper:
        return run("█", style(top))
    if not foot & BRIGHT:  # paper is never bright
        return run("▀", style(top, foot))
    if not top & BRIGHT:
        return run("▄", style(foot, top))
    return run("█", style(top))
