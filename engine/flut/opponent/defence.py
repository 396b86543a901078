"""The other side of a daily puzzle. It plays by proof alone, so it is the same for every caller.

If it can win, it does. If it cannot, it picks the pour that makes the solver's win hardest to find.
"""

from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent.endgame import Endgame, thirds_left
from engine.flut.puzzle import Play, Reply

_ENOUGH_NODES = 10**9  # the calendar holds only puzzles that are quick to prove


class _Ease(NamedTuple):
    """How easy a position is for the solver. They compare field by field, and less is harder."""

    can_finish: bool  # one pour ends the game
    winning_share: float  # of the solver's legal pours


_EASIEST = _Ease(can_finish=True, winning_share=1)


class Defence:
    def __init__(self, play: Play) -> None:
        """It is the solver's turn in `play`."""
        self._solver = play.seat
        self._endgame = Endgame(play.position, play.seat, _ENOUGH_NODES)

    def reply(self, play: Play, field: Field) -> Reply:
        play = play.after(field)
        still_wins = self.solver_wins(play)
        pours = []
        while play.seat != self._solver and not play.position.winners():
            pours.append(self._most_stubborn(play) if still_wins else self._refutation(play))
            play = play.after(pours[-1])
        return Reply(still_wins, tuple(pours))

    def solver_wins(self, play: Play) -> bool:
        outcome = self._endgame.outcome_at(play.position, play.seat)
        if play.seat == self._solver:
            return outcome == "win"
        return outcome == "loss"

    def _refutation(self, play: Play) -> Field:
        """Of the pours that win, the one that fills most, which best shows what was wrong."""
        fields = play.position.legal_pours(play.seat)
        fields.sort(key=lambda field: play.after(field).position.score(play.seat), reverse=True)
        return next(field for field in fields if not self.solver_wins(play.after(field)))

    def _most_stubborn(self, play: Play) -> Field:
        """Among equals, the one that leaves the longest game."""
        fields = play.position.legal_pours(play.seat)
        fields.sort(key=lambda field: thirds_left(play.after(field).position), reverse=True)
        hardest, choice = _EASIEST, fields[0]
        for field in fields:
            ease = self._ease(play.after(field), hardest)
            if ease < hardest:
                hardest, choice = ease, field
        return choice

    def _ease(self, play: Play, to_beat: _Ease) -> _Ease:
        """Stops counting once it is clear that this is no harder than `to_beat`."""
        if play.position.winners() or play.seat != self._solver:
            return _EASIEST
        sequels = [play.after(field) for field in play.position.legal_pours(self._solver)]
        can_finish = any(self._solver in sequel.position.winners() for sequel in sequels)
        wins = 0
        for sequel in sequels:
            if _Ease(can_finish, wins / len(sequels)) >= to_beat:
                break
            if self.solver_wins(sequel):
                wins += 1
        return _Ease(can_finish, wins / len(sequels))
