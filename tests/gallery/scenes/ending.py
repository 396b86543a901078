"""The ends of Flut games, as a caller finds them on returning."""

import random

from tests.gallery.stage import LONG_NAME
from tests.support.world import count_results, finish, new_game, resigned


def _played_until(store, is_wanted, *players, size=5):
    """Pours at random until the result is the one wanted. Games that end otherwise are never stored."""
    game = new_game(store, *players, size=size)
    for seed in range(1000):
        choose, trial = random.Random(seed).choice, game
        while not trial.result:
            seat = store.schedule.awaited(trial, game.created)[0]
            trial = trial.with_move(seat, str(choose(trial.position.legal_pours(seat))), game.created)
        if is_wanted(trial.result.winners):
            return finish(store, game, choose=random.Random(seed).choice)
    raise AssertionError("no such game")


async def _shoot_each(stage, names):
    await stage.log_in()
    for name in names:
        await stage.press("x", "keys.result")
        if stage.kind != "plain":  # paper goes on by itself
            await stage.press("\r")
        await stage.shot(name, text_key="keys.final_board")


async def duels(stage):
    _played_until(stage.store, lambda winners: len(winners) == 2, "Drip", "Kübel", size=4)
    _played_until(stage.store, lambda winners: winners == (2,), "Drip", "normal")
    _played_until(stage.store, lambda winners: winners == (1,), "Drip", "Kübel", size=6)
    await _shoot_each(stage, ["win", "draw", "loss"])


async def odd_ends(stage):
    store = stage.store
    store.games.void(finish(store, new_game(store, "Drip", "Drop")).id)
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    count_results(store)
    _played_until(
        store, lambda winners: winners == (1,), "Drip", LONG_NAME, "Kübel", "Drop", "Spill", "hard", size=6
    )
    await _shoot_each(stage, ["six seats", "void", "forfeit"])


async def watched(stage):
    _played_until(stage.store, lambda winners: winners == (2,), "Drop", LONG_NAME, "Kübel")
    await stage.log_in()
    await stage.press("fv1\r", "keys.result")
    await stage.shot("watcher", "\r", "keys.final_board")
