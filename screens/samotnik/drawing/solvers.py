"""Draws the table of those who have solved a day's puzzle."""

from collections.abc import Iterator, Sequence
from datetime import date

from engine.club.solitaire import Solve
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_NAME_WIDTH = 18


def streak_block(page: Page, wording: Wording, day: date, streak: int) -> Page:
    block = page.scratch()
    block.put(page.left, 0, wording.say("samotnik.streak", n=streak), palette.NOTICE)
    block.heading(page.left, 2, str(day), page.span)
    return block


def solver_blocks(page: Page, wording: Wording, solves: Sequence[Solve], own_id: str) -> Iterator[Page]:
    if not solves:
        yield page.text_block(wording.say("samotnik.no_solvers"))
    for place, solve in enumerate(solves, 1):
        name = wording.name(solve.person, _NAME_WIDTH)
        result = wording.say("samotnik.helped" if solve.helped else "common.moves", n=solve.moves)
        style = palette.STRONG if solve.person.id == own_id else palette.TEXT
        yield page.text_block(f"{place:>3} {name:<{_NAME_WIDTH}} {result}", style)
