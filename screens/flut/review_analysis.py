"""The coach's work on one finished game, while the review's screens show what is ready of it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from engine.errors import Refused
from engine.flut.coach.findings import Chances, Findings, Slip
from engine.flut.coach.reasons import FillsMore, LeavesLess, plain_reason
from engine.flut.game import Game
from engine.flut.rules import Position, seat_letter
from engine.service.jobs import AnalysisJob, OutlookJob
from screens.flut.drawing.chances import Graph
from screens.flut.drawing.signs import BETTER_SIGN, PLAYED_SIGN
from screens.session.call import Call
from screens.text.wording import Wording
from screens.ui.animation import wait_for
from screens.ui.screen import Screen

_PROVEN_OUTCOMES = {1.0: "win", 0.5: "draw", 0.0: "loss"}


class Analysis:
    """The quick chances come first, and the slips a moment later."""

    def __init__(self, call: Call, game: Game) -> None:
        assert game.result and game.was_played_out, "a game that goes on gets no advice"
        self.chances: list[Chances] = []
        self.slips: list[Slip] = []
        self.is_complete = False
        self.own_seat = game.seat_of(call.user.id)
        self.seat_in_graph = self.own_seat or game.result.winners[0]
        self._call = call
        self._game = game
        self._task = asyncio.create_task(self._analyse())

    @property
    def is_under_way(self) -> bool:
        return not self._task.done()

    def graph(self, moves_shown: int | None = None) -> Graph:
        """Each slip's number stands where the level shows its effect."""
        levels = [chances[self.seat_in_graph - 1] for chances in self.chances]
        flags = {slip.moves_before + 1: str(number) for number, slip in enumerate(self.slips, 1)}
        return Graph(self.seat_in_graph, levels, flags, moves_shown)

    async def wait(self, screen: Screen) -> None:
        """A key stops the waiting, but not the work."""
        await wait_for(screen, asyncio.wait([self._task]), "review.thinking")
        if not self.is_complete:
            raise Refused("search_failed")

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)

    async def _analyse(self) -> None:
        with suppress(Refused):  # the moves can be stepped through all the same
            self.chances = await self._call.search(OutlookJob.for_game(self._game), list[Chances])
            self._show_news()
            findings = await self._call.search(AnalysisJob(self._game, self.chances, self.own_seat), Findings)
            self.chances = findings.chances
            self.slips = findings.slips
            self.is_complete = True
        self._show_news()

    def _show_news(self) -> None:
        if not self._call.display.scrolling:  # a scrolling terminal shows it with the next key
            self._call.mark_stale()


@asynccontextmanager
async def analysing(call: Call, game: Game) -> AsyncIterator[Analysis]:
    analysis = Analysis(call, game)
    try:
        yield analysis
    finally:
        await analysis.stop()


def slip_in_words(wording: Wording, slip: Slip, own_seat: int | None, tagged: bool = False) -> str:
    """`tagged` adds the signs that the two pours carry on the board."""
    played, better = str(slip.played), str(slip.better)
    if tagged:
        played, better = f"{played} ({PLAYED_SIGN})", f"{better} ({BETTER_SIGN})"
    key = "review.you_poured" if slip.seat == own_seat else "review.poured"
    return wording.say(key, letter=seat_letter(slip.seat), played=played, better=better)


def cost_in_words(wording: Wording, slip: Slip, own_seat: int | None) -> str:
    if slip.is_proven:
        before = _PROVEN_OUTCOMES[slip.chance_if_better]
        after = _PROVEN_OUTCOMES[slip.chance_as_played]
        return wording.say(f"review.{before}_to_{after}")
    key = "review.your_chance_fell" if slip.seat == own_seat else "review.chance_fell"
    if_better, as_played = f"{slip.chance_if_better:.0%}", f"{slip.chance_as_played:.0%}"
    return wording.say(key, letter=seat_letter(slip.seat), before=if_better, after=as_played)


def reason_in_words(wording: Wording, position: Position, slip: Slip) -> str:
    match plain_reason(position, slip):
        case FillsMore(buckets):
            return wording.say("review.fills_more", better=slip.better, n=buckets)
        case LeavesLess(seat, as_played, if_better):
            letter = seat_letter(seat)
            return wording.say(
                "review.leaves_less", better=slip.better, letter=letter, n=if_better, of=as_played
            )
        case _:
            return wording.say("review.instead", played=slip.played, better=slip.better)
