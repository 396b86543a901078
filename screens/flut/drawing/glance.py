"""The game that is selected in a list, in small beside or below it: its race, and its board if that fits."""

from engine.flut.game import Game
from screens.flut.drawing.buckets import board_width, cell_size, draw_buckets
from screens.flut.drawing.scores import Race, Score, draw_score_strip
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page

_WIDTH = 28
_GAP = 1
_MOST_ROWS_TO_A_BUCKET = 2  # it is sent again at every step through the list


def list_width(page: Page) -> int:
    """What is left for the list."""
    return page.span - _WIDTH - _GAP if page.wide else page.span


def draw_glance(page: Page, wording: Wording, top: int, game: Game, letters: bool) -> None:
    """Call it once the list is drawn from row `top`. A narrow page has it only if the list leaves room."""
    if page.wide:
        x, columns = page.left + page.span - _WIDTH, _WIDTH
    else:
        x, columns, top = 0, page.width, len(page.rows) + 1
    if page.scrolling or top + len(game.seats) > page.height:
        return
    side = Page(page.kind, columns, page.height - top)
    position, settings = game.position, game.settings
    scores = [
        Score(number, seat, position.score(number), Message(""), False, number in position.gone)
        for number, seat in enumerate(game.seats, 1)
    ]
    y = draw_score_strip(side, wording, Race(scores, position.winning_score()), len(scores)) + 1
    room = min(side.height - y, 1 + settings.height * _MOST_ROWS_TO_A_BUCKET)
    size = cell_size(side, settings, columns - 1, room)
    width = board_width(settings, size)
    if width < columns and settings.height * size.height < room:
        left = max(1, side.centred(width))
        y = draw_buckets(side, left, y, position, size, letters=letters).bottom + 1
    latest = wording.say("lobby.latest", when=wording.when(game.last_event))
    for fact in (describe.rules(wording, game), latest):
        y = side.paragraph_within(1, y, fact, columns - 1, palette.LABEL, side.height)
    page.blit(x, top, side.rows[: side.height])
