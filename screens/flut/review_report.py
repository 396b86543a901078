"""The coach's page on a finished game: a graph of the chances, and the pours that decided it."""

from contextlib import suppress
from functools import partial

from engine.errors import Refused
from engine.flut.coach.findings import Slip
from engine.flut.game import Game
from engine.flut.rules import seat_letter
from screens.flut.drawing.chances import ROWS_BELOW, SCALE_WIDTH, draw_graph, draw_scale
from screens.flut.review import Review
from screens.flut.review_analysis import Analysis, analysing, cost_in_words, slip_in_words
from screens.session.call import Call
from screens.terminal.keys import ENTER, RIGHT
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action, Screen

_GRAPH_ROWS = range(3, 12, 2)  # odd, so that one row is the middle
_GRAPH_ROWS_ON_PAPER = 7
_ROWS_FOR_SLIPS, _ROWS_FOR_SLIPS_IF_WIDE = 8, 6  # with their heading, and a blank row above
_KEY_WIDTH = len("[1] ")


async def open_review(parent: Screen, game: Game, moves_shown: int = 0) -> None:
    """A game that goes on is only replayed, so that nobody gets advice on it."""
    if not game.was_played_out:
        await parent.open(Review(parent.call, game, moves_shown))
        return
    async with analysing(parent.call, game) as analysis:
        await parent.open(Report(parent.call, game, analysis))


class Report(Screen):
    name = "report"

    def __init__(self, call: Call, game: Game, analysis: Analysis) -> None:
        super().__init__(call)
        self._game = game
        self._analysis = analysis

    async def run(self) -> None:
        if self.call.display.scrolling:  # paper cannot be filled in later
            with suppress(Refused):
                await self._analysis.wait(self)
        await super().run()

    # What is shown.

    def title(self) -> str:
        return self.say("title.report", id=self._game.id)

    def status(self) -> Message:
        if self._analysis.is_under_way:
            return Message(self.say("review.thinking"), palette.NOTICE)
        if not self._analysis.is_complete:
            return Message(self.say("refused.search_failed"), palette.BAD)
        if self._analysis.slips:
            return Message(self.say("review.press_enter"), palette.GOOD)
        return Message(self.say("review.press_enter_to_replay"))

    def draw(self, page: Page) -> None:
        if page.scrolling and self.question:
            return
        y = self._draw_result(page)
        y = self._draw_chances(page, y)
        if self._analysis.is_complete:
            self._draw_slips(page, y + 1)
            page.focus_row = len(page.rows) - 1  # a short window gives up the graph first

    def _draw_result(self, page: Page) -> int:
        result = self._game.result
        assert result, "only a finished game has a report"
        outcome = describe.outcome(self.wording, self._game.seats, result, self._analysis.own_seat)
        margin = 1 if page.wide else 0
        return page.paragraph(page.left, margin, outcome, page.span, palette.STRONG) + margin

    def _draw_chances(self, page: Page, y: int) -> int:
        y = page.heading(page.left, y, self._graph_heading(page.span), page.span)
        rows_for_slips = _ROWS_FOR_SLIPS_IF_WIDE if page.wide else _ROWS_FOR_SLIPS
        room = page.height - y - ROWS_BELOW - rows_for_slips
        height = max((rows for rows in _GRAPH_ROWS if rows <= room), default=_GRAPH_ROWS[0])
        if page.scrolling:
            height = _GRAPH_ROWS_ON_PAPER
        draw_scale(page, page.left, y, height)
        if self._analysis.chances:
            draw_graph(
                page, page.left + SCALE_WIDTH, y, page.span - SCALE_WIDTH, height, self._analysis.graph()
            )
        return y + height + ROWS_BELOW

    def _graph_heading(self, width: int) -> str:
        seat = self._analysis.seat_in_graph
        if seat == self._analysis.own_seat:
            return self.say("review.your_chances")
        room = width - len(self.say("review.chances_of", name="A :"))
        name = describe.names_at_table(self.wording, self._game.seats, room)[seat - 1]
        return self.say("review.chances_of", name=f"{seat_letter(seat)} {name}")

    def _draw_slips(self, page: Page, y: int) -> None:
        y = page.heading(page.left, y, self.say("review.deciding"), page.span)
        if not self._analysis.slips:
            page.paragraph(page.left, y, self.say("review.no_slips"), page.span)
        for number, slip in enumerate(self._analysis.slips, 1):
            y = self._draw_slip(page, y, str(number), slip)

    def _draw_slip(self, page: Page, y: int, key: str, slip: Slip) -> int:
        """In one row on a wide page, and else in two."""
        what = slip_in_words(self.wording, slip, self._analysis.own_seat)
        cost = cost_in_words(self.wording, slip, self._analysis.own_seat)
        with_number = f"{self.say('review.move_number', n=slip.moves_before + 1)}: {what}"
        if page.scrolling and _KEY_WIDTH + len(with_number) <= page.span:
            what = with_number
        if page.wide:
            page.hotkey(page.left, y, key, with_number)
            page.right(page.left + page.span, y, cost, palette.LABEL)
            return y + 1
        page.hotkey(page.left, y, key, what)
        page.put(page.left + _KEY_WIDTH, y + 1, cost, palette.LABEL)
        return y + 2

    # What the keys do.

    def actions(self) -> list[Action]:
        actions = [Action(ENTER, "show_me", self._show_first_slip), Action("s", "all_moves", self._replay)]
        for index in range(len(self._analysis.slips)):
            actions.append(Action(str(index + 1), "show_me", partial(self._show_slip, index), in_bar=False))
        actions.append(Action("v", "other_seat", self._graph_next_seat))
        return actions

    async def press(self, key: str) -> None:
        if key == "t":  # as on the board
            await self._show_first_slip()
        elif key in (RIGHT, "+", " "):
            await self._replay()

    async def _show_first_slip(self) -> None:
        await self._analysis.wait(self)
        if self._analysis.slips:
            await self._show_slip(0)
        else:
            await self._replay()

    async def _show_slip(self, index: int) -> None:
        review = Review(self.call, self._game, 0, self._analysis)
        review.show_slip(self._analysis.slips[index])
        await self.open(review)

    async def _replay(self) -> None:
        await self.open(Review(self.call, self._game, 0, self._analysis))

    async def _graph_next_seat(self) -> None:
        self._analysis.seat_in_graph = self._analysis.seat_in_graph % self._game.settings.players + 1
