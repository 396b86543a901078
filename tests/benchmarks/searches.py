"""Callers who wait for the workers: for hints, and for the computer's pours."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

_SECONDS_BETWEEN_POURS = 5


def hints(server, numbers):
    """The time of each of these callers' hints, and the slowest key of a bystander meanwhile."""
    hint_times = []
    key_times = []
    with server.seat(0) as bystander, ThreadPoolExecutor(1) as asker:
        time.sleep(1.1)  # its first screens were slow to draw, which the throttle may answer with a rest
        for number in numbers:
            with server.seat(number) as client:
                hint = asker.submit(client.until, b"wins", b"h")
                key_times.append(bystander.key_time())
                while not hint.done():
                    time.sleep(0.02)
                    key_times.append(bystander.key_time())
                hint_times.append(hint.result())
    return hint_times, max(key_times)


def hints_behind_long_ones(server, numbers, stuck_names):
    """The time of each of these callers' hints, the first asked for just after all the long ones."""
    with ExitStack() as stack:
        quick = [stack.enter_context(server.seat(number)) for number in numbers]
        stuck = [stack.enter_context(server.at_samotnik(name)) for name in stuck_names]
        for client in stuck:
            client.socket.sendall(b"h")
        time.sleep(0.05)
        times = []
        for client in quick:
            times.append(client.until(b"wins", b"h"))
            time.sleep(0.2)
        stuck[-1].socket.settimeout(5)
        stuck[-1].until(b"Stopped", b"x")  # times out if its search was too short to be in the way
    return times


def replies(server, store, games, together, rounds=3):
    """Each game's host pours every five seconds. The times from their Enter to the next `Your turn`."""
    rng = random.Random(1)
    with ExitStack() as stack, ThreadPoolExecutor(len(games)) as threads:
        clients = [stack.enter_context(server.at_flut(game.people[1].name)) for game in games]
        start = time.perf_counter() + 1
        playing = []
        for client, game in zip(clients, games, strict=True):
            first = start if together else start + rng.uniform(0, _SECONDS_BETWEEN_POURS)
            moments = [first + turn * _SECONDS_BETWEEN_POURS for turn in range(rounds)]
            playing.append(threads.submit(_play, client, store, game.id, moments))
        return [seconds for player in playing for seconds in player.result()]


def _play(client, store, game_id, moments):
    times = []
    for moment in moments:
        before = store.games.get(game_id)
        bucket = random.Random(game_id + len(times)).choice(before.position.legal_pours(1))
        client.socket.sendall(str(bucket).encode())
        time.sleep(max(0.2, moment - time.perf_counter()))
        client.socket.recv(65536)
        times.append(client.until(b"Your turn", b"\r"))
        time.sleep(1)  # so that reading the store does not hold up the other players' timing
        assert len(store.games.get(game_id).moves) == len(before.moves) + 2
    return times
