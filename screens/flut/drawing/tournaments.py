"""Draws the list of tournaments, the form for a new one, and the page of one that takes entries."""

from typing import NamedTuple

from engine.club import pairing
from engine.club.tournament import Summary, Tournament
from engine.club.tournament_entry import SMALLEST_FIELD
from engine.club.tournament_rounds import POUR_DAYS, ROUND_DAYS
from screens.text import describe
from screens.text.tournaments import title_of
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.caller_table import head_block
from screens.ui.frame import Message
from screens.ui.listing import Column
from screens.ui.page import Page
from screens.ui.pictures import picture, width_of

TROPHY = "trophies.gold"
FORM_WIDTH = 44

_LARGE_TROPHY_WIDTH = 24
_GUTTER = 4
_ENTRANTS_WIDTH = 30
_FEWEST_ENTRANT_ROWS = 3
_ROOMY = 50  # a wider row has room for more columns


class Room(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def draw_head(page: Page, lines: list[Message]) -> int:
    """The trophy with a few lines beside it. Returns the row after the gap below them."""
    head = head_block(page, TROPHY, lines)
    top = 1 if page.wide else 0
    page.blit(0, top, head.rows)
    return top + len(head.rows) + 1


def progress(wording: Wording, size: int, round_number: int) -> str:
    if pairing.is_round_robin(size):
        return wording.say("cup.round_robin")
    return wording.say("cup.round", n=round_number, of=pairing.rounds_for(size))


# The list


def draw_list_head(page: Page, wording: Wording) -> int:
    return draw_head(
        page, [Message(wording.say("cup.motto"), palette.NOTICE), Message(wording.say("cup.pitch"))]
    )


def draw_empty_list(page: Page, wording: Wording) -> None:
    if not page.wide:
        _draw_how_it_goes(page, wording, page.left, draw_list_head(page, wording), page.span)
        return
    y = page.centre(2, wording.say("cup.motto"), palette.NOTICE)
    y = page.centre(y, wording.say("cup.pitch"))
    draw_below_form(page, wording, y + 2)


def summary_columns(wording: Wording, summary: Summary, width: int) -> list[Column]:
    title = Column(title_of(wording, summary), 0, palette.STRONG)
    if width > _ROOMY:
        size = Column(wording.say("cup.players", n=summary.size), 11, palette.LABEL)
        return [title, size, _state_in_full(wording, summary)]
    if summary.podium:
        return [title, Column(describe.seat_name(wording, summary.podium[0], 10), 10, palette.NOTICE)]
    return [title, Column(wording.say("cup.players", n=summary.size), 10, palette.LABEL)]


def _state_in_full(wording: Wording, summary: Summary) -> Column:
    width = 29
    if summary.podium:
        winner = describe.seat_name(wording, summary.podium[0])
        return Column(wording.say("cup.won_by", name=winner), width, palette.NOTICE)
    if summary.state == "open":
        return Column(wording.say("cup.starts", when=wording.when(summary.starts)), width, palette.GOOD)
    return Column(progress(wording, summary.size, summary.round), width)


# Before the start


def draw_below_form(page: Page, wording: Wording, top: int) -> None:
    """How a tournament goes, beside the trophy if there is room."""
    trophy = []
    if page.wide:
        trophy = picture(page.kind, TROPHY, _LARGE_TROPHY_WIDTH, page.height - top - 1)
    if not trophy:
        _draw_how_it_goes(page, wording, page.left, top, page.span)
        return
    text_width = page.span - _LARGE_TROPHY_WIDTH - 2 * _GUTTER
    _draw_how_it_goes(page, wording, page.left, top + 1, text_width)
    page.blit(page.left + page.span - _GUTTER - width_of(trophy), top + 1, trophy)


def draw_entry_page(page: Page, wording: Wording, tournament: Tournament) -> Room:
    """All but the list of entrants, for which it returns the room."""
    lines = [
        Message(wording.say("cup.open"), palette.NOTICE),
        Message(wording.say("cup.starts", when=wording.when(tournament.starts)), palette.STRONG),
        Message(wording.say("cup.players", n=len(tournament.entrants)), palette.LABEL),
    ]
    top = draw_head(page, lines)
    width = page.span
    if page.wide:
        width = _ENTRANTS_WIDTH
        _draw_how_it_goes(page, wording, page.left + width + _GUTTER, top, page.span - width - _GUTTER)
    else:
        bottom = page.height - _FEWEST_ENTRANT_ROWS - 1
        for key in ("cup.how_games", "cup.how_pace"):
            top = page.paragraph_within(page.left, top, _rule(wording, key), width, palette.TEXT, bottom)
        top += 1
    top = page.heading(page.left, top, wording.say("cup.entered"), width)
    if not tournament.entrants:
        page.paragraph(page.left, top, wording.say("cup.nobody_yet"), width)
    return Room(page.left, top, width, page.height - top)


def _draw_how_it_goes(page: Page, wording: Wording, x: int, top: int, width: int) -> None:
    y = page.heading(x, top, wording.say("cup.how_heading"), width)
    for key in ("cup.how_games", "cup.how_pace", "cup.how_rivals"):
        y = page.paragraph_within(x, y, _rule(wording, key), width, palette.TEXT, page.height) + 1


def _rule(wording: Wording, key: str) -> str:
    return wording.say(key, pour_days=POUR_DAYS, round_days=ROUND_DAYS, n=SMALLEST_FIELD)
