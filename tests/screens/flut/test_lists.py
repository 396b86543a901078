"""The lobby and the list of everyone's games leave out no game between callers."""

import random
from datetime import timedelta

import pytest

from engine.club.standings import NEWS_KEPT
from engine.store.games import Games
from tests.gallery.flut_table import NAMES
from tests.support.live_games import live_game
from tests.support.world import finish, new_game, pour, resigned

MANY = 110


def many_games(store, rival):
    """Each has a host of its own, as one caller may have only so many."""
    for number in range(1, MANY + 1):
        new_game(store, f"Host{number}", rival)


async def test_the_lobby_lists_every_open_game(world):
    many_games(world.store, rival=None)
    caller = await world.call("Drip")
    await caller.press("f55\r", "Flut: game 55", "Host55")
    await caller.press(f"q{MANY}\r", f"Flut: game {MANY}")


async def test_only_the_newest_games_against_the_computer_are_listed_to_watch(world):
    many_games(world.store, rival="easy")
    caller = await world.call("Drip")
    await caller.press("fv21\r", "Host110", "The numbers go from 1 to 20.")


async def test_every_running_game_between_callers_can_be_watched(world):
    many_games(world.store, rival="Drop")
    caller = await world.call("Drip")
    await caller.press(f"fv{MANY}\r", "Flut: game 1 ", "Waiting for Host1")


async def test_a_game_far_down_the_list_moves_among_the_finished_when_it_ends(world):
    many_games(world.store, rival="Drop")
    caller = await world.call("Drip")
    await caller.press("fv-", "110 Host1, Drop")
    resigned(world.store, world.store.games.get(1), "Drop")
    await caller.see("Finished", "110 Host1, Drop")


async def test_a_move_makes_a_watcher_read_only_the_newest_games_again(world, monkeypatch):
    many_games(world.store, rival="Drop")
    caller = await world.call("Drip")
    await caller.press("fv", "Under way")
    await caller.quiet()  # a reading that has begun would not be counted
    read, readable = set(), Games.readable
    monkeypatch.setattr(Games, "readable", lambda games, ids: read.update(ids) or readable(games, ids))
    world.now += timedelta(minutes=7)
    pour(world.store, world.store.games.get(MANY), "a1", now=world.now)
    await caller.see("today 12:07")
    assert read == set(range(MANY - 99, MANY + 1))


async def test_every_game_in_the_news_can_be_chosen_and_the_list_says_where_the_rest_are(world):
    for number in range(1, NEWS_KEPT + 2):
        finish(world.store, new_game(world.store, f"Host{number}", "Drop"))
    caller = await world.call("Drip")
    await caller.press("fv", "G finds the rest")
    await caller.press(f"{NEWS_KEPT}\r", "Flut: game 2 ", "Host2")
    await caller.press("qg1\r", "Flut: game 1 ", "Host1")


async def test_a_shared_win_is_listed_as_a_draw(world):
    game = finish(world.store, new_game(world.store, "Drip", "Drop", size=4), choose=random.Random(31).choice)
    assert game.result.winners == (1, 2)
    await (await world.call("Drip")).press("f", "1 Draw 4x4 Drop")


@pytest.mark.parametrize(
    ("kind", "row"),
    [("petscii", "6x6 Kuebel +4"), ("ansi", "6x6 Kübel, Splash +3"), ("plain", "6x6 Live Kuebel, Splash +3")],
)
async def test_a_row_counts_the_players_that_it_cannot_name(world, kind, row):
    live_game(world.store, *NAMES, size=6)
    await (await world.call("Drip", kind)).press("f", row)
