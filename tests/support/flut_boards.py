"""Flut positions for the tests of the computer's play."""

from itertools import cycle

from engine.flut.rules import Position, Settings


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
