"""The cell buffer. A row is its text and one style byte for each cell, so rows compare and cache cheaply."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, GREY = range(8)
BRIGHT = 8
DARK_GREY, WHITE = BLACK | BRIGHT, GREY | BRIGHT

Style = int
Row = tuple[str, bytes]
Stamp = tuple[int, int, Row]  # column, row, and what goes there


def style(ink: int, paper: int = BLACK) -> Style:
    """Any of 16 inks on any of 8 papers. Without colour, any paper but black is inverse video."""
    return ink | paper << 4


def ink_of(cell_style: Style) -> int:
    return cell_style & 15


def hue_of(cell_style: Style) -> int:
    """The ink without its brightness."""
    return cell_style & 7


def paper_of(cell_style: Style) -> int:
    return cell_style >> 4


def run(text: str, cell_style: Style) -> Row:
    """Text in one style."""
    return text, bytes([cell_style]) * len(text)


def joined(runs: Iterable[Row]) -> Row:
    runs = list(runs)
    texts = [text for text, _ in runs]
    styles = [run_styles for _, run_styles in runs]
    return "".join(texts), b"".join(styles)


@lru_cache(maxsize=64)
def blank_row(width: int) -> Row:
    return run(" " * width, GREY)


@lru_cache(maxsize=1024)
def shared_row(row: Row) -> Row:
    """An equal row that may be in use already. Callers see much the same, so this saves each some 10 KB."""
    return row


class Frame(NamedTuple):
    """A whole screen, ready to paint."""

    rows: list[Row]
    cursor: tuple[int, int]
    typing: bool  # whether the cursor marks a prompt


class Canvas:
    """Grows downwards as it is drawn on. Text past the right edge is cut off, and `clipped` says so."""

    def __init__(self, width: int, rows: Iterable[Row] = ()) -> None:
        self.width = width
        self.rows = list(rows)
        self.clipped = False

    def stamp(self, x: int, y: int, row: Row) -> int:
        """Returns the column after the last one written."""
        text, styles = row
        end = x + len(text)
        if x < 0 or end > self.width:
            self.clipped = True
            x = min(max(x, 0), self.width)
            text, styles = text[: self.width - x], styles[: self.width - x]
            end = x + len(text)
        rows = self.rows
        if y >= len(rows):
            rows += [blank_row(self.width)] * (y + 1 - len(rows))
        old_text, old_styles = rows[y]
        rows[y] = f"{old_text[:x]}{text}{old_text[end:]}", old_styles[:x] + styles + old_styles[end:]
        return end

    def blit(self, x: int, y: int, rows: Iterable[Row]) -> None:
        for line, row in enumerate(rows, y):
            self.stamp(x, line, row)
