"""Every speed goal, each beside its baseline in the same run. Exits 1 if one is missed.

python -m tests.benchmarks.speed [PART ...]

Each of `PARTS` is a function that gets an empty folder and yields its rows.
"""

import compileall
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict, deque
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from door.ways.host_io import allow_open_files
from engine.store.encoding import encode
from engine.store.registry import GAME
from engine.store.system import read_clocks
from engine.time import system_clock
from tests.benchmarks import furniture, guessing, load, notices, pauses, searches, wire
from tests.benchmarks.client import ARROWS, LOOPBACK, MAIN_MENU, TYPING, Client, bare_echo, flutdoor
from tests.benchmarks.link import hub, linked_door
from tests.benchmarks.rows import KB, MS, Bound, Ratio, p99
from tests.benchmarks.ways_in import CONNECTED, throng, ways
from tests.support.junk import JUNK, NAMED_TERMINAL
from tests.support.processes import FLUTDOOR, door32, running
from tests.support.tls import certify, trust
from tests.support.world import free_port, new_game, open_store

CALLERS = 1000


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def keys(folder):
    furniture.busy_store(folder / "data", 2)
    with flutdoor(folder / "data") as ours, bare_echo() as echo:
        for name, presses in (("an arrow", ARROWS), ("a typed letter", TYPING)):
            flut, samotnik, baseline = load.key_medians(ours, echo, presses)
            yield Ratio(f"Key to screen, Flut, {name}", flut * MS, baseline * MS, "ms", 4)
            yield Ratio(f"Key to screen, Samotnik, {name}", samotnik * MS, baseline * MS, "ms", 4)
        with Client.connect(ours.port) as silent:
            yield Bound("TERMINAL question for a silent caller", silent.until(b"TERMINAL"), "s", 0.6)


def crowd(folder):
    furniture.busy_store(folder / "data", CALLERS)
    with flutdoor(folder / "data") as our_server, bare_echo() as echo_server, ExitStack() as stack:
        ours = load.Crowd([our_server], CALLERS, stack)
        echo = load.Crowd([echo_server], CALLERS, stack)
        idle_share = ours.idle_share()
        our_times, echo_times = load.in_turns(ours, echo)
    yield Ratio("Memory for an idle caller on a board", ours.memory_each / KB, echo.memory_each / KB, "KB", 3)
    yield Ratio("p99, 1,000 callers at a key a second", p99(our_times) * MS, p99(echo_times) * MS, "ms", 2)
    yield Bound("CPU for 1,000 idle callers", idle_share * 100, "% of a core", 1)


def notice(folder):
    found = notices.measure(folder, CALLERS)
    yield Bound("CPU for 1,000 idle callers, half on the menu", found.idle_share * 100, "% of a core", 1)
    yield Bound("A notice to all of them: the last is told after", found.last_told, "s", 1)
    yield Bound("Slowest key meanwhile", found.slowest_key * MS, "ms", 50, found.undisturbed_key * MS)
    yield Bound(
        "Slowest stored move meanwhile", found.slowest_move * MS, "ms", 50, found.undisturbed_move * MS
    )


def garbage(folder):
    """A crowd arrives. Then its callers leave and come back, one by one, three times over."""
    furniture.busy_store(folder / "data", CALLERS)
    notes = folder / "collections"
    with flutdoor(folder / "data", command=pauses.command(notes)) as ours:
        clients = deque(ours.seat(number) for number in range(CALLERS))
        longest = max(pauses.noted_in(notes))
        yield Bound("Longest collection while 1,000 callers arrive", longest * MS, "ms of CPU", 25)
        memory_before = load.memory(ours)
        for call in range(3 * CALLERS):
            clients.popleft().socket.close()
            clients.append(ours.seat(call % CALLERS))
        longest = max(pauses.noted_in(notes))
        yield Bound("Longest collection after 3,000 more calls", longest * MS, "ms of CPU", 25)
        yield Ratio(
            "Memory after them, against before", load.memory(ours) / KB, memory_before / KB, "KB", 1.2
        )
    for client in clients:
        client.socket.close()


def junk(folder):
    """Each kind at the title screen, over TLS, and from a caller who is logged in and on a board."""
    furniture.busy_store(folder / "data", 4)
    tls_port = free_port()
    settings = {"tls_port": tls_port, **certify(folder)}
    lines = [f"{key} = {value!r}" for key, value in settings.items()]
    (folder / "config.toml").write_text("\n".join(["[telnet]", *lines]))

    def at_the_title():
        return ours.call().socket

    def over_tls():
        plain = socket.create_connection((LOOPBACK, tls_port))
        secure = trust(folder).wrap_socket(plain, server_hostname="localhost")
        secure.sendall(NAMED_TERMINAL)
        return secure

    def on_a_board():
        return ours.seat(3).socket

    redraws = b"\x0c" * 2**20
    delays = []
    with flutdoor(folder / "data") as ours:
        for connect in (at_the_title, over_tls, on_a_board):
            for data in (*JUNK.values(), redraws):
                delays.append(load.worst_delays_beside(ours, connect(), data, reads=True))
            delays.append(load.worst_delays_beside(ours, connect(), redraws, reads=False))
    key_delays, move_delays = zip(*delays, strict=True)
    yield Bound("Worst key beside junk", max(key_delays) * MS, "ms", 50)
    yield Bound("Worst stored move beside junk", max(move_delays) * MS, "ms", 50)


def hints(folder):
    store = furniture.busy_store(folder / "data", 60)
    stuck_names = furniture.stuck_callers(store, 8)
    on_samotnik = range(1, 60, 2)
    with flutdoor(folder / "data") as ours:
        times, worst_key = searches.hints(ours, on_samotnik)
        yield Bound("A hint on Standard, median of 30", median(times), "s", 1)
        yield Bound("Worst key beside those workers", worst_key * MS, "ms", 50)
        behind = searches.hints_behind_long_ones(ours, on_samotnik[:10], stuck_names)
        yield Bound("A hint behind 8 long ones, slowest of 10", max(behind), "s", 1, max(times[:10]))


def replies(folder):
    store = open_store(folder / "data", read_clocks)
    lone_game, *games = furniture.games_against_normal(store, 41)
    with flutdoor(folder / "data") as ours:
        alone = median(searches.replies(ours, store, [lone_game], together=True))
    for name, together in (("each at their own time", False), ("all at once", True)):
        with flutdoor(folder / "data") as ours:
            times = searches.replies(ours, store, games, together)
        yield Bound(f"Normal's reply to 40 callers, {name}", median(times), "s", 0.3, alone)


def guesses(folder):
    data = folder / "data"
    furniture.accounts_with_real_hashes(open_store(data, read_clocks), [guessing.HONEST, *guessing.VICTIMS])
    (folder / "config.toml").write_text(guessing.CONFIG)
    with flutdoor(data) as ours:
        alone = median(guessing.login_time(ours, guessing.HONEST) for _ in range(3))
    for name, through_gateway in (("from 60 addresses", False), ("through a gateway", True)):
        times = []
        for flood in guessing.FLOODS:
            times += guessing.logins_during(flood, data, through_gateway)
        yield Bound(f"Slowest login beside guessers {name}", max(times), "s", 2, alone)
    at_one_name = guessing.FLOODS[0]
    times = guessing.logins_during(at_one_name, data, through_gateway=True, name=at_one_name.victims[0])
    yield Bound("The same, for the owner of the guessed name", max(times), "s", 2, alone)


def move(folder):
    def write_sync_rename(data):
        with open(folder / "new", "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(folder / "new", folder / "old")

    store = open_store(folder / "data")
    rng = random.Random(1)
    now = system_clock()
    ours = []
    baseline = []
    for _ in range(10):
        game = new_game(store, "Drip", "Drop", size=6, now=now)
        while not game.result:
            seat = store.schedule.awaited(game, now)[0]
            field = rng.choice(game.position.legal_pours(seat))
            ours.append(timed(store.games.pour, game, game.people[seat].id, field, now))
            game = store.games.get(game.id)
            baseline.append(timed(write_sync_rename, encode(GAME, game)))
    yield Ratio("A stored move", median(ours) * MS, median(baseline) * MS, "ms", 1.8)


class DoorCall(NamedTuple):
    client: Client
    process: subprocess.Popen
    seconds_to_first_screen: float


@contextmanager
def door_call(folder):
    ours, theirs = socket.socketpair()
    ours.settimeout(30)
    command = [*FLUTDOOR, "door", door32(folder, "Drop"), "--config", folder / "config.toml"]
    start = time.perf_counter()
    with Client(ours) as client, running(command, stdin=theirs, stdout=theirs) as process:
        theirs.close()
        client.until(MAIN_MENU)
        yield DoorCall(client, process, time.perf_counter() - start)


def aged_board(folder, size):
    for package in ("door", "engine", "screens"):  # as an install does, even under PYTHONDONTWRITEBYTECODE
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    subprocess.run([*FLUTDOOR, "init", folder], check=True, capture_output=True)
    furniture.aged_store(folder / "data", size)


def door(folder):
    aged_board(folder, 10)
    bare_starts = []
    starts = []
    exits = []
    for _ in range(30):
        bare_starts.append(timed(subprocess.check_call, [sys.executable, "-c", "pass"]))
        with door_call(folder) as call:
            starts.append(call.seconds_to_first_screen)
            call.client.socket.close()
            exits.append(timed(call.process.wait))
    yield Ratio("Door start to first screen", median(starts) * MS, median(bare_starts) * MS, "ms", 8)
    yield Bound("Door hang-up to exit, worst", max(exits), "s", 1)


def scale(folder):
    large, small = 10_000, 1000
    for size in (large, small):
        aged_board(folder / str(size), size)
    os.sync()
    times = defaultdict(lambda: {large: [], small: []})
    with (
        flutdoor(folder / f"{large}/data") as large_server,
        flutdoor(folder / f"{small}/data") as small_server,
    ):
        for _ in range(20):
            for size, server in ((large, large_server), (small, small_server)):
                for step, seconds in steps_in_a_fresh_door(folder / str(size), game_id=size + 1).items():
                    times[step][size].append(seconds)
                times["login"][size].append(guessing.login_time(server, "c0"))
    for step, by_size in times.items():
        work = f"10,000 against 1,000: {step}"
        yield Ratio(work, median(by_size[large]) * MS, median(by_size[small]) * MS, "ms", 1.5)


def steps_in_a_fresh_door(folder, game_id):
    """The seconds for each. The move is taken back afterwards."""
    game = folder / "data" / GAME.file(game_id)
    unplayed = game.read_bytes()
    with door_call(folder) as call:
        client = call.client
        steps = {"door start": call.seconds_to_first_screen}
        steps["rankings"] = client.until(b"My rank", b"r")
        client.until(MAIN_MENU, b"q")
        steps["lobby"] = client.until(b"16x16", b"f")
        client.until(b"Resign", b"\r")
        steps["a move"] = client.until(b"Waiting", b"\r")
        client.until(b"Champions", b"qqa")
        steps["a profile"] = client.until(b"Badges", b"p")
    game.write_bytes(unplayed)
    return steps


def traffic(folder):
    ours, ncurses = wire.compare(folder)
    yield Ratio("Bytes for a call, against ncurses", ours, ncurses, "bytes", 0.8)


PARTS = {
    part.__name__: part
    for part in (
        keys,
        crowd,
        notice,
        ways,
        throng,
        garbage,
        junk,
        hints,
        replies,
        guesses,
        move,
        door,
        linked_door,
        hub,
        scale,
        traffic,
    )
}


def main(names):
    if unknown := set(names) - PARTS.keys():
        sys.exit(f"no such part: {', '.join(sorted(unknown))}; there are {', '.join(PARTS)}")
    files_needed = 2 * CONNECTED + 200 if "throng" in (names or PARTS) else 3 * CALLERS
    if allow_open_files(files_needed) < files_needed:
        sys.exit(f"this needs {files_needed:,} open files; raise the hard limit (ulimit -Hn)")
    print(f"{'Work':<52}{'ours':>10}{'baseline':>10}")
    rows = []
    for name in names or PARTS:
        os.sync()  # or an fsync may wait for what others wrote
        with tempfile.TemporaryDirectory() as scratch:
            for row in PARTS[name](Path(scratch)):
                print(row, "" if row.is_met() else " MISSED", flush=True)
                rows.append(row)
    met = [row for row in rows if row.is_met()]
    print(f"{len(met)} of {len(rows)} goals met")
    if len(met) < len(rows):
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1:])
