"""Games and records that do not start from an empty board."""

import json
from datetime import UTC, datetime
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.errors import BadInput, Refused
from engine.fields import Field
from engine.flut import fast_start
from engine.flut.game import Game, Origin, Proposal, Seat
from engine.flut.record import export, replay, summary
from engine.flut.rows import position_from
from engine.flut.rules import Position, Settings

NOW = datetime(2026, 3, 2, tzinfo=UTC)
START = ("A2 B2 ..", ".. .. B1", "A3 .. B3")
RECORD = {"width": 3, "height": 3, "direction": "n", "borders": True, "players": 2, "moves": []}


def game_from(start, moves=""):
    seats = (Seat(computer="easy"),) * 2
    proposal = Proposal(Settings(3, 3, "n", True, 2), "turns", 7, seats, start)
    game = Game.new(1, proposal, Origin("caller"), NOW)
    for move in moves.split():
        game = game.with_move(int(move[0]), move[1:], NOW)
    return game


def replayed(record):
    return replay(json.dumps(record).encode(), "game.json")


def test_a_record_carries_its_start():
    game = game_from(START, "1a1")
    record = export(game)
    assert (record["rules"], record["start"]) == (2, list(START))
    assert replayed(record) == game.position
    assert summary(game.position)["board"] == ["A3 A3 A1", "A1 A1 B1", "A3 .. B3"]


@pytest.mark.parametrize("start", [None, (".. .. ..",) * 3])
def test_a_record_from_the_empty_board_stays_rules_1(start):
    assert export(game_from(start)) == RECORD | {"rules": 1}


def test_a_scripts_own_key_named_start_is_ignored():
    assert replayed(RECORD | {"start": "2026-03-02"}) == replayed(RECORD)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": None}, 'needs a "start"'),
        ({"start": "A1 B2 .."}, "a list of rows"),
        ({"start": [1, 2, 3]}, "a list of rows"),
        ({"rules": 1}, 'needs "rules": 2'),
        ({"start": START[:2]}, "needs 3 rows, not 2"),
        ({"start": ["A1 ..", *START[1:]]}, "row 1 needs 3 buckets, not 2"),
        ({"start": [*START[:2], ".. C1 .."]}, "row 3 has 'C1', but a bucket is .. or A1 to B3"),
        ({"start": [*START[:2], ".. A0 .."]}, "row 3 has 'A0'"),
        ({"start": [*START[:2], ".. .. " + "\x1b" * 5000]}, r"row 3 has '(\\x1b){10}', but"),
    ],
)
def test_a_bad_start_is_named(change, cause):
    with pytest.raises(BadInput, match=f"^game.json: bad start: .*{cause}"):
        replayed(RECORD | {"rules": 2, "start": START} | change)


@pytest.mark.parametrize(
    "change", [{"rules": 1}, {"start": None}, {"start": START[:2]}, {"start": ("A3 A3 A3",) * 3}]
)
def test_a_stored_game_with_a_bad_start_is_damaged(change):
    game_from(START).check()
    with pytest.raises(ValueError, match=r"start|rows|over"):
        replace(game_from(START), **change).check()


def test_only_what_was_poured_counts_for_chains_and_for_pouring_twice():
    assert game_from(START, "1a1 2c2 1b2 2resign").result.excluded == "short"
    result = game_from(START, "1a1 2c2 1b3 2c2 1resign").result
    assert (result.chains, result.excluded) == ((2, 1), None)


@pytest.mark.parametrize("rows", fast_start.BOARDS)
def test_a_fast_start_is_the_same_for_both_seats_and_gives_neither_a_chain(rows):
    position = position_from(rows, fast_start.SETTINGS)
    words = " ".join(rows).split()
    assert [word.translate(str.maketrans("AB", "BA")) for word in reversed(words)] == words
    assert position.buckets_left() == len(words)
    assert max(position.pour(1, field).score(1) for field in position.legal_pours(1)) == 1


def test_every_fast_start_is_dealt_every_way_round():
    rng = Random(1)
    assert len({fast_start.deal(rng) for _ in range(400)}) == 8 * len(fast_start.BOARDS)


def mirroring_draws(settings, mirror, rng):
    """In one game against random pours."""
    position = Position.empty(settings)
    try:
        while not position.winners():
            field = rng.choice(position.legal_pours(1))
            position = position.pour(1, field).pour(2, mirror(field))
    except Refused:
        return False
    return position.winners() == [1, 2]


@pytest.mark.parametrize("direction", "nx")
@pytest.mark.parametrize("borders", [True, False])
def test_a_forced_draw_is_foretold_exactly_where_mirroring_always_draws(direction, borders):
    rng = Random(1)
    for width, height in product(range(3, 7), repeat=2):
        settings = Settings(width, height, direction, borders, 2)
        mirrors = [
            lambda field, last=width - 1: Field(last - field.x, field.y),
            lambda field, last=height - 1: Field(field.x, last - field.y),
        ]
        always = any(all(mirroring_draws(settings, mirror, rng) for _ in range(15)) for mirror in mirrors)
        assert settings.mirroring_draws == always, settings
        assert not replace(settings, players=3).mirroring_draws
