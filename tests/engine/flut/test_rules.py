import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import BadInput, Refused
from engine.fields import Field
from engine.flut.record import replay, summary
from engine.flut.record_file import MAX_BYTES
from engine.flut.rules import Position, Settings

SETTINGS = st.builds(
    Settings, st.integers(3, 6), st.integers(3, 6), st.sampled_from("nx"), st.booleans(), st.integers(2, 6)
)


def record(moves, **settings):
    moves = [[int(word[0]), word[1:]] for word in moves.split()]
    return {
        "width": 3,
        "height": 3,
        "direction": "n",
        "borders": True,
        "players": 2,
        **settings,
        "moves": moves,
    }


def played(moves, **settings):
    return replay(json.dumps(record(moves, **settings)).encode(), "game.json")


def drawn(rows, players=2):
    cells = [0 if word == ".." else 4 * (ord(word[0]) - 64) + int(word[1]) for word in rows.split()]
    return Position(Settings(3, 3, "n", True, players), bytes(cells))


def test_a_flood_takes_a_neighbour_which_floods_in_turn():
    assert summary(played("1b2 2a2 1b2 2a2 1b2")) == {
        "board": ["A1 A1 ..", "A3 A3 A1", "A1 A1 .."],
        "scores": [2, 0],
        "over": False,
        "winners": [],
    }


@pytest.mark.parametrize(
    ("direction", "borders", "board"),
    [
        ("n", True, ["A3 A1 ..", "A1 .. ..", ".. .. .."]),
        ("n", False, ["A3 A1 A1", "A1 .. ..", "A1 .. .."]),
        ("x", True, ["A3 .. ..", ".. A1 ..", ".. .. .."]),
        ("x", False, ["A3 .. ..", ".. A1 A1", ".. A1 A1"]),
    ],
)
def test_direction_and_borders(direction, borders, board):
    assert summary(played("1a1 1a1 1a1", direction=direction, borders=borders))["board"] == board


def test_a_chain_comes_wave_by_wave():
    waves = played("1b2 2a2 1b2 2a2").waves(1, Field.parse("b2"))
    assert [wave.score(1) for wave in waves] == [1, 2, 2]


def test_a_flood_that_meets_only_full_buckets_adds_no_wave():
    assert len(drawn("A2 B3 .. B3 .. .. .. .. ..").waves(1, Field.parse("a1"))) == 1


def test_the_game_ends_only_once_nobody_can_catch_up():
    assert drawn("A3 A3 A3 A3 B3 .. .. .. ..").winners() == []
    assert drawn("A3 A3 A3 A3 A3 .. .. .. ..").winners() == [1]


def test_a_seat_that_cannot_pour_reaches_only_its_score():
    assert drawn("A3 A3 B3 A1 A1 A1 A1 A1 A1").winners() == [1]
    assert drawn("A3 B3 B3 A1 A1 A1 A1 A1 A1").winners() == []


def test_a_seat_that_can_still_draw_level_plays_on():
    assert drawn("A3 A3 A3 A3 B3 B3 B1 A1 C3", players=3).winners() == []
    assert drawn("A3 A3 A3 A3 B3 B3 B1 C3 C3", players=3).winners() == [1]


def test_a_tie_is_shared():
    assert drawn("A3 A3 A3 A3 B3 B3 B3 B3 C3", players=3).winners() == [1, 2]


@pytest.mark.parametrize("leaving", ["resign", "timeout"])
def test_the_last_seat_left_wins_whatever_the_score(leaving):
    position = played(f"1b2 1b2 1b2 1{leaving}")
    assert (position.winners(), position.score(1)) == ([2], 1)


def test_a_seat_that_left_stays_out_while_the_others_play_on():
    position = played("1b2 1resign 2a1 2a1 2a1", players=3)
    assert position.winners() == []
    assert position.present_seats() == position.able_seats() == [2, 3]
    assert position.legal_pours(1) == []
    assert position.play(3, "resign").winners() == [2]


def test_the_summary_of_a_finished_game():
    result = summary(played("2b2 2b2 2b2 2resign"))
    assert (result["scores"], result["over"], result["winners"]) == ([0, 1], True, [1])


@pytest.mark.parametrize(
    ("name", "reason", "details"),
    [
        ("a1", "bucket_full", {}),
        ("c2", "bucket_taken", {"letter": "B"}),
        ("e1", "off_board", {"last": Field.parse("d3")}),
        ("a4", "off_board", {"last": Field.parse("d3")}),
    ],
)
def test_a_refused_pour_has_the_facts_for_its_message(name, reason, details):
    field = Field.parse(name)
    with pytest.raises(Refused) as refusal:
        played("1a1 1a1 1a1 2c2", width=4).pour(1, field)
    assert (refusal.value.reason, refusal.value.details) == (reason, {"bucket": field, **details})


def test_a_seat_out_of_moves_never_times_out():
    with pytest.raises(Refused, match="out_of_moves"):
        drawn("A3 B3 B3 A1 A1 A1 A1 A1 A1").play(2, "timeout")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1a1 2a1", "move 2 .* belongs to another seat"),
        ("1a1 1a1 1a1 1a1", "move 4 .* is full"),
        ("1d1", "off the board"),
        ("3a1", "no such seat"),
        ("1resign 2a1", "already over"),
        ("1a1 2pass", r'move 2 \(seat 2, "pass"\): not a bucket'),
    ],
)
def test_an_illegal_move_is_named(moves, cause):
    with pytest.raises(BadInput, match=f"^game.json: .*{cause}"):
        played(moves)


def test_a_move_after_leaving_is_named():
    with pytest.raises(BadInput, match=r"move 2 .* has left"):
        played("1resign 1a1", players=3)


def test_a_record_has_a_size_limit():
    largest = json.dumps(record("1b2")).encode().ljust(MAX_BYTES)
    assert replay(largest, "game.json") == played("1b2")
    with pytest.raises(BadInput, match=r"^game\.json: larger than"):
        replay(largest + b" ", "game.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"direction": "x" * 5000}, "direction"),
        ({"moves": [[10**2000, "a1"]]}, "no such seat"),
        ({"moves": [[1, "a" * 5000]]}, "not a bucket"),
    ],
)
def test_an_error_repeats_little_of_a_huge_value(change, cause):
    with pytest.raises(BadInput, match=cause) as error:
        replay(json.dumps(record("") | change).encode(), "game.json")
    assert len(str(error.value)) < 200


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"width": 3', '"width": 17', '"width" is 17; it must be a whole number from 3 to 16'),
        ('"height": 3', '"height": "3"', '"height" is "3"; it must be a whole number from 3 to 16'),
        ('"players": 2', '"seats": 2', '"players" is missing; it must be a whole number from 2 to 6'),
        ('"n"', '"d"', '"direction" is "d"; it must be "n" for floods to the sides, or "x"'),
        ("true", "1", '"borders" is 1; it must be true or false'),
        ('"width"', '"rules": true, "width"', '"rules" is true; it must be 1, or 2'),
        ('"moves"', '"pours"', '"moves" is missing; it must be a list, each move a seat and a bucket'),
        ('[2, "a2"]', '["a2", 2]', 'move 2 is ["a2", 2]; it must be a seat and a bucket, such as [1, "c4"]'),
        ('[2, "a2"]', '[2, "d9"]', '(seat 2, "d9"): that bucket is off the board, which goes from a1 to c3'),
        ('[2, "a2"]', '[3, "a2"]', "no such seat, only 1 to 2"),
        ('"a2"', "a2", 'is not JSON, at "a2]]}"; text needs double quotes'),
        ("]]}", "]]", "it ends too early"),
    ],
)
def test_an_error_says_which_key_or_move_is_wrong_and_what_is_allowed(old, new, words):
    settings = {"width": 3, "height": 3, "direction": "n", "borders": True, "players": 2}
    text = json.dumps({**settings, "moves": [[1, "b2"], [2, "a2"]]})
    with pytest.raises(BadInput) as error:
        replay(text.replace(old, new).encode(), "game.json")
    assert words in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_reads_as_people_save_it(encoding):
    text = json.dumps(record("1B2 2a2", title="Kübel"), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert replay(text.encode(encoding), "game.json") == played("1b2 2a2")


@given(st.data())
def test_a_mangled_record_is_read_or_refused(data):
    text = bytearray(json.dumps(record("1b2 2a2 1b2 2resign", players=3)).encode())
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text[at : at + data.draw(st.integers(0, 2))] = data.draw(
            st.sampled_from([b"", b"9", b"[", b"-", b"\xff", b"null", b'"'])
        )
    try:
        assert len(replay(bytes(text), "game.json").cells) >= 9
    except BadInput as fault:
        assert str(fault).startswith("game.json: ") and "\n" not in str(fault)


def flood_in_any_order(position, seat, field, rng):
    """The rule as written, one third at a time."""
    settings = position.settings
    board = {(x, y): position[Field(x, y)] for x in range(settings.width) for y in range(settings.height)}
    pending = [tuple(field)]
    while pending:
        x, y = pending.pop(rng.randrange(len(pending)))
        at = (x, y) if settings.borders else (x % settings.width, y % settings.height)
        if at in board and board[at][1] < 3:
            board[at] = (seat, board[at][1] + 1)
            if board[at][1] == 3:
                near = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
                reach = 1 if settings.direction == "n" else 2
                pending += [(at[0] + dx, at[1] + dy) for dx, dy in near if abs(dx) + abs(dy) == reach]
    return board


@given(SETTINGS, st.integers())
def test_any_game_follows_the_rules_and_ends(settings, seed):
    rng, position = random.Random(seed), Position.empty(settings)
    while not position.winners():
        seat = rng.choice([seat for seat in settings.seats if position.can_pour(seat)])
        field = rng.choice(position.legal_pours(seat))
        expected, after = flood_in_any_order(position, seat, field, rng), position.pour(seat, field)
        assert expected == {at: after[Field(*at)] for at in expected}
        assert all(position[changed].thirds < 3 for changed in after.changed_since(position))
        position = after
    assert position.score(position.winners()[0]) == max(map(position.score, settings.seats))
