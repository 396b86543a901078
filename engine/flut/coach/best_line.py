"""Perfect play by both seats, from a position small enough to solve to the end of its game."""

from engine.fields import Field
from engine.flut.coach.reasons import biggest_flood
from engine.flut.opponent import solve_pours
from engine.flut.puzzle import other_seat
from engine.flut.rules import Position

_NODES = 200_000  # far more than any lesson takes
_RANKS = {"win": 2, "draw": 1, "loss": 0, None: 0}


def best_line(position: Position, seat: int) -> list[tuple[int, Field]]:
    """Each pour with its seat. `seat` is to move, and is skipped if it cannot pour."""
    line = []
    while not position.winners():
        if position.can_pour(seat):
            field = _plainest_best_pour(position, seat)
            line.append((seat, field))
            position = position.pour(seat, field)
        seat = other_seat(seat)
    return line


def _plainest_best_pour(position: Position, seat: int) -> Field:
    """Of the pours with the best outcome, the one whose point a learner sees soonest."""
    outcomes = solve_pours(position, seat, _NODES)

    def merit(field: Field) -> tuple[int, bool, int, int]:
        after = position.pour(seat, field)
        wins_at_once = after.winners() == [seat]
        rival = other_seat(seat)
        lead = after.score(seat) - after.score(rival) - biggest_flood(after, rival)
        return _RANKS[outcomes[field]], wins_at_once, lead, after.score(seat)

    return max(outcomes, key=merit)
