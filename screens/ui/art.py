"""Pictures, in the form that suits the terminal: the sysop's own, or one of ours from `data/art`."""

import tomllib
from functools import cache
from typing import Any

from screens.terminal.ansifile import parse_art
from screens.terminal.canvas import Row
from screens.text.words import DATA
from screens.ui.page import Page

_ART = DATA / "art"


def draw_art(page: Page, name: str, height: int, own: list[Row] | None = None) -> int:
    """Draws the largest form that fits, centred in `height` rows. Returns the row after it."""
    if own and page.kind.name in ("ansi", "utf8") and len(own[0][0]) <= page.width:
        rows = own[:height]
        x = (page.width - max(len(rows[0][0]), min(80, page.width))) // 2
    else:
        forms = (_load(file) for file in _files(page, name))
        rows = next(
            (rows for rows in forms if rows and len(rows) <= height and len(rows[0][0]) <= page.width), []
        )
        x = page.centred(len(rows[0][0])) if rows else 0
    top = (height - len(rows)) // 2
    page.blit(x, top, rows)
    return top + len(rows)


def _files(page: Page, name: str) -> list[str]:
    forms = {"plain": ["plain"], "amiga": ["amiga", "plain"], "petscii": ["narrow"], "atascii": ["narrow"]}
    return [
        f"{stem}-{form}.ans"
        for stem in (name, "logo")
        for form in forms.get(page.kind.name, ["wide", "narrow"])
    ]


@cache
def _load(file: str) -> list[Row]:
    path = _ART / file
    return parse_art(path.read_bytes(), "latin-1" if "amiga" in file else "cp437") if path.exists() else []


@cache
def pieces() -> dict[str, Any]:
    """The shapes of buckets and pawns."""
    return tomllib.loads((_ART / "pieces.toml").read_text(encoding="utf-8"))
