"""The game that two callers get without filling in a form, and which of them pours first.

The first seat has an edge. So two who have met before take it in turns.
"""

from collections.abc import Sequence

from engine.flut.clock import Clock
from engine.flut.game import Game, Proposal, Seat
from engine.flut.rules import Settings

SETTINGS = Settings(6, 6, "n", borders=True, players=2)
LIMIT_DAYS = 7


def proposal(clock: Clock | None, seats: Sequence[Seat], earlier_games: Sequence[Game]) -> Proposal:
    """`seats` keep their order, unless the first of them poured first when the two last met."""
    first, second = seats
    meetings = [game for game in earlier_games if game.moves and _ids(game.seats) == _ids(seats)]
    latest = max(meetings, key=lambda game: game.id, default=None)
    if latest and _ids(latest.seats[:1]) == _ids([first]):
        first, second = second, first
    return Proposal(SETTINGS, "turns", LIMIT_DAYS, (first, second), clock=clock)


def _ids(seats: Sequence[Seat]) -> set[str | None]:
    """None stands for the computer."""
    return {seat.person.id if seat.person else None for seat in seats}
