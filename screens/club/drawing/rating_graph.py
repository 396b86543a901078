"""A rating from game to game, drawn as water that rises and falls."""

from collections.abc import Sequence

from screens.terminal.canvas import BLUE, BRIGHT, CYAN, Row, joined, run, style
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pictures import has_half_blocks

_SCALE_WIDTH = len("1500|")
_SURFACE = style(CYAN | BRIGHT)
_DEEP = style(CYAN | BRIGHT, BLUE)
_HALVES = 2  # of a row


def draw_rating_graph(page: Page, x: int, y: int, width: int, height: int, points: Sequence[float]) -> None:
    """As many of the latest games as fit. The scale runs from their lowest rating to their highest."""
    room = width - _SCALE_WIDTH
    latest = points[-room:]
    lowest, highest = min(latest), max(latest)
    columns = _by_column(latest, room)
    levels = [_level(value, lowest, highest, height) for value in columns]
    labels = {0: round(highest), height - 1: round(lowest)}
    for row in range(height):
        page.put(x, y + row, f"{labels.get(row, ''):>4}│", palette.LABEL)
        halves_below = (height - 1 - row) * _HALVES
        page.stamp(x + _SCALE_WIDTH, y + row, joined(_cell(page, level - halves_below) for level in levels))


def _by_column(points: Sequence[float], width: int) -> list[float]:
    """A few games are stretched, with a slope from each to the next."""
    columns = []
    for column in range(width - 1):
        game, part = divmod(column * (len(points) - 1), width - 1)
        before, after = points[game], points[game + 1]
        columns.append(before + (after - before) * part / (width - 1))
    return [*columns, points[-1]]


def _level(value: float, lowest: float, highest: float, height: int) -> int:
    """In half rows. Even the lowest has some water."""
    share = (value - lowest) / max(1, highest - lowest)
    return 1 + round(share * (height * _HALVES - 1))


def _cell(page: Page, depth: int) -> Row:
    """`depth` is the half rows of water above the cell's floor."""
    if depth <= 0:
        return run(" ", _SURFACE)
    if page.scrolling:
        return run("." if depth == 1 else ":", _SURFACE)
    low, high = ("▄", "▀") if has_half_blocks(page.kind) else ("_", "¯")
    if depth == 1:
        return run(low, _SURFACE)
    has_ink_on_paper = page.kind.takes_escapes
    if depth == _HALVES and has_ink_on_paper:
        return run(high, _DEEP)
    return run(" ", _DEEP)
