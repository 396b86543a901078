"""What the board shows: levels, lakes, letters, the race and a chain."""

import random

import pytest

from engine.fields import Field
from engine.flut.rules import Bucket, Position, Settings
from screens.flut.drawing.shapes import CellSize, Look
from screens.flut.drawing.sprites import pail_sprite
from screens.terminal.kinds import KINDS
from tests.support.world import new_game, pour

SIX = ("Drip", "Drop", "Splash", "Spill", "Kübel", "Plusk")
SIZES = [CellSize(2, 1), CellSize(3, 1), *[CellSize(2 * rows + 2, rows) for rows in range(2, 8)]]
EIGHTHS = dict(zip("▁▂▃▄▅▆▇█", range(1, 9), strict=True)) | {"_": 1, "=": 2}


def drawn(kind, size, bucket):
    return "".join(text for text, _ in pail_sprite(Look(KINDS[kind].shapes, size, False), bucket))


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if not kind.scrolling])
def test_more_water_is_a_higher_level_at_every_size(kind):
    for size in SIZES:
        pails = [drawn(kind, size, bucket) for bucket in (Bucket(0, 0), Bucket(1, 1), Bucket(1, 2))]
        none, one, two = (sum(EIGHTHS.get(glyph, 0) for glyph in pail) for pail in pails)
        assert none == 0 < one and 2 * one <= two, size


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.has_colour])
def test_the_fifth_and_sixth_seats_differ_from_the_others_in_shape(kind):
    for size in SIZES:
        for thirds in (1, 2):
            shapes = [drawn(kind, size, Bucket(seat, thirds)) for seat in range(1, 7)]
            assert not set(shapes[:4]) & set(shapes[4:]), size


@pytest.mark.parametrize("players", [2, 3, 6])
def test_whoever_reaches_the_winning_score_has_won(players):
    rng = random.Random(players)
    for _ in range(20):
        position = Position.empty(Settings(5, 5, "n", True, players))
        goal = position.winning_score()
        assert goal == 13
        while not position.winners():
            seat = rng.choice(position.able_seats())
            goal = position.winning_score()
            position = position.pour(seat, rng.choice(position.legal_pours(seat)))
            if position.score(seat) >= goal:
                assert position.winners() == [seat]


async def test_seat_letters_are_a_setting(world):
    pour(world.store, new_game(world.store, "Drip", "Drop", size=6), "a1", "b1", "a1", "c1")
    caller = await world.call("Drip")
    await caller.press("xqx", "Your turn", "»*«")
    assert not caller.shows("─A─")
    await caller.press("qcsqx", "─A─", "─B─", "»B«")
    assert world.store.users.find("Drip").preferences.seat_letters
    await (await world.call("Drop", "atascii")).press("f1\r", "Waiting for Drip", ">B<")


@pytest.mark.parametrize("size", [(60, 20), (40, 16), (80, 18)])
async def test_scores_and_column_letters_stay_in_view_on_a_board_taller_than_the_window(world, size):
    new_game(world.store, *SIX, size=16)
    caller = await world.call("Drip", "utf8", size=size)
    await caller.press("x", "Your turn")
    caller.arrows(*["down"] * 8)
    await caller.see("16 ·", "▐·", "A Drip", "F Plusk", "a b c d")


async def test_a_big_chain_is_counted_and_ends_in_a_banner_that_a_key_skips(world, monkeypatch):
    monkeypatch.setattr("screens.flut.board._WAVE_SECONDS", 0.001)
    monkeypatch.setattr("screens.flut.board._WAVES_FOR_A_BIG_CHAIN", 60_000)
    game = new_game(world.store, "Drip", "Drop", size=8)
    pour(world.store, game, *(f"{column}{row}" for column in "abcdef" for _ in range(2) for row in (1, 8)))
    caller = await world.call("Drip")
    await caller.press("xa1\r", "T I D A L", "One pour has filled 6 buckets!")
    await caller.press(" ", "Waiting for Drop")
    assert not caller.shows("T I D A L")


@pytest.mark.parametrize(("kind", "name"), [("ansi", "Easy computer"), ("petscii", "Computer")])
async def test_two_computers_have_different_names(world, kind, name):
    new_game(world.store, "Drip", "easy", "easy", size=16)
    caller = await world.call("Drip", kind)
    await caller.press("x", "Your turn")
    await caller.see_one_of(f"B {name} I ", "B CPU I ")
    await caller.see_one_of(f"C {name} II", "C CPU II")


@pytest.mark.parametrize("size", [6, 16])
async def test_the_cursor_shows_on_a_lake_without_colour(world, size):
    middle = str(Field((size - 1) // 2, (size - 1) // 2))
    pour(
        world.store,
        new_game(world.store, "Drip", "Drop", size=size),
        middle,
        "a1",
        middle,
        "a1",
        middle,
        "f6",
    )
    caller = await world.call("Drip", "atascii")
    await caller.press("x", "Preview")
    caller.arrows("down")
    await caller.see_one_of("[", "A#")


async def test_the_cursor_starts_on_a_legal_pour(world):
    game = pour(
        world.store, new_game(world.store, "Drip", "Drop", size=5), "a1", "c3", "a2", "c3", "a4", "c3"
    )
    caller = await world.call("Drip")
    await caller.press("x", "Your turn")
    await caller.press("\r", "Waiting for Drop")
    assert world.store.games.get(game.id).moves[-1].move == "c1"


async def test_a_lake_without_colour_bears_its_letter_only_where_it_begins(world):
    game = new_game(world.store, "Drip", "Drop", size=16)
    own = ["a1", "b1", "c1", "a2", "b2", "c2"] * 2 + ["a1", "p1"]
    others = [f"{column}16" for column in "abcdefghijklmn"]
    pour(world.store, game, *(bucket for turn in zip(own, others, strict=True) for bucket in turn))
    caller = await world.call("Drip", "atascii")
    await caller.press("xqx", "Your turn", "1 A A..", "2 A..")


async def test_no_dot_of_its_track_stands_before_a_narrow_score(world):
    new_game(world.store, *SIX, size=16)
    caller = await world.call("Drip", "petscii")
    await caller.press("x", "A Drip .. 0", "C Splash 0")


async def test_on_paper_a_mark_touches_its_own_bucket(world):
    pour(world.store, new_game(world.store, "Drip", "Drop"), "a1", "b1", "a1", "a2")
    caller = await world.call("Drip", "plain")
    await caller.press("xqxva1", "1 AA+ B+ -", "Pour: a1")
    await caller.press("\b\b", "1 AA B -", "2 B* - -")


async def test_no_preview_hides_the_board_before_the_caller_has_aimed(world):
    pour(world.store, new_game(world.store, "Drip", "Drop", size=5), "c3", "d3", "c3", "d3")
    caller = await world.call("Drip", "utf8")
    await caller.press("x", "Your turn", "+2")
    assert not caller.shows("░")
    caller.arrows("up", "down")
    await caller.see("c3 would fill 2 buckets", "░")
