"""What the coach has to say about a finished game."""

from msgspec import Struct

from engine.fields import Field

Chances = list[float]  # each seat's chance to win, in seat order


class Slip(Struct, frozen=True):
    """A pour that cost its seat much of its chance to win."""

    moves_before: int
    seat: int
    played: Field
    better: Field
    chance_as_played: float
    chance_if_better: float
    is_proven: bool  # then each chance is 1 for a win, 0.5 for a draw or 0

    @property
    def cost(self) -> float:
        return self.chance_if_better - self.chance_as_played


class Findings(Struct, frozen=True):
    chances: list[Chances]  # before the first move, and after each
    slips: list[Slip]  # those that decided the game, in the order of play
