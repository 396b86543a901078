"""Kills server and door processes at random moments. Every move that was shown must survive.

python -m tests.soak [KILLS [SEED]]
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from engine import passwords
from engine.club import solitaire
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from engine.samotnik.puzzle import parse_jumps
from engine.store import health, system
from engine.time import system_clock
from tests.support.caller import Caller
from tests.support.processes import Doors, door32, serving
from tests.support.world import account, count_results, eventually, new_game, open_store, problems


async def pour_until_killed(caller, store, user, rng, shown):
    """Small games against the computer, so that kills also land on endings and on the standings."""
    while True:
        games = [game for game in store.games.of(store.users.get(user.id))[0] if game.running]
        game = games[0] if games else new_game(store, Seat(user.person), "easy", size=4, now=system_clock())
        await caller.press(f"fvg{game.id}\r", f"Flut: game {game.id} ")
        while await caller.see_one_of("Your turn", "win") == "Your turn":
            game = store.games.get(game.id)
            last = [move.move for move in game.moves if move.seat == 1][-1:]
            pours = [str(field) for field in game.position.legal_pours(1)]
            bucket = rng.choice([field for field in pours if field not in last] or pours)
            await caller.press(bucket, f"Pour: {bucket}")
            caller.type("\r")
            await caller.see_one_of("Your turn", "Waiting for", "No bucket", "win")
            shown.append(("pour", game.id, len(game.moves), bucket))
        await caller.press("qqq", "Main menu")


async def jump_until_killed(caller, store, user, shown):
    board = store.boards.get("standard")
    await caller.press("st", "Pawns: 32")
    for number, jump in enumerate(parse_jumps(board.known_solution)[:-1], 1):
        await caller.press(f"{jump}\r", f"Pawns: {32 - number}")
        shown.append(("jump", user.id, number, str(jump)))


def check(store, shown):
    for kind, owner, number, move in shown:
        if kind == "pour":
            assert store.games.get(owner).moves[number].move == move
        else:
            assert (
                str(solitaire.attempt(store.users.get(owner), store.boards.get("standard"))[number - 1])
                == move
            )
    health.try_writing(store)  # as `check` does; it finishes a change that the kill interrupted
    assert problems(store) == []


async def soak(folder, kills, seed):
    """Each round kills a server and a door that are writing to one store."""
    rng, store, doors, totals = (
        random.Random(seed),
        open_store(folder / "data", system.read_clocks),
        Doors(folder),
        Counter(),
    )
    users = [
        account(store, "Drip"),
        store.users.admit(HostIdentity("bbs", "Drop", "Test Caller", 7), system_clock()),
    ]
    turns = count()
    while totals["kills"] < kills:
        shown = []
        with ExitStack() as stack:
            door = await doors.over_pipes(door32(folder, "Drop"))
            server = stack.enter_context(serving(folder / "data"))
            telnet = await (await Caller.connect(server.port)).log_in("Drip")

            async def play_and_kill(caller, user, process, shown=shown):
                """Not before a move has been shown, or a slow machine would have nothing to lose."""
                await caller.see("Main menu")
                shown_before = len(shown)
                jumping = next(turns) % 3 == 0
                playing = asyncio.create_task(
                    jump_until_killed(caller, store, user, shown)
                    if jumping
                    else pour_until_killed(caller, store, user, rng, shown)
                )
                await eventually(lambda: playing.done() or len(shown) > shown_before)
                await asyncio.wait([playing], timeout=rng.uniform(0, 0.5))
                if playing.done():
                    playing.result()
                process.kill()
                await asyncio.gather(playing, return_exceptions=True)  # it reads on to the last byte sent

            await asyncio.gather(*map(play_and_kill, (telnet, door), users, (server, door.process)))
            await telnet.hang_up()
            await doors.close()
        check(store, shown)
        totals.update(["kills", "kills", *(f"{kind}s shown" for kind, *_ in shown)])

    count_results(store)
    counted = store.indexes.standings()
    store.indexes.rebuild()
    assert counted == store.indexes.standings()
    return totals + Counter({"games ended": sum(bool(game.result) for game in store.indexes.all_games())})


if __name__ == "__main__":
    passwords._COST = (16, 1, 1)
    kills, seed = [*map(int, sys.argv[1:]), *(1000, 1)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch:
        print("Nothing was lost:", dict(asyncio.run(soak(Path(scratch), kills, seed))))
