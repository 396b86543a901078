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
from screens.flut.commentary import move_words
from screens.flut.drawing.buckets import Mark
from screens.session.call import Call
from screens.terminal.keys import BACKSPACE, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT
from screens.ui import palette
from screens.ui.animation import wait_for
from screens.ui.frame import Message
from screens.ui.screen import Action

_STEPS = {
    RIGHT: 1,
    " ": 1,
    "+": 1,
    LEFT: -1,
    BACKSPACE: -1,
    PAGE_DOWN: 10,
    PAGE_UP: -10,
    END: 9999,
    HOME: -9999,
}


class Review(BoardScreen):
    name = "review"

    def __init__(self, call: Call, game: Game, start: int) -> None:
        self._game = game
        self._history = list(game.history())
        self._shown = start  # moves played
        self._chances: list[list[float]] = []  # for each position, by seat
        self._judging: asyncio.Task[None] | None = None
        super().__init__(call, self._history[start], game.seats)

    async def run(self) -> None:
        if self._game.result and self._game.result.winners:
            self._judging = asyncio.create_task(self._judge())
        try:
            await super().run()
        finally:
            if self._judging:
                self._judging.cancel()
                await asyncio.gather(self._judging, return_exceptions=True)

    def title(self) -> str:
        return self.say("title.review", id=self._game.id)

    def shows_cursor(self) -> bool:
        return False

    def prompt(self) -> None:
        return None

    def actions(self) -> list[Action]:
        steps = [
            Action(ENTER, "forward", partial(self._step, 1)),
            Action("-", "backward", partial(self._step, -1)),
        ]
        return [*steps, *([Action("t", "turning_point", self._go_to_turn)] if self._judging else [])]

    def status(self) -> Message:
        text = self.say("review.move", n=self._shown, of=len(self._game.moves))
        if self._shown:
            move = self._game.moves[self._shown - 1]
            gain = self._history[self._shown].score(move.seat) - self._history[self._shown - 1].score(
                move.seat
            )
            text += f": {seat_letter(move.seat)} {move_words(self.wording, move, gain)}"
        if self._chances and self._shown == self._turning_point():
            before, after = (f"{self._winner_chance(self._shown - back):.0%}" for back in (1, 0))
            return Message(f"{text}. {self.say('review.turned', before=before, after=after)}", palette.NOTICE)
        return Message(text)

    def seat_note(self, seat: int) -> Message:
        if not self._chances:
            return Message("")
        return Message(
            self.say("review.chance", share=f"{self._chances[self._shown][seat - 1]:.0%}"), palette.LABEL
        )

    def notes(self) -> list[Message]:
        if self._chances:
            return [Message(self.say("review.turned_at", n=self._turning_point()), palette.NOTICE)]
        return (
            [Message(self.say("flut.thinking"), palette.LABEL)]
            if self._judging and not self._judging.done()
            else []
        )

    async def press(self, key: str) -> None:
        if key in _STEPS:
            await self._step(_STEPS[key])

    async def pick(self, field: Field) -> None:
        await self._step(1)

    async def _step(self, step: int) -> None:
        was, self._shown = self._shown, max(0, min(self._shown + step, len(self._game.moves)))
        move = self._game.moves[self._shown - 1] if self._shown else None
        self.marks = {Field.parse(move.move): Mark.POURED} if move and move.is_pour else {}
        if move and move.is_pour and self._shown == was + 1:
            await self.flood(move.seat, Field.parse(move.move))
        self.position = self._history[self._shown]

    async def _go_to_turn(self) -> None:
        if self._judging:
            await wait_for(self, asyncio.wait([self._judging]), "flut.thinking")
        if not self._chances:
            raise Refused("search_failed")
        await self._step(self._turning_point() - self._shown)

    async def _judge(self) -> None:
        to_move = [move.seat for move in self._game.moves] + [1]
        with suppress(Refused):
            job = OutlookJob(list(zip(self._history, to_move, strict=True)))
            self._chances = await self.call.search(job, list[list[float]])
        if not self.call.display.scrolling:  # paper shows it with the next step
            self.call.mark_stale()

    def _winner_chance(self, moves: int) -> float:
        return sum(
            self._chances[moves][seat - 1]
            for seat in (self._game.result.winners if self._game.result else ())
        )

    def _turning_point(self) -> int:
        """The move that did most for the winner."""
        return max(
            range(1, len(self._chances)), key=lambda n: self._winner_chance(n) - self._winner_chance(n - 1)
        )
