"""Flut positions for the tests of the computer's play."""

import random
from itertools import cycle

from hypothesis import settings
from hypothesis import strategies as st

from engine.flut.rules import PLAYER_COUNTS, SIZES, Position, Settings


def board(*rows, players=2, gone=()):
    names = [name for row in rows for name in row.split()]
    cells = bytes(0 if name == ".." else "_ABCDEF".index(name[0]) * 4 + int(name[1]) for name in names)
    return Position(Settings(len(names) // len(rows), len(rows), "n", True, players), cells, frozenset(gone))


def scattered(rules, rng, thirds, gone=()):
    levels = rng.choices(thirds, k=rules.width * rules.height)
    cells = bytes(level and rng.choice(rules.seats) * 4 + level for level in levels)
    return Position(rules, cells, frozenset(gone))


def only_d4_wins():
    """Seat 2 is to move, and `hard` misses the win."""
    pours = "c3 b2 c1 d2 c3 b4 a4 d2 c1 b4 a4 b2 a4 b2 a3"
    position = Position.empty(Settings(4, 4, "n", True, 2))
    for seat, move in zip(cycle([1, 2]), pours.split()):
        position = position.play(seat, move)
    return position


@st.composite
def open_games(draw, sizes=SIZES):
    """A position that is not over, and a seat that can pour in it."""
    size = st.sampled_from(sizes)
    players = draw(st.sampled_from(PLAYER_COUNTS))
    rules = Settings(draw(size), draw(size), draw(st.sampled_from("nx")), draw(st.booleans()), players)
    thirds = draw(st.sampled_from([(0, 1, 2, 3), (0, 1, 2, 2, 2), (1, 2, 3), (1, 2, 3, 3, 3, 3)]))
    rng = random.Random(draw(st.integers(0, 10**6)))
    while True:
        position = scattered(rules, rng, thirds, rng.sample(rules.seats, rng.randrange(players - 1)))
        if not position.winners():
            return position, rng.choice([seat for seat in rules.seats if position.can_pour(seat)])


def examples(count):
    return settings(max_examples=count, deadline=None, derandomize=True, database=None)
