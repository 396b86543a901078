"""What the board screen says about a game as it stands: who is awaited, and what happened meanwhile."""

from datetime import datetime
from itertools import islice, pairwise

from engine.flut.game import Game, Move
from engine.flut.pace import Schedule, clock_is_behind
from engine.flut.rules import TIMEOUT, seat_letter
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message


class Commentary:
    """Worked out once for each change, since a board is drawn at every key."""

    def __init__(
        self, wording: Wording, schedule: Schedule, game: Game, seat: int | None, now: datetime
    ) -> None:
        self._wording, self._schedule, self._game, self._seat, self._now = wording, schedule, game, seat, now
        self.awaited = schedule.awaited(game, now)
        self.can_pour = game.running and seat is not None and game.position.can_pour(seat)
        self.pours_left = schedule.pours_left(game, seat, now) if seat else 0
        self.seat_notes = {other: self._seat_note(other) for other in game.settings.seats}
        self.status = self._status()
        self.facts = self._facts()

    def _status(self) -> Message:
        game, seat, say = self._game, self._seat, self._wording.say
        if game.result:
            won = seat in game.result.winners
            return Message(
                describe.outcome(self._wording, game.seats, game.result, seat),
                palette.GOOD if won else palette.NOTICE,
            )
        if clock_is_behind(game, self._now):
            return Message(say("flut.clock_behind"), palette.BAD)
        if self.pours_left:
            return Message(say("flut.double" if self.pours_left > 1 else "flut.your_turn"), palette.GOOD)
        if seat and not game.position.can_pour(seat):
            return Message(say("refused.seat_gone" if seat in game.position.gone else "refused.out_of_moves"))
        if seat and (moment := self._schedule.next_pour(game, seat, self._now)):
            return Message(say("flut.next_pour", when=self._wording.when(moment)))
        if len(self.awaited) == 1:
            return Message(
                say("flut.waiting_for", name=describe.seat_name(self._wording, game.seat(self.awaited[0])))
            )
        return Message(say("flut.watching"))

    def _seat_note(self, seat: int) -> Message:
        game, say = self._game, self._wording.say
        last = next((move for move in reversed(game.moves) if move.seat == seat), None)
        if game.result and seat in game.result.winners:
            return Message(say("flut.winner"), palette.GOOD)
        if last and not last.is_pour:
            return Message(move_words(self._wording, last), palette.BAD)
        if seat in self.awaited:
            return Message(say("flut.to_pour"), palette.NOTICE)
        if game.running and not game.position.can_pour(seat):
            return Message(say("flut.no_moves"), palette.LABEL)
        return Message(say("flut.poured", bucket=last.move) if last else "", palette.LABEL)

    def _facts(self) -> list[Message]:
        game, say = self._game, self._wording.say
        facts = [
            f"{describe.rules(self._wording, game)}, {say('flut.rated' if game.rated else 'flut.unrated')}"
        ]
        if game.rated or game.pace == "daily":
            deadline = self._schedule.deadlines(game).get(self._seat or 0)
            facts.append(say("flut.deadline", when=self._wording.when(deadline)) if deadline else "")
        return [Message(fact, palette.LABEL) for fact in facts if fact]


def move_words(wording: Wording, move: Move, gain: int = 0) -> str:
    if not move.is_pour:
        return wording.say("flut.timed_out" if move.move == TIMEOUT else "flut.resigned")
    return f"{move.move}+{gain}" if gain else move.move


def moves_since(wording: Wording, game: Game, seen: int, most: int) -> str:
    """The latest moves that fit in `most` characters, each with the buckets that it filled."""
    steps = islice(zip(game.moves, pairwise(game.history()), strict=True), seen, None)
    gains = [(move, after.score(move.seat) - before.score(move.seat)) for move, (before, after) in steps]
    words = [f"{seat_letter(move.seat)}:{move_words(wording, move, gain)}" for move, gain in gains]
    shown = len(words)
    while shown > 1 and len(", ".join(words[-shown:])) + 4 > most:
        shown -= 1
    return "... " * (shown < len(words)) + ", ".join(words[-shown:])
