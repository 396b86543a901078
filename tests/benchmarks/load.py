"""A server under keys, crowds and junk. Needs Linux's /proc."""

import multiprocessing
import os
import random
import select
import selectors
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

from tests.benchmarks.client import ARROWS, TYPING

_UNDO_REDO = (b"u", b"r")
_JUNK_SECONDS = 1.5
_ARRIVING_AT_ONCE = 12


def memory(server):
    """Resident bytes."""
    pages = Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE")


def cpu_seconds(server):
    nanoseconds = 0
    for thread in Path(f"/proc/{server.process.pid}/task").iterdir():
        nanoseconds += int((thread / "schedstat").read_text().split()[0])
    return nanoseconds / 1e9


def key_medians(ours, echo, keys, rounds=2000):
    """Flut, Samotnik and the echo take turns, so that all meet the same noise."""
    with ours.seat(0) as flut, ours.seat(1) as samotnik, echo.seat(0) as baseline:
        times = {flut: [], samotnik: [], baseline: []}
        for _ in range(rounds):
            for client, own_times in times.items():
                own_times.append(client.key_time(keys))
    return [median(own_times) for own_times in times.values()]


class Crowd:
    """Many callers seated on one server. On each game's board, half type and half move the cursor."""

    def __init__(self, ways, callers, stack):
        """The callers take turns at the `ways` into the server."""
        self._ways = ways
        self._stack = stack
        self._server = server = ways[0]
        self._selector = stack.enter_context(selectors.DefaultSelector())
        self._schedule = []  # for each caller: when in each second, who, and which keys
        memory_before = memory(server)
        rng = random.Random(1)
        for number in range(callers):
            client = stack.enter_context(self._way_of(number).seat(number))
            self._selector.register(client.socket, selectors.EVENT_READ, client)
            keys = TYPING if number % 4 < 2 else ARROWS
            self._schedule.append((rng.random(), client, keys))
        self._waiting = set()  # for the answer to a key
        self._schedule.sort(key=lambda entry: entry[0])
        time.sleep(1)
        self._answers_within(0)
        self.memory_each = (memory(server) - memory_before) / callers

    def add_idle_callers(self, numbers):
        """Several arrive at a time, which is far quicker."""
        with ThreadPoolExecutor(_ARRIVING_AT_ONCE) as threads:
            for client in threads.map(lambda number: self._way_of(number).park(number), numbers):
                self._stack.enter_context(client)
        time.sleep(1)
        self._answers_within(0)

    def idle_share(self, seconds=5):
        before = cpu_seconds(self._server)
        time.sleep(seconds)
        return (cpu_seconds(self._server) - before) / seconds

    def one_second(self):
        """Everyone presses one key. Returns how long each waited."""
        presses = [(moment, client, client.next_key(keys)) for moment, client, keys in self._schedule]
        start = time.perf_counter()
        times = []
        for moment, client, key in presses:
            while (wait := start + moment - time.perf_counter()) > 0:
                times += self._answers_within(wait)
            client.press(key)
            self._waiting.add(client)
        while self._waiting:
            times += self._answers_within(30)
        return times

    def _way_of(self, number):
        return self._ways[number % len(self._ways)]

    def _answers_within(self, seconds):
        """What comes without a key, such as a notice, is read but not timed."""
        times = []
        for ready, _ in self._selector.select(seconds):
            client = ready.data
            waited = client.answer()
            if client in self._waiting:
                self._waiting.remove(client)
                times.append(waited)
        return times


def in_turns(ours, echo, seconds=40):
    """The times of each crowd. They take a second each, since the machine's own stalls come in spells."""
    our_times = []
    echo_times = []
    for _ in range(seconds):
        our_times += ours.one_second()
        echo_times += echo.one_second()
    return our_times, echo_times


def worst_key_beside(server, work):
    """The slowest cursor key of one caller while `work` runs in a process of its own."""
    with server.seat(0) as pointer:
        other = multiprocessing.get_context("fork").Process(target=work)
        other.start()
        times = []
        while other.is_alive():
            times.append(pointer.key_time())
            time.sleep(0.002)
    assert other.exitcode == 0
    return max(times)


def worst_delays_beside(server, pest, junk, reads):
    """The slowest cursor key and the slowest stored move of two callers while `pest` sends junk."""
    with pest, server.seat(0) as pointer, server.seat(1) as jumper:
        jumper.until(b"Moves", b"t\x0cd2d4\r\x0c")
        time.sleep(0.3)
        jumper.socket.recv(65536)
        sender = multiprocessing.get_context("fork").Process(target=_pester, args=(pest, junk, reads))
        sender.start()
        key_times = []
        move_times = []
        end = time.perf_counter() + _JUNK_SECONDS
        while time.perf_counter() < end:
            key_times.append(pointer.key_time())
            move_times.append(jumper.key_time(_UNDO_REDO))
            time.sleep(0.01)
        sender.kill()
        sender.join()
    return max(key_times), max(move_times)


def _pester(connection, junk, reads):
    """In a process of its own, so that it does not hold up the timing."""
    connection.setblocking(False)
    unsent = memoryview(junk)
    to_read = [connection] if reads else []
    with suppress(OSError):
        while True:
            to_write = [connection] if unsent else []
            readable, writable, _ = select.select(to_read, to_write, [], 1)
            with suppress(BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
                if readable and not connection.recv(2**20):
                    return
                if writable:
                    sent = connection.send(unsent[:16384])
                    unsent = unsent[sent:]
