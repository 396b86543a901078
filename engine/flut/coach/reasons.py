"""Why one pour is better than another, where that can be seen without a search."""

from typing import NamedTuple

from engine.flut.coach.findings import Slip
from engine.flut.rules import FULL, Position

_WORTH_TELLING = 2  # buckets


class FillsMore(NamedTuple):
    buckets: int  # that the better pour fills


class LeavesLess(NamedTuple):
    """The biggest flood of the next seat to pour, after each of the two pours."""

    seat: int
    as_played: int
    if_better: int


def plain_reason(position: Position, slip: Slip) -> FillsMore | LeavesLess | None:
    """`position` is the one before the slip. None if the point lies deeper."""
    as_played = position.pour(slip.seat, slip.played)
    if_better = position.pour(slip.seat, slip.better)
    if if_better.score(slip.seat) - as_played.score(slip.seat) >= _WORTH_TELLING:
        return FillsMore(if_better.score(slip.seat) - position.score(slip.seat))
    rivals = [seat for seat in as_played.able_seats() if seat != slip.seat]
    if not rivals:
        return None
    rival = next((seat for seat in rivals if seat > slip.seat), rivals[0])
    floods = LeavesLess(rival, biggest_flood(as_played, rival), biggest_flood(if_better, rival))
    if floods.as_played - floods.if_better >= _WORTH_TELLING:
        return floods
    return None


def biggest_flood(position: Position, seat: int) -> int:
    """The most buckets that the seat could fill with one pour."""
    if position.winners():
        return 0
    nearly_full = [field for field in position.legal_pours(seat) if position[field].thirds == FULL - 1]
    scores = [position.pour(seat, field).score(seat) for field in nearly_full]
    return max(scores, default=position.score(seat)) - position.score(seat)
