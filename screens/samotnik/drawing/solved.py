"""Fills in the card that ends a solved board."""

from typing import NamedTuple

from engine.club import stars
from engine.club.accounts import Finish
from engine.club.journey import Journey
from engine.club.solitaire import Solve
from engine.samotnik.board import Board
from engine.samotnik.puzzle import count_moves, parse_jumps
from screens.samotnik.drawing.stars import star_marks
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import GOLD, Bar, Card, Fact
from screens.ui.frame import Message

_NAME_WIDTH = 14


class Result(NamedTuple):
    board: Board
    finish: Finish
    journey: Journey
    record: Solve | None = None
    # Only for the puzzle of the day:
    place: int | None = None
    solvers: int = 0
    streak: int = 0

    @property
    def moves(self) -> int:
        return count_moves(parse_jumps(self.finish.jumps))

    @property
    def stars(self) -> int:
        """Of this solve. Only the collection has stars."""
        if not self.board.entry:
            return 0
        return stars.for_solve(self.moves, self.board.entry.par, self.finish.helped)


def solved_card(wording: Wording, result: Result) -> Card:
    bars = [Bar(wording.say("solved.you"), result.moves, palette.NOTICE)]
    if result.board.par:
        bars.append(Bar(wording.say("solved.par"), result.board.par, palette.HEADING))
    return Card(
        word=wording.say("solved.word"),
        inks=GOLD,
        picture=f"pawn_pictures.stars_{result.stars}",
        headline=Message(wording.say("solved.headline", n=result.moves), palette.GOOD),
        bars=bars,
        facts=_facts(wording, result),
        notes=_notes(wording, result),
    )


def _facts(wording: Wording, result: Result) -> list[Fact]:
    say, journey = wording.say, result.journey
    pawns_left = len(result.board.puzzle.target) or 1
    facts = [Fact(say("solved.pawns"), str(pawns_left))]
    if result.stars:
        in_all = say("solved.in_all", stars=journey.stars, most=journey.most_stars)
        marks = star_marks(result.stars)
        facts.append(Fact(say("solved.stars"), f"{marks}  {in_all}", palette.NOTICE))
        facts.append(Fact(say("solved.boards"), say("solved.of", n=journey.solved, of=journey.boards)))
    if result.record:
        holder = wording.name(result.record.person, _NAME_WIDTH)
        facts.append(Fact(say("solved.record"), f"{result.record.moves} {holder}"))
    if result.streak:
        facts.append(Fact(say("solved.streak"), say("solved.days", n=result.streak), palette.NOTICE))
    if result.place:
        facts.append(Fact(say("solved.place"), say("solved.of", n=result.place, of=result.solvers)))
    return facts


def _notes(wording: Wording, result: Result) -> list[Message]:
    say, finish, par = wording.say, result.finish, result.board.par
    if finish.helped:
        return [Message(say("solved.helped"), palette.LABEL)]
    notes = []
    if finish.new_record:
        notes.append(Message(say("solved.new_record"), palette.NOTICE))
    elif finish.best_before and result.moves < finish.best_before:
        notes.append(Message(say("solved.new_best", n=finish.best_before), palette.NOTICE))
    if par:
        notes.append(_against_par(wording, result, par))
    return notes


def _against_par(wording: Wording, result: Result, par: int) -> Message:
    if result.moves < par:
        return Message(wording.say("solved.under_par"), palette.GOOD)
    if result.moves == par:
        return Message(wording.say("solved.at_par"), palette.GOOD)
    if result.stars == stars.SOLVED:
        return Message(wording.say("solved.next_star", n=stars.near_par(par)))
    if result.stars == stars.NEAR_PAR:
        return Message(wording.say("solved.next_star", n=par))
    return Message(wording.say("solved.over_par", n=result.moves - par))
