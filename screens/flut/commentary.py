"""What the board screen says about a game as it stands: who is awaited, and what happened meanwhile."""

from datetime import datetime
from itertools import islice, pairwise

from engine.flut.game import Game, Move
from engine.flut.pace import Schedule, clock_is_behind
from engine.flut.rules import TIMEOUT, Position
from screens.flut.ladder_talk import talk_in
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message

_NAME_WIDTH = 14
_EARLIER_MOVES = "... "


class Commentary:
    """Worked out once for each change, since a board is drawn at every key."""

    def __init__(
        self, wording: Wording, schedule: Schedule, game: Game, own_seat: int | None, now: datetime
    ) -> None:
        self._wording = wording
        self._say = wording.say
        self._schedule = schedule
        self._game = game
        self._own_seat = own_seat  # None for a caller who only watches
        self._now = now

        self.awaited = schedule.awaited(game, now)
        self.can_pour = game.running and own_seat is not None and game.position.can_pour(own_seat)
        self.pours_left = schedule.pours_left(game, own_seat, now) if own_seat else 0
        self.seat_notes = {seat: self._seat_note(seat) for seat in game.settings.seats}
        self.status = self._status()
        self.talk = talk_in(game)
        self.facts = [Message(fact, palette.LABEL) for fact in self._facts()]

    def status_with_talk(self) -> Message:
        """For a screen with no other place for a rival's words. The first turn keeps its instructions."""
        if not self.talk or self.talk.occasion not in ("own_flood", "callers_flood") or not self.pours_left:
            return self.status
        return Message(f"{self._say('ladder.your_turn')} {self.talk.quoted(self._wording)}", palette.NOTICE)

    def _status(self) -> Message:
        game = self._game
        if game.result and game.result.excluded == "void":
            return Message(self._say("flut.excluded_void"), palette.NOTICE)
        if game.result:
            outcome = describe.outcome(self._wording, game.seats, game.result, self._own_seat)
            has_won = self._own_seat in game.result.winners
            return Message(outcome, palette.GOOD if has_won else palette.NOTICE)
        if clock_is_behind(game, self._now):
            return Message(self._say("flut.clock_behind"), palette.BAD)
        if self.pours_left > 1:
            return Message(self._say("flut.double"), palette.GOOD)
        if self.pours_left == 1:
            return Message(self._say("flut.your_turn"), palette.GOOD)
        if self._own_seat:
            return Message(self._why_not_now(self._own_seat))
        return Message(self._who_is_awaited())

    def _why_not_now(self, seat: int) -> str:
        if seat in self._game.position.gone:
            return self._say("refused.seat_gone")
        if not self.can_pour:
            return self._say("refused.out_of_moves")
        next_pour = self._schedule.next_pour(self._game, seat, self._now)
        if next_pour:
            return self._say("flut.next_pour", when=self._wording.when(next_pour))
        return self._who_is_awaited()

    def _who_is_awaited(self) -> str:
        if len(self.awaited) != 1:
            return self._say("flut.watching")
        name = describe.names_at_table(self._wording, self._game.seats)[self.awaited[0] - 1]
        return self._say("flut.waiting_for", name=name)

    def _seat_note(self, seat: int) -> Message:
        game = self._game
        last_move = next((move for move in reversed(game.moves) if move.seat == seat), None)
        if game.result and seat in game.result.winners:
            return Message(self._say("flut.winner"), palette.GOOD)
        if last_move and not last_move.is_pour:
            return Message(how_seat_left(self._wording, last_move), palette.BAD)
        has_running_clock = seat == self._schedule.seat_on_the_clock(game)  # which says as much
        if seat in self.awaited and not has_running_clock:
            return Message(self._say("flut.to_pour"), palette.NOTICE)
        if game.running and not game.position.can_pour(seat):
            return Message(self._say("flut.no_moves"), palette.LABEL)
        if last_move:
            return Message(self._say("flut.poured", bucket=last_move.move), palette.LABEL)
        return Message("", palette.LABEL)

    def _facts(self) -> list[str]:
        game = self._game
        facts = [f"{describe.rules(self._wording, game)}, {self._stakes()}"]
        if game.result and game.result.excluded:
            facts.append(self._say(f"flut.excluded_{game.result.excluded}"))
        if self._own_seat and not game.clock:
            deadline = self._schedule.deadlines(game).get(self._own_seat)
            if deadline:
                facts.append(self._say("flut.deadline", when=self._wording.when(deadline)))
        return facts

    def _stakes(self) -> str:
        if self._game.practice:
            return self._say("flut.practice")
        if self._game.origin.kind == "ladder":
            return self._say("ladder.stakes")
        return self._say("flut.rated" if self._game.rated else "flut.unrated")


def move_in_words(wording: Wording, move: Move, before: Position, after: Position) -> str:
    """A pour that filled buckets says how many, as in `c3+2`."""
    if not move.is_pour:
        return how_seat_left(wording, move)
    gain = after.score(move.seat) - before.score(move.seat)
    return f"{move.move}+{gain}" if gain else move.move


def moves_since(wording: Wording, game: Game, moves_seen: int, width: int) -> str:
    """As many of the latest unseen moves as fit in `width`."""
    steps = pairwise(islice(game.history(), moves_seen, None))
    names = describe.names_at_table(wording, game.seats, _NAME_WIDTH)
    words = []
    for move, (before, after) in zip(game.moves[moves_seen:], steps, strict=True):
        words.append(f"{names[move.seat - 1]} {move_in_words(wording, move, before, after)}")
    opening = ""
    while len(words) > 1 and len(_EARLIER_MOVES + ", ".join(words)) > width:
        del words[0]
        opening = _EARLIER_MOVES
    return opening + ", ".join(words)


def how_seat_left(wording: Wording, move: Move) -> str:
    return wording.say("flut.timed_out" if move.move == TIMEOUT else "flut.resigned")
