"""Finding the board that comes next: in the collection, a day further back, or a fresh one of a grade."""

import random
from datetime import timedelta

from engine.club import archive, journey
from engine.samotnik.board import ARCHIVE_KEY, Board
from engine.service.jobs import RandomBoardJob
from screens.text.titles import board_title
from screens.ui.animation import wait_for
from screens.ui.screen import Screen

_SEEDS = 50_000  # which keeps a board's number to six digits


async def next_board(screen: Screen, current: Board) -> Board:
    if current.source == "random" and current.grade:
        return await random_board(screen, current.grade)
    return await screen.service.read(_next_stored, screen, current)


async def next_in_words(screen: Screen, current: Board) -> str:
    if current.source == "random":
        return screen.say("solved.up_next_random")
    board = await screen.service.read(_next_stored, screen, current)
    return screen.say("solved.up_next", title=board_title(screen.wording, board))


async def random_board(screen: Screen, grade: int) -> Board:
    job = RandomBoardJob(grade, random.randrange(_SEEDS))
    return await wait_for(screen, screen.call.search(job, Board), "journey.making_board")


def _next_stored(screen: Screen, current: Board) -> Board:
    """Runs off the event loop."""
    past_day = archive.day_in(current.key, ARCHIVE_KEY)
    if past_day:
        return archive.archived(screen.store.boards.daily(past_day - timedelta(days=1)))
    boards, _ = screen.store.boards.boards()
    return journey.next_board(screen.call.user, boards, current)
