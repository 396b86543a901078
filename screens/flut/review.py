"""Steps through a game's moves. In a finished game the coach adds the chances, and the better pours."""

from functools import partial

from engine.errors import Refused
from engine.fields import Field
from engine.flut.coach.findings import Slip
from engine.flut.coach.retry import retry_point
from engine.flut.game import Game
from engine.flut.rules import seat_letter
from screens.flut.board import BoardScreen
from screens.flut.commentary import move_in_words
from screens.flut.drawing.board import BoardLayout
from screens.flut.drawing.buckets import Grid
from screens.flut.drawing.chances import ROWS_BELOW, draw_graph
from screens.flut.drawing.scores import PANEL_WIDTH, bar
from screens.flut.drawing.signs import Mark, verdict_stamps
from screens.flut.review_analysis import Analysis, cost_in_words, reason_in_words, slip_in_words
from screens.session.call import Call
from screens.terminal.keys import BACKSPACE, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.places import GamePlace
from screens.ui.screen import Action

_STEPS = {RIGHT: 1, " ": 1, "+": 1, LEFT: -1, BACKSPACE: -1, PAGE_DOWN: 10, PAGE_UP: -10}
_GRAPH_ROWS = (5, 3)  # in the panel, the first that fits


class Review(BoardScreen):
    name = "review"

    def __init__(self, call: Call, game: Game, moves_shown: int, analysis: Analysis | None = None) -> None:
        self._history = list(game.history())  # by the number of moves played
        super().__init__(call, self._history[moves_shown], game.seats)
        self._game = game
        self._analysis = analysis
        self._moves_shown = moves_shown
        self._shows_better_pour = False  # in place of the slip that comes next

    def show_slip(self, slip: Slip) -> None:
        """The board as it was just before."""
        self._moves_shown = slip.moves_before
        self._shows_better_pour = False
        self.position = self._history[slip.moves_before]
        self.marks = {}

    def _coming_slip(self) -> Slip | None:
        slips = self._analysis.slips if self._analysis else []
        return next((slip for slip in slips if slip.moves_before == self._moves_shown), None)

    # What is shown.

    def title(self) -> str:
        return self.say("title.review", id=self._game.id)

    def shows_cursor(self) -> bool:
        return False

    def prompt(self) -> None:
        return None

    def status(self) -> Message:
        slip = self._coming_slip()
        if not slip or not self._analysis:
            return Message(self._describe_move())
        own_seat = self._analysis.own_seat
        if self._shows_better_pour:
            reason = reason_in_words(self.wording, self._history[slip.moves_before], slip)
            if own_seat in (None, slip.seat):
                reason += f" {self.say('review.try_it')}"
            return Message(reason, palette.GOOD)
        what = slip_in_words(self.wording, slip, own_seat, tagged=True)
        return Message(f"{what} {cost_in_words(self.wording, slip, own_seat)}", palette.NOTICE)

    def seat_note(self, seat: int) -> Message:
        if not self._analysis or not self._analysis.chances or self._shows_better_pour:
            return Message("")
        chance = self._analysis.chances[self._moves_shown][seat - 1]
        return Message(self.say("review.chance", share=f"{chance:.0%}"), palette.LABEL)

    def notes(self) -> list[Message]:
        if self.call.display.scrolling:
            return []
        if self._analysis and self._analysis.chances:  # the graph shows how far the game has come
            return [Message(self._count())]
        half_steps = 2 * PANEL_WIDTH * self._moves_shown // max(1, len(self._game.moves))
        progress = bar(self.call.display.kind.shapes, half_steps, PANEL_WIDTH)
        return [Message(f"{self._count():{PANEL_WIDTH - 1}} {progress}")]  # the bar takes a line of its own

    def draw_extras(self, page: Page, layout: BoardLayout) -> None:
        slip = self._coming_slip()
        if slip and self.position == self._history[slip.moves_before]:
            self._tag_pours(page, layout.grid, slip)
        if layout.below_notes and self._analysis and self._analysis.chances:
            x, y = layout.below_notes
            heights = [rows for rows in _GRAPH_ROWS if y + rows + ROWS_BELOW <= page.height]
            pointed_at = self._moves_shown + 1 if slip else self._moves_shown
            if heights:
                draw_graph(page, x, y, PANEL_WIDTH, heights[0], self._analysis.graph(pointed_at))

    def _tag_pours(self, page: Page, grid: Grid, slip: Slip) -> None:
        _, page.focus_row = grid.corner_of(slip.better)
        for field in slip.played, slip.better:
            tag = verdict_stamps(grid.look, self.position[field], field == slip.better, page.kind.has_colour)
            for stamp in grid.placed(field, tag):
                page.stamp(*stamp)

    def _count(self) -> str:
        number = self._moves_shown + 1 if self._coming_slip() else self._moves_shown
        return self.say("review.move", n=number, of=len(self._game.moves))

    def _describe_move(self) -> str:
        number = self._moves_shown
        if number == 0:
            return self._count()
        move = self._game.moves[number - 1]
        words = move_in_words(self.wording, move, self._history[number - 1], self._history[number])
        return f"{self._count()}: {seat_letter(move.seat)} {words}"

    # What the keys do.

    def actions(self) -> list[Action]:
        actions = [Action(ENTER, "forward", partial(self._step, 1))]
        if self._coming_slip():
            actions.append(Action("v", "better_pour", self._switch_better_pour))
        if self._analysis and (self._analysis.slips or self._analysis.is_under_way):
            actions.append(Action("t", "next_slip", self._go_to_next_slip))
        if retry_point(self._game, self.call.user.id, self._moves_shown) is not None:
            actions.append(Action("z", "try_from_here", self._try_again))
        actions.append(Action("-", "backward", partial(self._step, -1)))
        return actions

    async def press(self, key: str) -> None:
        if key in _STEPS:
            await self._step(_STEPS[key])
        elif key == HOME:
            await self._go_to(0)
        elif key == END:
            await self._go_to(len(self._game.moves))

    async def pick(self, field: Field) -> None:
        await self._step(1)

    async def _step(self, step: int) -> None:
        wanted = self._moves_shown + step
        await self._go_to(max(0, min(wanted, len(self._game.moves))))

    async def _go_to(self, number: int) -> None:
        is_next_move = number == self._moves_shown + 1
        self.position = self._history[self._moves_shown]
        self._shows_better_pour = False
        self._moves_shown = number
        self.marks = {}
        move = self._game.moves[number - 1] if number else None
        if move and move.is_pour:
            field = Field.parse(move.move)
            self.marks = {field: Mark.POURED}
            if is_next_move:
                await self.flood(move.seat, field)
        self.position = self._history[number]

    async def _switch_better_pour(self) -> None:
        slip = self._coming_slip()
        assert slip, "the key is offered only before a slip"
        if self._shows_better_pour:
            self.show_slip(slip)
        else:
            self._shows_better_pour = True
            await self.flood(slip.seat, slip.better)

    async def _go_to_next_slip(self) -> None:
        """After the last comes the first again."""
        assert self._analysis, "the key is offered only in a finished game"
        await self._analysis.wait(self)
        slips = self._analysis.slips
        if not slips:
            raise Refused("no_slips")
        later = [slip for slip in slips if slip.moves_before > self._moves_shown]
        self.show_slip(later[0] if later else slips[0])

    async def _try_again(self) -> None:
        id, user_id, now = self._game.id, self.call.user.id, self.service.now()
        retry = await self.service.write(self.store.seating.retry, id, user_id, self._moves_shown, now)
        await self.reload()  # so that the moves which were taken over count as seen
        await self.go(GamePlace(retry.id))
