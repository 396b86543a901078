import random
from collections import defaultdict
from functools import cache
from itertools import cycle, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refused
from engine.fields import Field
from engine.flut.opponent import choose_pour, outlook
from engine.flut.opponent.bitboard import grid_for
from engine.flut.rules import Position, Settings
from tests.benchmarks.opponents import LEVELS, match, share_of_win
from tests.support.flut_boards import board, examples, open_games, scattered

THINKERS = ["normal", "hard"]


@examples(150)
@given(open_games(), st.integers(0, 10**6))
def test_the_bitboard_pours_as_the_rules_do(game, seed):
    position, seat = game
    grid = grid_for(position.settings)
    water, own = grid.water(position), grid.owned(position, seat)
    for bucket in random.Random(seed).choices(grid.pours(water, own), k=4):
        after = position.pour(seat, grid.fields[bucket])
        new_water, taken, filled = grid.pour(water, bucket)
        assert new_water == grid.water(after)
        assert own & ~filled | taken == grid.owned(after, seat)
        assert filled.bit_count() == after.score(seat) - position.score(seat)


@examples(60)
@given(open_games(range(3, 7)))
def test_the_bitboard_leaves_out_only_pours_that_repeat_another(game):
    position, seat = game
    grid = grid_for(position.settings)
    pours = grid.pours(grid.water(position), grid.owned(position, seat))
    reached = {position.pour(seat, grid.fields[bucket]) for bucket in pours}
    assert reached == {position.pour(seat, field) for field in position.legal_pours(seat)}


@pytest.mark.parametrize(("level", "count"), [("easy", 40), ("normal", 40), ("hard", 10)])
def test_every_pour_is_legal(level, count):
    @examples(count)
    @given(open_games(), st.sampled_from([1, 2]))
    def check(game, pours):
        position, seat = game
        assert choose_pour(position, seat, level, random.Random(1), pours) in position.legal_pours(seat)

    check()


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", LEVELS)
def test_play_varies_with_the_seed_and_repeats_with_it(level, players):
    position = Position.empty(Settings(3, 3, "n", False, players))
    first, again, *others = (choose_pour(position, 1, level, random.Random(seed)) for seed in (1, 1, 2, 3))
    assert first == again
    assert {first} != set(others)


# These pin today's levels, whose strength the benchmark measured. Measure again before changing one.
SEEDED_GAMES = [
    ("easy", Settings(4, 4, "n", True, 2), 1, "c1a3d2a3c1a3c1b3b2b3a1b2d3a2d4b1d4c2d4d2"),
    ("normal", Settings(5, 4, "n", True, 2), 1, "c2b1a3d3e2d3b4b1a3d1e2e4a2d4a2d4c2b2b3d1b3d2e2d1a2e1a4e3a4"),
    ("normal", Settings(4, 4, "x", False, 3), 1, "b1c1d3a3d1d3a3c1a4b1d1c3a1a2c4c2d2c3a1b2b3b4d4b3b1d1c3a1"),
    ("normal", Settings(4, 3, "n", True, 2), 2, "c2c2d3a2b2b2a2a2d1d1c1c1"),
    ("hard", Settings(4, 3, "n", True, 2), 1, "c2b1a3d3a2b1c2d1b3b2a3d3a2a1d2c1b3b1a2"),
    ("hard", Settings(3, 3, "n", False, 2), 2, "b1b1a2c3a3a3a2a2b1c1"),
    ("hard", Settings(3, 3, "n", True, 3), 1, "b2b1a1b2c3a1a3c3c1a3b1a1a3c3c1"),
]


@pytest.mark.parametrize(("level", "rules", "pours_a_turn", "expected"), SEEDED_GAMES)
def test_a_seeded_game_is_the_same_on_any_machine(level, rules, pours_a_turn, expected):
    position = Position.empty(rules)
    rng = random.Random(1)
    turns = cycle(product(rules.seats, range(pours_a_turn, 0, -1)))
    played = ""
    while not position.winners():
        seat, pours = next(turns)
        if position.can_pour(seat):
            field = choose_pour(position, seat, level, rng, pours)
            position = position.pour(seat, field)
            played += str(field)
            assert expected.startswith(played)
    assert played == expected


@pytest.mark.parametrize(("seat", "reason"), [(2, "out_of_moves"), (3, "seat_gone")])
def test_a_seat_that_cannot_pour_is_refused(seat, reason):
    position = board("A1 A1 A1", "B3 B3 B3", "C1 A1 A1", players=3, gone=[3])
    with pytest.raises(Refused, match=reason):
        choose_pour(position, seat, "hard", random.Random(1))


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", THINKERS)
def test_it_floods_a_chain_before_the_rival_can(level, players):
    position = board("A2 B2 B2 B2", ".. .. .. B2", ".. .. .. ..", "A1 .. .. ..", players=players)
    assert choose_pour(position, 1, level, random.Random(1)) == Field.parse("a1")


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", THINKERS)
def test_only_a_double_pour_dares_to_fill_up_beside_a_rival_chain(level, players):
    position = board("A1 B2 B2 B2", ".. .. B2 B2", ".. .. .. ..", ".. .. .. ..", players=players)
    assert choose_pour(position, 1, level, random.Random(1), pours=2) == Field.parse("a1")
    assert choose_pour(position, 1, level, random.Random(1)) != Field.parse("a1")


@cache
def perfect_winners(position, seat):
    if winners := position.winners():
        return winners
    if not position.can_pour(seat):
        return perfect_winners(position, 3 - seat)
    ends = [perfect_winners(position.pour(seat, field), 3 - seat) for field in position.legal_pours(seat)]
    return max(ends, key=lambda winners: (seat in winners) / len(winners))


def test_hard_wins_endgames_that_can_be_thrown_away():
    rng, tested = random.Random(1), 0
    while tested < 8:
        position = scattered(Settings(3, 3, "n", True, 2), rng, (1, 1, 1, 2, 2, 3, 3, 3))
        fields = [] if position.winners() else position.legal_pours(1)
        winning = [field for field in fields if perfect_winners(position.pour(1, field), 2) == [1]]
        if 0 < len(winning) < len(fields) / 2:
            assert choose_pour(position, 1, "hard", rng) in winning
            tested += 1


@pytest.mark.parametrize(
    ("pairing", "least", "most"),
    [("easy:random", 0.6, 0.95), ("normal:easy", 0.85, 1), ("normal:greedy:greedy", 0.7, 1)],
)
def test_the_quick_levels_keep_their_strength(pairing, least, most):
    names = pairing.split(":")
    count = 60 if names[0] == "easy" else 12
    games = match(Settings(5, 5, "n", True, len(names)), names, count, 1, defaultdict(list))
    assert least <= sum(share_of_win(*game) for game in games) / count <= most


@examples(25)
@given(open_games(), st.integers(0, 5))
def test_the_outlook_shares_one_win_among_the_seats_still_there(game, mover):
    position, _ = game
    to_move = mover % position.settings.players + 1
    chances = outlook(position, to_move)
    assert len(chances) == position.settings.players
    assert sum(chances) == pytest.approx(1)
    assert min(chances) >= 0
    assert all(chances[seat - 1] == 0 for seat in position.gone)
    assert chances == outlook(position, to_move)


def test_the_outlook_of_a_finished_game_is_its_result():
    assert outlook(board("A3 A3 A3", "A3 A3 B1", ".. .. .."), 2) == [1, 0]
    assert outlook(board("A3 A3 A3", "A3 C3 B3", "B3 B3 B3", players=3), 1) == [0.5, 0.5, 0]


@pytest.mark.parametrize("players", [2, 3])
def test_the_outlook_favours_whoever_gets_to_a_shared_chain_first(players):
    position = board("A2 A2 B2 B2", "A2 A2 B2 B2", ".. .. .. ..", ".. .. .. ..", players=players)
    assert outlook(position, 1)[0] > 0.8
    assert outlook(position, 2)[1] > 0.8


def test_the_outlook_counts_a_score_that_stands():
    position = board("C3 C3 C3 C3", "C3 A3 B3 A3", "A1 A1 B3 B1", players=3)
    assert outlook(position, 1)[2] > 0.9


def test_the_outlook_passes_the_move_on_from_a_seat_that_cannot_pour():
    rows = "A2 A2 C2 C2", "A2 A2 C2 C2", ".. .. .. ..", ".. .. .. .."
    without_b = board(*rows, players=4, gone=[2, 4])
    assert outlook(without_b, 2) == outlook(without_b, 3) != outlook(without_b, 1)
    assert outlook(without_b, 4) == outlook(without_b, 1)


@pytest.mark.parametrize(
    ("position", "chances"),
    [
        (board("A1 .. B2 ..", ".. A2 .. B1", "A3 .. B3 A1"), [0.919, 0.081]),
        (board("A3 A3 B3 B1", "A1 B3 A3 B3", "A1 B2 B3 A1"), [0.5, 0.5]),
        (board("A1 .. B2 C1", "C2 A2 .. B1", "A3 C3 B3 ..", players=3), [0.066, 0.923, 0.011]),
        (board("A1 B3 B1 C1", "C1 A3 A1 B1", "A3 C3 B3 C3", players=3), [0.922, 0.02, 0.057]),
        (board("A3 B3 B3 C3", "C3 B3 A3 C3", "A1 A3 B3 A1", players=3), [0.988, 0.012, 0.0]),
        (Position.empty(Settings(12, 12, "n", True, 2)).pour(2, Field(1, 2)), [0.479, 0.521]),
    ],
)
def test_the_outlook_keeps_the_scale_that_it_was_fitted_to(position, chances):
    assert outlook(position, 1) == pytest.approx(chances, abs=0.001)
