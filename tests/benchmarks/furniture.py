"""Stores of a given size, made by the real engine but without waiting for the disk."""

import random
from datetime import timedelta
from unittest import mock

from msgspec.structs import replace

from engine import passwords
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from engine.samotnik.puzzle import parse_jumps
from engine.store import system
from engine.store.encoding import encode
from engine.store.registry import GAME, USER
from engine.time import system_clock
from tests.support.world import account, new_game, open_store, pour, solve

DOOR_CALLER = HostIdentity("bbs", "Drop", "Test Caller", 7)


def _quickly():
    return mock.patch("os.fsync"), mock.patch.object(passwords, "_COST", (16, 1, 1))


def busy_store(root, callers):
    """Even callers each have a Flut game under way, odd ones a half-played Standard."""
    store, rng, now = open_store(root, system.read_clocks), random.Random(1), system_clock()
    board = store.boards.get("standard")
    no_sync, quick_hash = _quickly()
    with no_sync, quick_hash:
        for number in range(callers):
            user = account(store, f"c{number}")
            if number % 2:
                jumps = parse_jumps(board.known_solution)[: rng.randrange(20)]
                solve(store, user, board, jumps, now=now)
            else:
                game = new_game(store, user.name, f"c{number + 1}", size=6, now=now)
                pour(store, game, *[rng.choice] * (2 * rng.randrange(12)), now=now)
    return store


def aged_store(root, size):
    """`size` users and as many finished, rated games; and two large games for the callers who are timed."""
    store, rng, now = open_store(root, system.read_clocks), random.Random(1), system_clock()
    no_sync, quick_hash = _quickly()
    with no_sync, quick_hash:
        users = [account(store, f"c{number}") for number in range(size)]
        models = [pour(store, new_game(store, "c0", "c1", size=6), *[rng.choice] * 99) for _ in range(10)]
        for id in range(1, size + 1):
            model, players = rng.choice(models), rng.sample(users, 2)
            result = replace(model.result, at=now - timedelta(minutes=size + 1 - id))
            game = replace(model, id=id, seats=tuple(Seat(user.person) for user in players), result=result)
            (root / GAME.file(id)).write_bytes(encode(GAME, game))
        for user in users[:2]:
            (root / USER.file(user.id)).write_bytes(encode(USER, user))
        store.indexes.rebuild()
        new_game(store, Seat(store.users.admit(DOOR_CALLER, now).person), "c1", size=16, now=now)
        new_game(store, "c0", "c1", size=16, now=now)
    return store
