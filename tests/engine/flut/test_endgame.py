import random
from functools import cache

import pytest

from engine.fields import Field
from engine.flut.opponent import estimate, solve, solve_pours, thirds_left
from engine.flut.rules import Position, Settings
from tests.support.flut_boards import board, only_d4_wins, scattered

PLENTY = 10**6


@cache
def by_the_rules(position, seat, other):
    """The seat's share of the win, by trying every pour."""
    if winners := position.winners():
        return (seat in winners) / len(winners)
    if not position.can_pour(seat):
        return 1 - by_the_rules(position, other, seat)
    afters = [position.pour(seat, field) for field in position.legal_pours(seat)]
    return max(1 - by_the_rules(after, other, seat) for after in afters)


@pytest.mark.parametrize("gone", [(), (3,)])
@pytest.mark.parametrize("borders", [True, False])
@pytest.mark.parametrize("direction", "nx")
def test_proofs_agree_with_trying_every_pour(direction, borders, gone):
    outcomes = {0: "loss", 0.5: "draw", 1: "win"}
    rules = Settings(4, 3, direction, borders, players=2 + len(gone))
    rng = random.Random(1)
    seen = set()
    for _ in range(150):
        position = scattered(rules, rng, (0, 1, 1, 2, 2, 3, 3, 3, 3, 3), gone)
        if position.winners() or thirds_left(position) > 12:
            continue
        assert solve(position, 1, PLENTY) == outcomes[by_the_rules(position, 1, 2)]
        proved = solve_pours(position, 1, PLENTY)
        assert list(proved) == position.legal_pours(1)
        for field, outcome in proved.items():
            assert outcome == outcomes[1 - by_the_rules(position.pour(1, field), 2, 1)]
            seen.add(outcome)
    assert {"win", "loss"} <= seen


def test_it_finds_the_one_winning_pour():
    proved = solve_pours(only_d4_wins(), 2, PLENTY)
    assert [field for field, outcome in proved.items() if outcome == "win"] == [Field.parse("d4")]
    assert None not in proved.values()


def test_with_too_few_nodes_it_claims_nothing():
    assert solve(only_d4_wins(), 2, nodes=5) is None
    assert set(solve_pours(Position.empty(Settings(6, 6, "n", True, 2)), 1, nodes=50).values()) == {None}


def test_three_seats_are_refused():
    with pytest.raises(ValueError, match="two seats"):
        solve(Position.empty(Settings(3, 3, "n", True, 3)), 1, PLENTY)


def test_an_estimate_is_certain_only_with_a_proof():
    position = board("A1 .. B2 ..", ".. A2 .. B1", "A3 .. B3 A1")
    assert estimate(position, 1, PLENTY) == [1, 0]
    assert 0 < estimate(position, 1, nodes=1)[0] < 1
