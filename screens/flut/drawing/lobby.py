"""Draws the lobby and the list of everyone's games."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.flut.game import Game, Seat
from screens.flut.drawing.example import draw_flood_example
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column
from screens.ui.page import Page

NOTE_WIDTH = 31  # of a signpost's label and note together
_KEY_PITCH = 19  # columns from one of the lobby's keys to the next
_EXAMPLE_ROWS = 13
_ROOMY = 50  # a wider row has room for more columns
_BESIDE_A_GLANCE = 40  # a wider one has room for a time or a number


class Signpost(NamedTuple):
    """A key to another way to play, with a word on what is happening there."""

    key: str
    label: str
    note: Message


class LobbyRow(NamedTuple):
    game: Game
    own_seat: int | None
    state: Message
    has_unread_posts: bool


def draw_lobby_keys(page: Page, keys: Sequence[tuple[str, str]]) -> int:
    """Each key comes with its label. Returns the row after the gap below them."""
    per_row = 4 if page.wide else 2
    for index, (key, label) in enumerate(keys):
        row, column = divmod(index, per_row)
        page.hotkey(page.left + column * _KEY_PITCH, 1 + row, key, label)
    return 2 + len(keys) // per_row


def draw_signposts(page: Page, top: int, signposts: Sequence[Signpost]) -> int:
    """Returns the row on which the games begin."""
    per_row = 2 if page.wide else 1
    for index, signpost in enumerate(signposts):
        row, column = divmod(index, per_row)
        x = page.hotkey(page.left + column * 2 * _KEY_PITCH, top + row, signpost.key, signpost.label)
        page.put(x + 2, top + row, signpost.note.text, signpost.note.style)
    return len(page.rows) + 1


def draw_empty_lobby(page: Page, wording: Wording, top: int) -> None:
    y = page.heading(page.left, top, wording.say("lobby.yours"), page.span)
    y = page.paragraph(page.left, y, wording.say("lobby.empty"), page.span)
    if page.wide and y + _EXAMPLE_ROWS <= page.height:
        draw_flood_example(wording, page, y + 1, bucket_height=3)


def lobby_columns(wording: Wording, row: LobbyRow, width: int) -> list[Column]:
    size = Column(describe.size(row.game.settings), 5, palette.LABEL)
    unread = Column("!" if row.has_unread_posts else "", 1, palette.NOTICE)
    if width <= _ROOMY:
        return [
            Column(row.state.text, 14 if width > _BESIDE_A_GLANCE else 12, row.state.style),
            size,
            Column(describe.seat_names(wording, _rivals(row), 13)),
            unread,
        ]
    return [
        Column(row.state.text, 14, row.state.style),
        size,
        Column(wording.say(f"flut.{row.game.pace}"), 8, palette.LABEL),
        Column(describe.seat_names(wording, _rivals(row), 20)),
        Column(_score(row), 7, palette.STRONG),
        unread,
    ]


def all_games_columns(wording: Wording, game: Game, width: int) -> list[Column]:
    size = Column(describe.size(game.settings), 5, palette.LABEL)
    if width <= _BESIDE_A_GLANCE:
        return [size, Column(describe.seat_names(wording, game.seats, 12))]
    number = Column(f"#{game.id}", 6, palette.LABEL)
    if width <= _ROOMY:
        return [size, Column(describe.seat_names(wording, game.seats, 14)), number]
    return [
        size,
        Column(describe.seat_names(wording, game.seats, 20)),
        number,
        Column(wording.when(game.last_event), 16, palette.LABEL),
    ]


def _rivals(row: LobbyRow) -> list[Seat]:
    others = [seat for number, seat in enumerate(row.game.seats, 1) if number != row.own_seat]
    return [seat for seat in others if seat.computer or seat.person]


def _score(row: LobbyRow) -> str:
    """The caller's own against the best of the others."""
    game = row.game
    if not row.own_seat or not game.moves:
        return ""
    if game.result:
        scores = list(game.result.scores)
    else:
        scores = [game.position.score(seat) for seat in game.settings.seats]
    if not scores:  # called off
        return ""
    own = scores.pop(row.own_seat - 1)
    return f"{own}:{max(scores)}"
