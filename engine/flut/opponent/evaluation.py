"""What a seat's unfinished buckets are worth, in full buckets at the end. Looks no move ahead."""

from msgspec import Struct

from engine.flut.opponent.bitboard import Grid, Water

# What lies beside a side's buckets, beside one or more of its twos, and beside several of its twos.
Influence = tuple[int, int, int]


class Weights(Struct, frozen=True):
    """Per bucket. A "one" holds one third and a "two" two; the patterns overlap and add up."""

    one: float
    one_beside_rival: float
    one_beside_own_two: float
    one_under_threat: float  # a single rival two would flood it and keep it
    two: float
    two_beside_rival: float
    two_beside_own_two: float
    chain_beside_rival: float  # a two beside a rival, and beside several own twos
    empty_beside: float  # beside an own bucket, and no rival two near
    empty_claimed: float  # beside an own two, and no rival near


# A least-squares fit to the final margins of games that the search played against itself.
TO_MOVE = Weights(
    one=0.79,
    one_beside_rival=-0.32,
    one_beside_own_two=0.32,
    one_under_threat=-0.70,
    two=1.22,
    two_beside_rival=0.10,
    two_beside_own_two=0.22,
    chain_beside_rival=1.36,
    empty_beside=0.16,
    empty_claimed=0.31,
)
WAITING = Weights(
    one=0.75,
    one_beside_rival=-0.71,
    one_beside_own_two=0.40,
    one_under_threat=-0.65,
    two=1.25,
    two_beside_rival=0.49,
    two_beside_own_two=0.22,
    chain_beside_rival=0.96,
    empty_beside=0.16,
    empty_claimed=0.28,
)
TEMPO = 0.60  # what having the move is worth

BUCKETS_PER_NODE = 4  # a flood of this size takes about as long as an evaluation


def influence(grid: Grid, own: int, own_twos: int) -> Influence:
    beside_any, _ = grid.beside(own)
    beside_two, beside_several_twos = grid.beside(own_twos)
    return beside_any, beside_two, beside_several_twos


def worth(weights: Weights, water: Water, own: int, ours: Influence, theirs: Influence) -> float:
    empty, ones, twos = water
    by_own, by_own_two, by_several_own_twos = ours
    by_rival, by_rival_two, by_several_rival_twos = theirs
    total = weights.empty_beside * (empty & by_own & ~by_rival_two).bit_count()
    own_ones = own & ones
    if own_ones:
        by_single_rival_two = by_rival_two ^ by_several_rival_twos
        total += (
            weights.one * own_ones.bit_count()
            + weights.one_beside_rival * (own_ones & by_rival).bit_count()
            + weights.one_beside_own_two * (own_ones & by_own_two).bit_count()
            + weights.one_under_threat * (own_ones & by_single_rival_two).bit_count()
        )
    own_twos = own & twos
    if own_twos:
        front = own_twos & by_rival
        total += (
            weights.two * own_twos.bit_count()
            + weights.two_beside_rival * front.bit_count()
            + weights.two_beside_own_two * (own_twos & by_own_two).bit_count()
            + weights.chain_beside_rival * (front & by_several_own_twos).bit_count()
            + weights.empty_claimed * (empty & by_own_two & ~by_rival).bit_count()
        )
    return total
