"""Pictures, in the form that suits the terminal: the sysop's own, or one of ours from `data/art`."""

import tomllib
from functools import cache
from typing import Any

from screens.terminal.ansifile import parse_art
from screens.terminal.canvas import Row
from screens.terminal.charsets import LATIN_1
from screens.terminal.kinds import Kind
from screens.terminal.picture import Picture, spelled_row
from screens.terminal.sauce import ART_WIDTH
from screens.text.words import DATA
from screens.ui.page import Page

ROWS_UNDER_ART = 3  # on a screen that is all picture: for its message, and for the prompt that follows a call
_ART = DATA / "art"
# By form. All others are in CP437.
_ENCODINGS = {"amiga": "latin-1", "amiga-narrow": "latin-1", "c64": "utf-8", "atari": "utf-8"}


def draw_art(page: Page, name: str, height: int, own: Picture | None = None, y: int = 0) -> int:
    """Draws the largest form that fits, centred in `height` rows from `y`. Returns the row after it."""
    if own and suits(own, page.kind, page.width):
        rows = own_art_rows(own, page.kind, max(0, len(own) - height), height)
        x = own_art_left(own, page.width)
    else:
        rows = _largest_that_fits(page, name, height)
        x = page.centred(art_width(rows))
    top = y + (height - len(rows)) // 2
    page.blit(x, top, rows)
    return top + len(rows)


def suits(own: Picture, kind: Kind, width: int) -> bool:
    """Art in an Amiga's font has no blocks, so that machine can show it too."""
    has_its_characters = kind.shows_sysop_art or (bool(own.amiga_font) and kind.charset is LATIN_1)
    return has_its_characters and own.width <= width


def own_art_rows(own: Picture, kind: Kind, top: int, height: int) -> list[Row]:
    return [spelled_row(cells, kind.charset, kind.is_browser) for cells in own.cells[top : top + height]]


def own_art_left(own: Picture, width: int) -> int:
    """It keeps its place on the screen that it was drawn for."""
    return max(0, (width - max(own.width, ART_WIDTH)) // 2)


def art_that_fits(page: Page, name: str, width: int, height: int) -> list[Row]:
    """The terminal's best form of a picture that fits; no rows if none does."""
    for form in page.kind.art_forms:
        rows = _load(name, form)
        if rows and len(rows) <= height and art_width(rows) <= width:
            return rows
    return []


def _largest_that_fits(page: Page, name: str, height: int) -> list[Row]:
    """The logo stands in for a picture that has no form small enough."""
    return art_that_fits(page, name, page.width, height) or art_that_fits(page, "logo", page.width, height)


def art_width(rows: list[Row]) -> int:
    if not rows:
        return 0
    text, _ = rows[0]
    return len(text)


@cache
def _load(name: str, form: str) -> list[Row]:
    path = _ART / f"{name}-{form}.ans"
    if not path.exists():
        return []
    return parse_art(path.read_bytes(), _ENCODINGS.get(form, "cp437"))


@cache
def pieces(name: str) -> dict[str, Any]:
    """One of the TOML files in `data/art`, such as `buckets`."""
    return tomllib.loads((_ART / f"{name}.toml").read_text(encoding="utf-8"))
