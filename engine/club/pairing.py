"""Who meets whom in a tournament. Entrants are plain numbers here.

A game between callers who never meet takes about eleven days, so a month has room for only two rounds.
An entrant therefore meets several others in each round, all at once. In a small field that is everybody, in
one round. A larger one is Swiss: the first round is by lot, and the second pairs neighbours in the table.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

LARGEST_ROUND_ROBIN = 6
_SWISS_ROUNDS = 2
_LARGEST_SMALL_SWISS = 16

Pair = tuple[int, int]


class Pairing(NamedTuple):
    pairs: list[Pair]
    byes: list[int]


def is_round_robin(size: int) -> bool:
    return size <= LARGEST_ROUND_ROBIN


def rounds_for(size: int) -> int:
    return 1 if is_round_robin(size) else _SWISS_ROUNDS


def opponents_in_a_round(size: int) -> int:
    """In a Swiss they add up to at least the rounds that a knock-out would need."""
    if is_round_robin(size):
        return size - 1
    return 2 if size <= _LARGEST_SMALL_SWISS else 3


def pair_round(size: int, order: Sequence[int], earlier: Pairing) -> Pairing:
    """`size` is the field's at the start, and `order` has those who are still in, the best first.

    No two meet again, and nobody gets a second bye. Whoever cannot be paired within that has fewer games.
    """
    if is_round_robin(size):
        return Pairing(list(combinations(order, 2)), [])
    met = _both_ways(earlier.pairs)
    had_a_bye = set(earlier.byes)
    pairing = Pairing([], [])
    for _ in range(opponents_in_a_round(size)):
        pairs, left_over = _one_opponent_each(order, met, had_a_bye)
        byes = [entrant for entrant in left_over if entrant not in had_a_bye]
        met |= _both_ways(pairs)
        had_a_bye.update(byes)
        pairing.pairs.extend(pairs)
        pairing.byes.extend(byes)
    return pairing


def _one_opponent_each(
    order: Sequence[int], met: set[Pair], had_a_bye: set[int]
) -> tuple[list[Pair], Sequence[int]]:
    """The pairs, and who is left over: as few as can be, and if possible the lowest who have had no bye."""
    lowest_first = order[::-1]
    by_claim_to_a_bye = sorted(lowest_first, key=lambda entrant: entrant in had_a_bye)
    for count in range(len(order) % 2, len(order), 2):
        for left_over in combinations(by_claim_to_a_bye, count):
            pairs = _all_paired([entrant for entrant in order if entrant not in left_over], met)
            if pairs is not None:
                return pairs, left_over
    return [], order


def _all_paired(order: list[int], met: set[Pair]) -> list[Pair] | None:
    """The first gets the nearest opponent that leaves the rest able to pair. None if there is no way.

    It never backtracks far: nobody has met more than five others, so any twelve can be paired.
    """
    if not order:
        return []
    first, *others = order
    for opponent in others:
        if (first, opponent) in met:
            continue
        rest = _all_paired([entrant for entrant in others if entrant != opponent], met)
        if rest is not None:
            return [(first, opponent), *rest]
    return None


def _both_ways(pairs: Iterable[Pair]) -> set[Pair]:
    return {pair for one, other in pairs for pair in ((one, other), (other, one))}
