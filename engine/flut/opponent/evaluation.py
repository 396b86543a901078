"""What a seat's unfinished buckets are worth, in buckets at the end. Looks no move ahead."""

from typing import NamedTuple

from engine.flut.opponent.bitboard import Grid, Levels

Influence = tuple[int, int, int]  # beside a side's buckets, beside its twos, beside several of its twos


class Weights(NamedTuple):
    """Per bucket. A "one" holds one third and a "two" two; the patterns overlap and add up."""

    one: float
    one_beside_rival: float
    one_beside_own_two: float
    one_under_threat: float  # a single rival two would flood it and keep it
    two: float
    two_beside_rival: float
    two_beside_own_two: float
    chain_beside_rival: float
    empty_beside: float
    empty_claimed: float  # beside an own two, and no rival near


# A least-squares fit to the final margins of games that the search played against itself.
TO_MOVE = Weights(0.79, -0.32, 0.32, -0.70, 1.22, 0.10, 0.22, 1.36, 0.16, 0.31)
WAITING = Weights(0.75, -0.71, 0.40, -0.65, 1.25, 0.49, 0.22, 0.96, 0.16, 0.28)
TEMPO = 0.60

BUCKETS_PER_NODE = 4  # a flood of this size takes about as long as an evaluation


def influence(grid: Grid, own: int, own_twos: int) -> Influence:
    beside_two, beside_several = grid.beside(own_twos)
    return grid.beside(own)[0], beside_two, beside_several


def worth(weights: Weights, levels: Levels, own: int, ours: Influence, theirs: Influence) -> float:
    one, contested, backed, threatened, two, facing, paired, chained, near, claimed = weights
    empty, ones, twos = levels
    by_own, by_own_two, by_own_twos = ours
    by_rival, by_rival_two, by_rival_twos = theirs
    total = near * (empty & by_own & ~by_rival_two).bit_count()
    if ones := ones & own:
        total += (
            one * ones.bit_count()
            + contested * (ones & by_rival).bit_count()
            + backed * (ones & by_own_two).bit_count()
            + threatened * (ones & (by_rival_two ^ by_rival_twos)).bit_count()
        )
    if twos := twos & own:
        front = twos & by_rival
        total += (
            two * twos.bit_count()
            + facing * front.bit_count()
            + paired * (twos & by_own_two).bit_count()
            + chained * (front & by_own_twos).bit_count()
            + claimed * (empty & by_own_two & ~by_rival).bit_count()
        )
    return total
