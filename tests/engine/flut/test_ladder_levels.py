import random
from collections import defaultdict
from itertools import product

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.fields import Field
from engine.flut.game import LADDER_LEVELS, Seat
from engine.flut.opponent import choose_pour, ladder, solve_pours, tastes, thirds_left
from engine.flut.opponent.casual import Eyes, casual_pour
from engine.flut.opponent.mirror import thirds_mirrored
from engine.flut.opponent.patterns import patterns_for, states_of
from engine.flut.rules import Position, Settings
from engine.service.jobs import PourJob
from tests.benchmarks.ladder import mirrored_opening
from tests.benchmarks.opponents import match, play, share_of_win
from tests.support.flut_boards import board, examples, only_d4_wins, open_games, scattered


@pytest.fixture
def few_nodes(monkeypatch):
    monkeypatch.setattr(ladder, "nodes_for", lambda settings, nodes: min(nodes, 1500))


@pytest.mark.parametrize("level", LADDER_LEVELS)
def test_every_pour_is_legal_and_repeats_with_the_seed(level, few_nodes):
    @examples(8)
    @given(open_games(), st.sampled_from([1, 2]), st.sampled_from([None, Field(2, 1)]))
    def check(game, pours, last_pour):
        position, seat = game
        first, again = (choose_pour(position, seat, level, random.Random(1), pours, last_pour) for _ in "12")
        assert first in position.legal_pours(seat)
        assert first == again

    check()


def value_and_pours(position):
    patterns = patterns_for(position.settings, "duel")
    water = patterns.grid.water(position)
    states = states_of(water, patterns.grid.owned(position, 1), patterns.grid.owned(position, 2))
    return patterns.value(water, states), [
        patterns.grid.fields[pour] for pour in patterns.pours(water, states)
    ]


def redrawn(position, source):
    settings = position.settings
    places = [source(x, y) for y, x in product(range(settings.height), range(settings.width))]
    return Position(settings, bytes(position.cells[y * settings.width + x] for x, y in places))


@pytest.mark.parametrize("borders", [True, False])
@pytest.mark.parametrize("direction", "nx")
def test_patterns_read_a_board_as_its_mirror_image_and_list_the_legal_pours(direction, borders):
    position = scattered(Settings(6, 5, direction, borders, 2), random.Random(1), (0, 1, 2, 3))
    value, pours = value_and_pours(position)
    assert sorted(pours) == sorted(position.legal_pours(1))
    assert value_and_pours(redrawn(position, lambda x, y: (5 - x, y)))[0] == value
    assert value_and_pours(redrawn(position, lambda x, y: (x, 4 - y)))[0] == value


@pytest.mark.parametrize("direction", "nx")
def test_patterns_see_no_edge_where_floods_wrap(direction):
    position = scattered(Settings(6, 5, direction, False, 2), random.Random(1), (0, 1, 2, 3))
    rolled = redrawn(position, lambda x, y: ((x + 2) % 6, (y + 3) % 5))
    assert value_and_pours(rolled)[0] == value_and_pours(position)[0]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", [4, 7, 10])
def test_only_a_double_pour_dares_to_fill_up_beside_a_rival_chain(level, players, few_nodes):
    position = board("A1 B2 B2 B2 ..", ".. .. B2 B2 ..", ".. .. .. .. ..", ".. .. .. .. ..", players=players)
    assert choose_pour(position, 1, level, random.Random(1)) != Field.parse("a1")
    if level > 4:
        assert choose_pour(position, 1, level, random.Random(1), pours=2) == Field.parse("a1")


def casual(position, eyes, last_pour=None, seed=1):
    view = tastes.View.of(position, 1, last_pour)
    return str(casual_pour(view, eyes, 1, defaultdict(float), random.Random(seed)))


def test_short_sight_misses_the_longer_chain():
    position = board("A2 B2 B2 B2 B2 B2", "A3 A3 A3 B3 B3 B3", "B2 A2 B2 A3 B3 ..")
    assert casual(position, Eyes(glances=0, sight=1, care=0, patience=0)) == "b3"
    assert casual(position, Eyes(glances=0, sight=6, care=0, patience=0)) == "a1"


def test_without_care_it_fills_up_beside_a_rival_chain():
    position = board("A1 B2 B2", "A3 B3 A3", "B3 A3 ..")
    assert casual(position, Eyes(glances=2, sight=3, care=1, patience=0)) == "c3"
    assert "a1" in {
        casual(position, Eyes(glances=2, sight=3, care=0, patience=0), seed=seed) for seed in range(9)
    }


def test_the_last_pour_draws_a_weak_level_near():
    last_pour = Field(6, 6)
    position = Position.empty(Settings(8, 8, "n", True, 2)).pour(2, last_pour)
    pours = [choose_pour(position, 1, 2, random.Random(seed), last_pour=last_pour) for seed in range(20)]
    assert sum(abs(x - 6) + abs(y - 6) == 1 for x, y in pours) >= 15


@pytest.mark.parametrize(
    ("taste", "expected"),
    [
        (tastes.floods, "a1"),
        (tastes.beside_the_last_pour, "c2 b3 c3"),
        (tastes.the_shore, "a1 b1 c1 a2 c2 a3 b3 c3"),
        (tastes.the_middle, "b2"),
        (tastes.growing_its_chains, "b1 a2"),
        (tastes.fresh_buckets, "c1 a2 b2 c2 a3 b3"),
        (tastes.crowding_a_rival, "c2 b3 c3"),
        (tastes.topping_up, "b1"),
    ],
)
def test_each_taste_likes_what_it_says(taste, expected):
    view = tastes.View.of(board("A2 A1 ..", ".. .. ..", ".. .. B1"), 1, Field(2, 2))
    liked = taste(view)
    assert [str(field) for bucket, field in view.grid.fields.items() if bucket & liked] == expected.split()


def test_level_ten_finds_the_win_that_hard_misses():
    assert choose_pour(only_d4_wins(), 2, 10, random.Random(1)) == Field.parse("d4")


def test_level_ten_keeps_a_proved_win_even_if_its_search_is_blind(monkeypatch):
    monkeypatch.setattr(ladder, "nodes_for", lambda settings, nodes: 0)
    rng, tested = random.Random(1), 0
    while tested < 12:
        position = scattered(Settings(4, 4, "n", True, 2), rng, (0, 1, 1, 2, 3, 3, 3))
        if position.winners() or thirds_left(position) > 20:
            continue
        outcomes = solve_pours(position, 1, 10**6)
        if list(outcomes.values()).count("win") == 1:
            assert outcomes[choose_pour(position, 1, 10, rng)] == "win"
            tested += 1


@pytest.mark.parametrize(
    ("rows", "thirds"),
    [
        (("A1 .. B2", ".. B1 ..", "A2 .. B1"), 3),
        (("A3 .. ..", ".. .. ..", ".. .. A3"), 3),
        (("A1 .. B2", ".. .. ..", "A1 .. B1"), 0),
        (("A1 .. B2", ".. .. ..", "A2 .. A1"), 0),
    ],
)
def test_a_mirrored_board_is_noticed_whoever_has_the_centre(rows, thirds):
    assert thirds_mirrored(board(*rows), 1) == thirds


def test_level_ten_beats_the_mirror_even_with_few_nodes(few_nodes):
    for seed in range(2):
        rng = random.Random(seed)
        start, seat = mirrored_opening(5, rng)
        history = play(start, ["mirror", "10"], rng, defaultdict(list), seat)
        final_position, _ = history[-1]
        assert final_position.score(seat) > final_position.score(1) + 5


@pytest.mark.parametrize(("pairing", "games"), [("4:1", 30), ("5:3", 16), ("7:4", 12), ("7:2:2", 9)])
def test_a_higher_level_wins(pairing, games):
    names = pairing.split(":")
    played = match(Settings(5, 5, "n", True, len(names)), names, games, 1, defaultdict(list), openings=True)
    assert sum(share_of_win(*game) for game in played) > 0.65 * games


def test_a_stored_seat_and_a_job_carry_a_numbered_level():
    assert msgspec.json.decode('{"computer": 10}', type=Seat).taken
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode('{"computer": 11}', type=Seat)
    job = PourJob(only_d4_wins(), 2, 10, last_pour=Field(0, 2))
    assert msgspec.json.decode(msgspec.json.encode(job), type=PourJob).answer() == Field.parse("d4")
