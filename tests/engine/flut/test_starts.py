"""Games and records that do not start from an empty board."""

import json
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from engine.errors import BadInput
from engine.flut.game import Game, Origin, Proposal, Seat
from engine.flut.record import export, replay, summary
from engine.flut.rules import Settings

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
