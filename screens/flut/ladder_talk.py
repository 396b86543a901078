"""What a rival of the ladder says. It follows from the game alone, so every screen has it say the same."""

from itertools import islice, pairwise
from typing import Literal, NamedTuple

from engine.flut.game import Game
from screens.text.describe import short_rival_name
from screens.text.wording import Wording

Occasion = Literal["greeting", "own_flood", "callers_flood", "won", "lost"]

_BIG_FLOOD = 3  # buckets
_SEATS = 2
_ROUND = 2  # moves


class Talk(NamedTuple):
    rival: int
    occasion: Occasion | None  # None while it has nothing to say

    def words(self, wording: Wording) -> str:
        if not self.occasion:
            return ""
        return wording.say(f"rival_{self.rival}.{self.occasion}")

    def quoted(self, wording: Wording) -> str:
        """With the speaker's name, for a place that has no portrait."""
        return f"{short_rival_name(wording, self.rival)}: {self.words(wording)}"


def talk_in(game: Game) -> Talk | None:
    """None unless it is a duel with a rival."""
    if len(game.seats) != _SEATS:
        return None
    for number, seat in enumerate(game.seats, 1):
        if isinstance(seat.computer, int):
            return Talk(seat.computer, _occasion(game, number))
    return None


def _occasion(game: Game, rivals_seat: int) -> Occasion | None:
    if game.result:
        if len(game.result.winners) != 1 or game.result.excluded == "void":
            return None
        return "won" if rivals_seat in game.result.winners else "lost"
    if len(game.moves) <= _ROUND:
        return "greeting"
    filled, seat = max(_floods_of_last_round(game))
    if filled < _BIG_FLOOD:
        return None
    return "own_flood" if seat == rivals_seat else "callers_flood"


def _floods_of_last_round(game: Game) -> list[tuple[int, int]]:
    """The buckets that each move filled, and whose it was."""
    positions = islice(game.history(), len(game.moves) - _ROUND, None)
    floods = []
    for move, (before, after) in zip(game.moves[-_ROUND:], pairwise(positions), strict=True):
        floods.append((after.score(move.seat) - before.score(move.seat), move.seat))
    return floods
