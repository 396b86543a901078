"""Every speed goal, each beside its baseline in the same run. Exits 1 if one is missed.

python -m tests.benchmarks.speed [keys crowd junk hints move door scale traffic]
"""

import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

from door.ways.host_io import allow_open_files
from engine.store.encoding import encode
from engine.store.registry import GAME
from engine.time import system_clock
from tests.benchmarks import furniture, load, wire
from tests.support.caller import PASSWORD
from tests.support.junk import JUNK, NAMED_TERMINAL
from tests.support.processes import FLUTDOOR, door32, running, serving
from tests.support.tls import certify, trust
from tests.support.world import free_port, new_game, open_store

CALLERS = 1000
MS = 1000


def ratio(work, ours, baseline, unit, goal):
    print(
        f"{work:<44}{ours:>10.3f}{baseline:>10.3f} {unit:<6}{ours / baseline:>6.2f}x  goal {goal}x",
        flush=True,
    )
    return ours <= goal * baseline


def bound(work, ours, unit, goal):
    print(f"{work:<44}{ours:>10.3f}{'':>10} {unit:<15}goal {goal}", flush=True)
    return ours <= goal


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def keys(folder):
    furniture.busy_store(folder / "data", 2)
    with load.flutdoor(folder / "data") as ours, load.bare_echo() as echo:
        for name, presses in (("an arrow", load.ARROWS), ("a typed letter", load.TYPING)):
            flut, samotnik, baseline = load.key_medians(ours, echo, presses)
            yield ratio(f"Key to screen, Flut, {name}", flut * MS, baseline * MS, "ms", 4)
            yield ratio(f"Key to screen, Samotnik, {name}", samotnik * MS, baseline * MS, "ms", 4)
        yield bound("TERMINAL question for a silent caller", load.question_time(ours), "s", 0.6)


def crowd(folder):
    """The two crowds take turns, a second each, since the machine's own stalls come in spells."""
    furniture.busy_store(folder / "data", CALLERS)
    with ExitStack() as stack:
        servers = map(stack.enter_context, (load.flutdoor(folder / "data"), load.bare_echo()))
        ours, echo = (load.Crowd(server, CALLERS, stack) for server in servers)
        memory, echo_memory, idle = ours.memory_each, echo.memory_each, ours.idle_share()
        seconds = [(ours.one_second(), echo.one_second()) for _ in range(40)]
    p99, echo_p99 = (quantiles(chain(*times), n=100)[-1] for times in zip(*seconds, strict=True))
    yield ratio("Memory for an idle caller on a board", memory / 1024, echo_memory / 1024, "KB", 3)
    yield ratio("p99, 1,000 callers at a key a second", p99 * MS, echo_p99 * MS, "ms", 2)
    yield bound("CPU for 1,000 idle callers", idle * 100, "% of a core", 1)


def junk(folder):
    """Each kind at the title screen, over TLS, and from a caller who is logged in and on a board."""
    furniture.busy_store(folder / "data", 4)
    tls_port, worst = free_port(), []
    telnet = {"tls_port": tls_port, **certify(folder)}
    (folder / "config.toml").write_text("[telnet]\n" + "".join(f"{k} = {v!r}\n" for k, v in telnet.items()))
    with load.flutdoor(folder / "data") as ours:

        def over_tls():
            plain = socket.create_connection(("127.0.0.1", tls_port))
            secure = trust(folder).wrap_socket(plain, server_hostname="localhost")
            secure.sendall(NAMED_TERMINAL)
            return secure

        pests = (lambda: load.Client(ours.port, NAMED_TERMINAL).socket, over_tls, lambda: ours.seat(3).socket)
        redraws = b"\x0c" * 2**20
        for pest in pests:
            for data, reads in (*((data, True) for data in (*JUNK.values(), redraws)), (redraws, False)):
                worst.append(load.worst_delays_beside(ours, pest(), data, reads))
    for work, times in zip(("key", "stored move"), zip(*worst, strict=True), strict=True):
        yield bound(f"Worst {work} beside junk", max(times) * MS, "ms", 50)


def hints(folder):
    furniture.busy_store(folder / "data", 60)
    with load.flutdoor(folder / "data") as ours:
        times, worst_key = load.hints(ours, 60)
    yield bound("A hint on Standard, median of 30", median(times), "s", 1)
    yield bound("Worst key beside those workers", worst_key * MS, "ms", 50)


def move(folder):
    store, rng, now, ours, baseline = open_store(folder / "data"), random.Random(1), system_clock(), [], []

    def write_sync_rename(data):
        with open(folder / "new", "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(folder / "new", folder / "old")

    for _ in range(10):
        game = new_game(store, "Drip", "Drop", size=6, now=now)
        while not game.result:
            seat = store.schedule.awaited(game, now)[0]
            field, user = rng.choice(game.position.legal_pours(seat)), game.people[seat].id
            ours.append(timed(partial(store.games.pour, game, user, field, now)))
            game = store.games.get(game.id)
            baseline.append(timed(partial(write_sync_rename, encode(GAME, game))))
    yield ratio("A stored move", median(ours) * MS, median(baseline) * MS, "ms", 1.8)


class DoorClient(load.Client):
    def __init__(self, connection):
        self.socket = connection


@contextmanager
def door_call(folder):
    """Yields the client, with the seconds that it `took` to show the whole first screen."""
    ours, theirs = socket.socketpair()
    command = [*FLUTDOOR, "door", door32(folder, "Drop"), "--config", folder / "config.toml"]
    start = time.perf_counter()
    with ours, running(command, stdin=theirs, stdout=theirs) as process:
        theirs.close()
        client = DoorClient(ours)
        client.until(b"Looks wrong?")
        client.took, client.process = time.perf_counter() - start, process
        yield client


def door(folder):
    subprocess.run([*FLUTDOOR, "init", folder], check=True, capture_output=True)
    furniture.aged_store(folder / "data", 10)
    starts, bare, exits = [], [], []
    for _ in range(30):
        bare.append(timed(lambda: subprocess.run([sys.executable, "-c", "pass"], check=True)))
        with door_call(folder) as client:
            starts.append(client.took)
            client.socket.close()
            exits.append(timed(client.process.wait))
    yield ratio("Door start to first screen", median(starts) * MS, median(bare) * MS, "ms", 12)
    yield bound("Door hang-up to exit, worst", max(exits), "s", 1)


def scale(folder):
    """Each step is timed in a fresh door process, and the login on a running server."""
    times, sizes = defaultdict(list), (10_000, 1000)
    for size in sizes:
        subprocess.run([*FLUTDOOR, "init", folder / str(size)], check=True, capture_output=True)
        furniture.aged_store(folder / f"{size}/data", size)
    os.sync()
    with serving(folder / "10000/data") as large, serving(folder / "1000/data") as small:
        for _ in range(20):
            for size, server in zip(sizes, (large, small), strict=True):
                game = folder / f"{size}/data" / GAME.file(size + 1)
                unplayed = game.read_bytes()
                with door_call(folder / str(size)) as client:
                    times["door start", size].append(client.took)
                    times["rankings", size].append(client.until(b"My rank", b"r"))
                    client.until(b"Play ", b"q")
                    times["lobby", size].append(client.until(b"16x16", b"f"))
                    client.until(b"Resign", b"\r")
                    times["a move", size].append(client.until(b"Waiting", b"\r"))
                game.write_bytes(unplayed)
                with (client := load.Client(server.port, NAMED_TERMINAL)).socket:
                    client.until(b"Name:")
                    times["login", size].append(
                        client.until(b"Looks wrong?", b"c0\r%b\r" % PASSWORD.encode())
                    )
    for step in dict.fromkeys(step for step, _ in times):
        large, small = (median(times[step, size]) * MS for size in sizes)
        yield ratio(f"10,000 against 1,000: {step}", large, small, "ms", 1.5)


def traffic(folder):
    yield ratio("Bytes for a call, against ncurses", *wire.compare(folder), "bytes", 0.8)


PARTS = {part.__name__: part for part in (keys, crowd, junk, hints, move, door, scale, traffic)}

if __name__ == "__main__":
    allow_open_files(3 * CALLERS)
    print(f"{'Work':<44}{'ours':>10}{'baseline':>10}")
    met = []
    for name in sys.argv[1:] or PARTS:
        os.sync()  # or an fsync may wait for what others wrote
        with tempfile.TemporaryDirectory() as scratch:
            met += PARTS[name](Path(scratch))
    print(f"{sum(met)} of {len(met)} goals met")
    sys.exit(not all(met))
