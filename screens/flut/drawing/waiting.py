"""Draws a game that has not begun: its seats and its rules."""

from engine.flut.game import Game, Seat
from engine.flut.pace import expected_turns
from engine.flut.rules import seat_letter
from screens.flut.drawing.sprites import seat_chip
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page


def draw_waiting_room(page: Page, wording: Wording, game: Game) -> None:
    y = page.heading(page.left, 1, wording.say("waiting.seats"), page.span)
    for number, seat in enumerate(game.seats, 1):
        _draw_seat(page, wording, y, number, seat)
        y += 1
    y = page.heading(page.left, y + 1, wording.say("waiting.rules"), page.span)
    y = page.paragraph(page.left, y, describe.rules(wording, game), page.span, palette.STRONG)
    for fact in _facts_about_time(wording, game):
        y = page.paragraph(page.left, y, fact, page.span)


def _draw_seat(page: Page, wording: Wording, y: int, number: int, seat: Seat) -> None:
    style = palette.STRONG if seat.taken else palette.TEXT
    end = page.put(page.left, y, f" {seat_letter(number)} ", seat_chip(number))
    end = page.put(end + 1, y, describe.seat_name(wording, seat), style)
    if seat.invited:
        page.put(end + 1, y, wording.say("waiting.invited"), palette.LABEL)


def _facts_about_time(wording: Wording, game: Game) -> list[str]:
    facts = [
        wording.say(f"new.length_{game.pace}", n=expected_turns(game.settings)),
        wording.say("waiting.limit", n=game.limit_days),
    ]
    if game.waiting:
        facts.append(wording.say("waiting.expires", when=wording.when(game.created + game.time_limit)))
    return facts
