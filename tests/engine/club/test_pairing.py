from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.club import pairing
from engine.club.pairing import Pairing

SIZES = range(2, 65)


def paired_rounds(size, rng, leaving=0.0):
    """Yields those who are in and their pairing. The table comes out in any order after each round."""
    order, earlier = list(range(size)), Pairing([], [])
    for _ in range(pairing.rounds_for(size)):
        new = pairing.pair_round(size, order, earlier)
        yield order, new
        earlier = Pairing(earlier.pairs + new.pairs, earlier.byes + new.byes)
        order = [entrant for entrant in rng.sample(order, len(order)) if rng.random() >= leaving]


@pytest.mark.parametrize("leaving", [0.0, 0.2, 0.6, 0.9])
def test_no_pair_meets_twice_and_nobody_has_two_byes(leaving):
    rng = Random(1)
    for size in [*SIZES] * 10:
        met, byes = Counter(), Counter()
        for order, new in paired_rounds(size, rng, leaving):
            assert all(one != other and {one, other} <= set(order) for one, other in new.pairs)
            assert set(new.byes) <= set(order)
            met.update(map(frozenset, new.pairs))
            byes.update(new.byes)
        assert set(met.values()) == {1}
        assert set(byes.values()) <= {1}


def test_while_nobody_leaves_all_have_as_many_opponents_or_a_bye_for_one():
    rng = Random(2)
    for size in [*SIZES] * 10:
        for order, new in paired_rounds(size, rng):
            pairings = Counter([*(entrant for pair in new.pairs for entrant in pair), *new.byes])
            assert pairings == dict.fromkeys(order, pairing.opponents_in_a_round(size)), size
            assert size % 2 or not new.byes


def test_a_small_field_is_a_round_robin_and_a_swiss_has_opponents_enough_for_a_knock_out():
    for size in SIZES:
        pairs = [pair for _, new in paired_rounds(size, Random(3)) for pair in new.pairs]
        if size <= 6:
            assert pairs == list(combinations(range(size), 2))
        else:
            assert 2 ** (pairing.rounds_for(size) * pairing.opponents_in_a_round(size)) >= size


def test_neighbours_meet_unless_they_have_met_and_the_lowest_without_a_bye_get_one():
    new = pairing.pair_round(7, range(7), Pairing([(1, 0)], [6]))
    assert new.pairs[:3] == [(0, 2), (1, 3), (4, 6)]
    assert new.byes == [5, 4]


def test_pairing_is_quick_even_if_all_the_lowest_have_met(monkeypatch):
    """Counted in steps. It is the worst for a search that pairs from the top."""
    steps, real = [], pairing._all_paired
    monkeypatch.setattr(pairing, "_all_paired", lambda *args: steps.append(1) or real(*args))
    met = [pair for low in range(0, 64, 4) for pair in combinations(range(low, low + 4), 2)]
    assert len(pairing.pair_round(64, range(64), Pairing(met, [])).pairs) == 96
    assert len(steps) < 1000
