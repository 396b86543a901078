"""Draws a game that has not begun: its seats and its rules."""

from engine.flut.game import Game, Seat
from engine.flut.rules import Bucket, seat_letter
from screens.flut.drawing.new_game import FORM_WIDTH, draw_sample, expected_length
from screens.flut.drawing.shapes import CellSize, Look
from screens.flut.drawing.sprites import pail_sprite, seat_chip
from screens.terminal.canvas import Row
from screens.text import describe
from screens.text.wording import Wording
from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.page import Page

_PAIL = CellSize(6, 2)
_ROWS_FOR_THE_RULES = 11  # with the headings, in the longest language
_ROWS_ABOVE_THE_LINK = 2  # a blank one and its heading


def draw_waiting_room(page: Page, wording: Wording, game: Game, link: str = "") -> None:
    width = FORM_WIDTH if page.wide else page.span
    link_rows = _ROWS_ABOVE_THE_LINK + len(wrapped(link, page.span)) if link else 0
    bottom = page.height - link_rows
    has_pails = not page.scrolling and len(game.seats) * _PAIL.height + _ROWS_FOR_THE_RULES <= bottom
    y = page.heading(page.left, 1, wording.say("waiting.seats"), width)
    for number, name in enumerate(describe.names_at_table(wording, game.seats), 1):
        seat = game.seat(number)
        x = page.left
        if has_pails:
            page.blit(x, y, _pail(page, number, seat))
            x += _PAIL.width
        _draw_seat(page, x, y, number, name, seat)
        y += 1
        if has_pails:
            page.put(x + len(" A  "), y, wording.say(f"waiting.{_state(seat)}"), palette.LABEL)
            y += 1
        elif seat.invited:
            page.put(x + len(f" A  {name} "), y - 1, wording.say("waiting.invited"), palette.LABEL)
    y = page.heading(page.left, y + 1, wording.say("waiting.rules"), width)
    y = page.paragraph(page.left, y, describe.rules(wording, game), width, palette.STRONG)
    facts = _facts_about_time(wording, game)
    if game.start:
        facts.insert(0, wording.say("new.part_filled"))
    if link and not page.scrolling:
        facts = _those_that_fit(page, facts, width, bottom - y)
    for fact in facts:
        y = page.paragraph(page.left, y, fact, width)
    if page.wide:
        draw_sample(page, wording, game.first_position, bottom)
    if link:
        y = page.heading(page.left, len(page.rows) + 1, wording.say("guest.link"), page.span)
        page.paragraph(page.left, y, link, page.span, palette.NOTICE)


def _those_that_fit(page: Page, facts: list[str], width: int, rows: int) -> list[str]:
    """The first ones are left out first: the limits matter most."""
    while facts and sum(len(wrapped(page.spell(fact), width)) for fact in facts) > rows:
        facts = facts[1:]
    return facts


def _pail(page: Page, number: int, seat: Seat) -> tuple[Row, ...]:
    """It fills as the seat does."""
    buckets = {"ready": Bucket(number, 2), "invited": Bucket(number, 1), "free": Bucket(0, 0)}
    return pail_sprite(Look(page.kind.shapes, _PAIL, letters=False), buckets[_state(seat)])


def _state(seat: Seat) -> str:
    if seat.taken:
        return "ready"
    return "invited" if seat.invited else "free"


def _draw_seat(page: Page, x: int, y: int, number: int, name: str, seat: Seat) -> None:
    end = page.put(x, y, f" {seat_letter(number)} ", seat_chip(number))
    page.put(end + 1, y, name, palette.STRONG if seat.taken else palette.TEXT)


def _facts_about_time(wording: Wording, game: Game) -> list[str]:
    facts = [expected_length(wording, game.first_position, game.pace, game.clock)]
    if game.clock:
        facts.append(wording.say("live.limit", minutes=game.clock.minutes, seconds=game.clock.increment))
    else:
        facts.append(wording.say("waiting.limit", n=game.limit_days))
    if game.waiting:
        facts.append(wording.say("waiting.expires", when=wording.when(game.created + game.time_limit)))
    return facts
