"""Draws the sysop's menu: its lines, and under them a chart of each day's calls."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from screens.terminal.canvas import Style
from screens.text.words import shortened_by_words
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page, Zone

_KEY_WIDTH = 4  # a key and the gap after it
_COLUMN_GAP = 2
_TALLEST_CHART, _LOWEST_CHART = 6, 2  # rows
_ROWS_ROUND_CHART = 3  # a gap, the heading, and today's figures


class MenuLine(NamedTuple):
    key: str
    label: str
    note: Message


class CallChart(NamedTuple):
    heading: str
    today: str
    calls: Sequence[int]  # of each day, today last


def draw_sysop_menu(page: Page, lines: Sequence[MenuLine], chart: CallChart) -> None:
    if page.wide and not page.scrolling:
        half = ceil(len(lines) / 2)
        width = (page.span - _COLUMN_GAP) // 2
        pitch = 2 if page.height >= 2 * half + _ROWS_ROUND_CHART + _LOWEST_CHART else 1
        y = _draw_lines(page, page.left, width, pitch, lines[:half])
        _draw_lines(page, page.left + width + _COLUMN_GAP, width, pitch, lines[half:])
    else:
        y = _draw_lines(page, page.left, page.span, 1, lines)
    rows = min(_TALLEST_CHART, page.height - y - _ROWS_ROUND_CHART)
    if page.scrolling:  # a screen reader could make nothing of a chart
        page.paragraph(page.left, y + 1, chart.today, page.span)
    elif rows >= _LOWEST_CHART:
        y = page.heading(page.left, y + 1, chart.heading, page.span)
        _draw_columns(page, y, rows, chart.calls)
        page.right(page.left + page.span, y + rows, chart.today, palette.NOTICE)


def _draw_lines(page: Page, x: int, width: int, pitch: int, lines: Sequence[MenuLine]) -> int:
    """Returns the row after the last one written."""
    note_x = x + _KEY_WIDTH + max(len(line.label) for line in lines) + 2
    room = x + width - note_x
    rows = range(1, 1 + pitch * len(lines), pitch)
    for y, line in zip(rows, lines, strict=True):
        if pitch > 1 or page.scrolling:
            page.hotkey(x, y, line.key, line.label)
        else:  # a stack of filled keys would run together
            page.put(x, y, line.key.upper() + (" " if page.kind.has_colour else ")"), palette.NOTICE)
            page.put(x + _KEY_WIDTH - 1, y, line.label, palette.STRONG)
        page.put(note_x, y, shortened_by_words(page.spell(line.note.text), room), line.note.style)
        page.zones.append(Zone(x, y, width, 1, line.key))
    return rows[-1] + 1


def _draw_columns(page: Page, top: int, rows: int, calls: Sequence[int]) -> None:
    """As many of the latest days as fit, with the highest count as the scale."""
    pitch = 2 if page.wide else 1
    scale_width = len(str(max(calls))) + 1
    shown = calls[-((page.span - scale_width) // pitch) :]
    highest = max(*shown, 1)
    page.put(page.left, top, str(highest), palette.LABEL)
    left = page.left + page.span - 1 - pitch * (len(shown) - 1)
    for day, count in enumerate(shown):
        style = palette.NOTICE if day == len(shown) - 1 else palette.LABEL
        halves = ceil(2 * rows * count / highest)
        _draw_column(page, left + day * pitch, top + rows - 1, halves, style)


def _draw_column(page: Page, x: int, bottom: int, halves: int, style: Style) -> None:
    if not halves:
        page.put(x, bottom, ".", palette.FAINT)
    whole_rows, half_row = divmod(halves, 2)
    for y in range(bottom, bottom - whole_rows, -1):
        page.put(x, y, "█", style)
    if half_row:
        page.put(x, bottom - whole_rows, "▄" if page.kind.charset.has("▄") else "o", style)
