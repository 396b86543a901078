"""Stores of a given size, made by the real engine but without waiting for the disk."""

import random
from datetime import timedelta
from unittest import mock

from msgspec.structs import replace

from engine import passwords
from engine.club.accounts import Preferences
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from engine.samotnik.puzzle import parse_jumps
from engine.store import system
from engine.store.encoding import encode
from engine.store.registry import GAME, USER
from engine.time import system_clock
from tests.support.caller import PASSWORD
from tests.support.world import account, new_game, open_store, pour, solve

DOOR_CALLER = HostIdentity("bbs", "Drop", "Test Caller", 7)
_HARD_BOARD = """\
#...###
#...###
#..####
###.###
 #####
  #.#
   #
.......
.......
.......
.......
 .....
  ...
   .
"""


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


def stuck_callers(store, count):
    """Their names. Each has a board open on which a hint takes all the time that it is allowed."""
    folder = store.folder.root / "boards"
    folder.mkdir(exist_ok=True)
    (folder / "Hard.sam").write_text(_HARD_BOARD)
    names = [f"stuck{number}" for number in range(count)]
    no_sync, quick_hash = _quickly()
    with no_sync, quick_hash:
        for name in names:
            store.users.update(account(store, name).id, lambda user: replace(user, last_board="hard"))
    return names


def games_against_normal(store, count):
    """Each has a caller of its own, whose turn it is, five pours into the game. None waits for animations."""
    rng, now = random.Random(1), system_clock()
    no_sync, quick_hash = _quickly()
    with no_sync, quick_hash:
        games = [new_game(store, f"p{number}", "normal", size=6, now=now) for number in range(count)]
        for game in games:
            store.users.update(
                game.origin.host, lambda user: replace(user, preferences=Preferences(animation=False))
            )
        return [pour(store, game, *[rng.choice] * 10, now=now) for game in games]


def accounts_with_real_hashes(store, names):
    stored = passwords.hash_password(PASSWORD)
    for name in names:
        store.users.sign_up(name, stored, system_clock())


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
