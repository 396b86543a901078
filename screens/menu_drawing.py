"""Draws the main menu: the logo, the games with a line about each, and the other entries."""

from collections.abc import Sequence

from msgspec import Struct

from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.art import draw_art
from screens.ui.frame import Message
from screens.ui.page import Page

_NOTE_INDENT = 4  # past the key
# A wide page has the games on the left and the other entries on the right.
_WIDE_ROWS = 11
_GAMES_LEFT, _GAMES_WIDTH = 2, 46
_OTHERS_LEFT, _OTHERS_WIDTH = 52, 22
# A narrow one has the other entries in two columns below the games.
_NARROW_ROWS = 12
_NARROW_PITCH = 19


class GameEntry(Struct, frozen=True):
    key: str
    label: str
    note: Message


class OtherEntry(Struct, frozen=True):
    key: str
    label: str


def draw_menu(page: Page, wording: Wording, games: Sequence[GameEntry], others: Sequence[OtherEntry]) -> None:
    if page.wide:
        _draw_wide(page, wording, games, others)
    else:
        _draw_narrow(page, games, others)


def _draw_wide(
    page: Page, wording: Wording, games: Sequence[GameEntry], others: Sequence[OtherEntry]
) -> None:
    logo_rows = max(0, min(page.height - _WIDE_ROWS, page.height // 2))
    top = draw_art(page, "logo", logo_rows) + 1

    x = page.left + _GAMES_LEFT
    page.heading(x, top, wording.say("menu.play"), _GAMES_WIDTH)
    for index, game in enumerate(games):
        _draw_game(page, x, top + 2 + 3 * index, _GAMES_WIDTH, game)

    x = page.left + _OTHERS_LEFT
    page.heading(x, top, wording.say("menu.more"), _OTHERS_WIDTH)
    for y, entry in enumerate(others, top + 2):
        page.hotkey(x, y, entry.key, entry.label, palette.TEXT)


def _draw_narrow(page: Page, games: Sequence[GameEntry], others: Sequence[OtherEntry]) -> None:
    y = draw_art(page, "logo", max(0, page.height - _NARROW_ROWS)) + 1
    for game in games:
        _draw_game(page, page.left, y, page.span, game)
        y += 2
    for index, entry in enumerate(others):
        row, column = divmod(index, 2)
        page.hotkey(page.left + column * _NARROW_PITCH, y + 1 + row, entry.key, entry.label, palette.TEXT)


def _draw_game(page: Page, x: int, y: int, width: int, game: GameEntry) -> None:
    page.hotkey(x, y, game.key, game.label)
    page.fit(x + _NOTE_INDENT, y + 1, game.note.text, width - _NOTE_INDENT, game.note.style)
