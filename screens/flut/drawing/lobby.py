"""Draws the lobby and the list of everyone's games."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.flut.game import Game, Seat
from screens.flut.drawing.example import draw_flood_example
from screens.flut.drawing.ladder import RIVALS_IN_A_ROW_HEIGHT, draw_rivals_in_a_row
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column
from screens.ui.page import Page

NOTE_WIDTH = 20  # that a signpost has for its note, even beside the longest label
_KEY_PITCH = 19  # columns from one of the lobby's keys to the next
_EXAMPLE_ROWS = 13
_ROOMY = 50  # a wider row has room for more columns
_BESIDE_A_GLANCE = 40  # a wider one has room for a time or a number
_NAME_WIDTHS = (20, 14, 10)  # in a row, the first that fits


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
    if page.wide:
        _draw_signpost_column(page, page.left, top, signposts[0::2])
        _draw_signpost_column(page, page.left + 2 * _KEY_PITCH, top, signposts[1::2])
    else:
        _draw_signpost_column(page, page.left, top, signposts)
    return len(page.rows) + 1


def _draw_signpost_column(page: Page, x: int, top: int, signposts: Sequence[Signpost]) -> None:
    """The notes stand one below the other. One that is too long for that starts further left."""
    label_ends = [page.hotkey(x, y, one.key, one.label) for y, one in enumerate(signposts, top)]
    for y, signpost in enumerate(signposts, top):
        note = signpost.note
        note_x = min(max(label_ends) + 2, page.left + page.span - len(note.text))
        page.put(note_x, y, note.text, note.style)


def draw_empty_lobby(page: Page, wording: Wording, top: int) -> None:
    y = page.heading(page.left, top, wording.say("lobby.yours"), page.span)
    y = page.paragraph(page.left, y, wording.say("lobby.empty"), page.span)
    if page.wide and y + _EXAMPLE_ROWS <= page.height:
        draw_flood_example(wording, page, y + 1, bucket_height=3)
    elif not page.scrolling and y + RIVALS_IN_A_ROW_HEIGHT < page.height:
        rivals = page.scratch()
        draw_rivals_in_a_row(wording, rivals)
        page.blit(0, y + 1, rivals.rows)


def lobby_columns(wording: Wording, row: LobbyRow, width: int) -> list[Column]:
    game = row.game
    before = [
        Column(row.state.text, 14 if width > _BESIDE_A_GLANCE else 12, row.state.style),
        Column(describe.size(game.settings), 5, palette.LABEL),
    ]
    after = [Column("!" if row.has_unread_posts else "", 1, palette.NOTICE)]
    if width > _ROOMY:
        pace = "live" if game.clock else game.pace
        before.append(Column(wording.say(f"flut.{pace}"), 8, palette.LABEL))
        after.insert(0, Column(_score(row), 7, palette.STRONG))
    names = _names_within(wording, _rivals(row), _room_beside(before + after, width))
    return [*before, Column(names), *after]


def all_games_columns(wording: Wording, game: Game, width: int) -> list[Column]:
    after = [Column(describe.size(game.settings), 5, palette.LABEL)]
    if width > _BESIDE_A_GLANCE:
        after.append(Column(f"#{game.id}", 6, palette.LABEL))
    if width > _ROOMY:
        after.append(Column(wording.when(game.last_event), 16, palette.LABEL))
    return [Column(_names_within(wording, game.seats, _room_beside(after, width))), *after]


def _room_beside(columns: Sequence[Column], width: int) -> int:
    gap = 2 if width > _ROOMY else 1
    return width - sum(column.width + gap for column in columns) - gap


def _names_within(wording: Wording, seats: Sequence[Seat], width: int) -> str:
    """As many as fit, and a count of the others, as in `Drip, Drop +4`."""
    text = ""
    for shown in range(len(seats), 0, -1):
        others = f" +{len(seats) - shown}" if shown < len(seats) else ""
        for name_width in _NAME_WIDTHS:
            names = describe.names_at_table(wording, seats, min(name_width, width))
            text = ", ".join(names[:shown]) + others
            if len(text) <= width:
                return text
    return text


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
