"""Draws a tournament's podium: three steps with their trophies, under big letters and confetti."""

from collections.abc import Sequence
from random import Random

from engine.club.crosstable import Standing
from screens.terminal.canvas import BLACK, BLUE, CYAN, GREY, WHITE, style
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import GOLD
from screens.ui.page import Page
from screens.ui.pictures import lettering, picture, width_of

_TROPHIES = {1: "trophies.gold", 2: "trophies.silver", 3: "trophies.bronze"}
_STEP_ROWS = {1: 5, 2: 4, 3: 3}
_STEP_STYLES = {1: style(BLACK, GREY), 2: style(BLACK, CYAN), 3: style(WHITE, BLUE)}
_FROM_LEFT_TO_RIGHT = (2, 1, 3)
_WIDE_STEP, _NARROW_STEP = 24, 13
_LETTER_ROWS = 5
_TALLEST_TROPHY = 9
_SHORTEST_WITH_LETTERS = 16

_CONFETTI_SHAPES = "*+o."
_CONFETTI_STYLES = (palette.NOTICE, palette.HEADING, palette.BAD, palette.GOOD)
_COLUMNS_TO_A_FLAKE = 3


def draw_podium(
    page: Page, wording: Wording, podium: Sequence[Standing], own_number: int | None, best_place_shown: int
) -> None:
    """Until `best_place_shown` is 1, the higher steps stand empty."""
    headline = _headline(wording, podium[0], own_number)
    if page.scrolling:
        _draw_on_paper(page, wording, podium, headline)
        return
    headline_block = page.scratch()
    headline_rows = headline_block.centre(0, headline, palette.NOTICE)
    letters = []
    if page.height >= _SHORTEST_WITH_LETTERS:
        letters = lettering(page.kind, wording.say("cup.champion"), GOLD, page.span, _LETTER_ROWS)

    without_trophy = 1 + len(letters) + _STEP_ROWS[1] + 1 + headline_rows
    trophy_rows = max(0, min(_TALLEST_TROPHY, page.height - without_trophy))
    top = 1 + max(0, page.height - without_trophy - trophy_rows) // 2
    sky = top + len(letters)
    floor = sky + trophy_rows + _STEP_ROWS[1]
    for standing in podium:
        _draw_step(page, wording, standing, sky, floor, is_taken=standing.place >= best_place_shown)
    if best_place_shown == 1:
        page.blit(page.centred(width_of(letters)), top, letters)
        page.blit(0, floor + 1, headline_block.rows)
        _draw_confetti(page, range(sky, sky + trophy_rows))


def _headline(wording: Wording, winner: Standing, own_number: int | None) -> str:
    if winner.number == own_number:
        return wording.say("cup.you_won")
    return wording.say("cup.has_won", name=describe.seat_name(wording, winner.entrant.seat))


def _draw_step(
    page: Page, wording: Wording, standing: Standing, sky: int, floor: int, is_taken: bool
) -> None:
    width = _WIDE_STEP if page.wide else _NARROW_STEP
    x = page.centred(3 * width) + _FROM_LEFT_TO_RIGHT.index(standing.place) * width
    top = floor - _STEP_ROWS[standing.place]
    lines = [str(standing.place), "", ""]
    if is_taken:
        lines[1] = describe.seat_name(wording, standing.entrant.seat, width - 2)
        lines[2] = wording.say("cup.points", n=standing.points)
        trophy = picture(page.kind, _TROPHIES[standing.place], width, top - sky)
        page.blit(x + (width - width_of(trophy)) // 2, top - len(trophy), trophy)
    blank_rows = _STEP_ROWS[standing.place] - len(lines)
    lines = [""] * (blank_rows // 2) + lines + [""] * (blank_rows - blank_rows // 2)
    gap = 0 if page.kind.has_colour else 1  # or the steps would be one block
    for y, line in enumerate(lines, top):
        page.put(x, y, line.center(width - gap), _STEP_STYLES[standing.place])


def _draw_confetti(page: Page, rows: range) -> None:
    """Wherever there is clear air. It falls the same way at each drawing, so it is sent only once."""
    rng = Random(1)
    for _ in range(page.span // _COLUMNS_TO_A_FLAKE if rows else 0):
        x, y = page.left + rng.randrange(1, page.span - 1), rng.choice(rows)
        shape, flake_style = rng.choice(_CONFETTI_SHAPES), rng.choice(_CONFETTI_STYLES)
        surroundings = "".join(text[x - 2 : x + 3] for text, _ in page.rows[y : y + 2])
        if not surroundings.strip():
            page.put(x, y, shape, flake_style)


def _draw_on_paper(page: Page, wording: Wording, podium: Sequence[Standing], headline: str) -> None:
    y = page.centre(0, f"*** {wording.say('cup.champion').upper()} ***")
    trophy = picture(page.kind, _TROPHIES[1], page.span, _TALLEST_TROPHY)
    page.blit(0, y + 1, trophy)
    y = page.centre(y + len(trophy) + 2, headline) + 1
    for standing in podium:
        name = describe.seat_name(wording, standing.entrant.seat)
        y = page.centre(y, f"{standing.place}. {name}, {wording.say('cup.points', n=standing.points)}")
