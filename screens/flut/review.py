"""Steps through a game's moves. Once it is over, the computer adds its view of where it turned."""

import asyncio
from contextlib import suppress
from functools import partial

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.rules import seat_letter
from engine.service.jobs import OutlookJob
from screens.flut.board import BoardScreen
from screens.flut.commentary import move_in_words
from screens.flut.drawing.scores import PANEL_WIDTH, bar
from screens.flut.drawing.signs import Mark
from screens.session.call import Call
from screens.terminal.keys import BACKSPACE, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT
from screens.ui import palette
from screens.ui.animation import wait_for
from screens.ui.frame import Message
from screens.ui.screen import Action

_STEPS = {RIGHT: 1, " ": 1, "+": 1, LEFT: -1, BACKSPACE: -1, PAGE_DOWN: 10, PAGE_UP: -10}


class Review(BoardScreen):
    name = "review"

    def __init__(self, call: Call, game: Game, moves_shown: int) -> None:
        self._history = list(game.history())  # by the number of moves played
        super().__init__(call, self._history[moves_shown], game.seats)
        self._game = game
        self._winners = game.result.winners if game.result else ()
        self._moves_shown = moves_shown
        self._chances: list[list[float]] = []  # for each position in the history, each seat's chance to win
        self._judging: asyncio.Task[None] | None = None  # works those out meanwhile

    async def run(self) -> None:
        if self._winners:
            self._judging = asyncio.create_task(self._judge())
        try:
            await super().run()
        finally:
            if self._judging:
                self._judging.cancel()
                await asyncio.gather(self._judging, return_exceptions=True)

    # What is shown.

    def title(self) -> str:
        return self.say("title.review", id=self._game.id)

    def shows_cursor(self) -> bool:
        return False

    def prompt(self) -> None:
        return None

    def status(self) -> Message:
        move = self._describe_move()
        if not self._chances or self._moves_shown != self._turning_point():
            return Message(move)
        before = self._winners_chance(self._moves_shown - 1)
        after = self._winners_chance(self._moves_shown)
        turned = self.say("review.turned", before=f"{before:.0%}", after=f"{after:.0%}")
        return Message(f"{move}. {turned}", palette.NOTICE)

    def seat_note(self, seat: int) -> Message:
        if not self._chances:
            return Message("")
        chance = self._chances[self._moves_shown][seat - 1]
        return Message(self.say("review.chance", share=f"{chance:.0%}"), palette.LABEL)

    def notes(self) -> list[Message]:
        if self.call.display.scrolling:
            return self._verdict()
        half_steps = 2 * PANEL_WIDTH * self._moves_shown // max(1, len(self._game.moves))
        progress = bar(self.call.display.kind.shapes, half_steps, PANEL_WIDTH)
        count_over_bar = f"{self._count():{PANEL_WIDTH - 1}} {progress}"  # the bar takes a line of its own
        return [Message(count_over_bar), *self._verdict()]

    def _verdict(self) -> list[Message]:
        if self._chances:
            return [Message(self.say("review.turned_at", n=self._turning_point()), palette.NOTICE)]
        if self._judging and not self._judging.done():
            return [Message(self.say("flut.thinking"), palette.LABEL)]
        return []

    def _count(self) -> str:
        return self.say("review.move", n=self._moves_shown, of=len(self._game.moves))

    def _describe_move(self) -> str:
        number = self._moves_shown
        count = self._count()
        if number == 0:
            return count
        move = self._game.moves[number - 1]
        words = move_in_words(self.wording, move, self._history[number - 1], self._history[number])
        return f"{count}: {seat_letter(move.seat)} {words}"

    # What the keys do.

    def actions(self) -> list[Action]:
        actions = [
            Action(ENTER, "forward", partial(self._step, 1)),
            Action("-", "backward", partial(self._step, -1)),
        ]
        if self._judging:
            actions.append(Action("t", "turning_point", self._go_to_turning_point))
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
        self._moves_shown = number
        self.marks = {}
        move = self._game.moves[number - 1] if number else None
        if move and move.is_pour:
            field = Field.parse(move.move)
            self.marks = {field: Mark.POURED}
            if is_next_move:
                await self.flood(move.seat, field)
        self.position = self._history[number]

    async def _go_to_turning_point(self) -> None:
        if self._judging:
            await wait_for(self, asyncio.wait([self._judging]), "flut.thinking")
        if not self._chances:
            raise Refused("search_failed")
        await self._go_to(self._turning_point())

    # The computer's view.

    async def _judge(self) -> None:
        seats_to_move = [move.seat for move in self._game.moves]
        seats_to_move.append(1)  # nobody moves in the last position, so any seat will do
        job = OutlookJob(list(zip(self._history, seats_to_move, strict=True)))
        with suppress(Refused):  # the moves can be stepped through all the same
            self._chances = await self.call.search(job, list[list[float]])
        if not self.call.display.scrolling:  # a scrolling terminal shows it with the next step
            self.call.mark_stale()

    def _winners_chance(self, moves_played: int) -> float:
        return sum(self._chances[moves_played][seat - 1] for seat in self._winners)

    def _turning_point(self) -> int:
        """The number of the move that did most for the winners."""

        def gain(number: int) -> float:
            return self._winners_chance(number) - self._winners_chance(number - 1)

        return max(range(1, len(self._chances)), key=gain)
