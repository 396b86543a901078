"""A server under keys, crowds and junk, beside a bare telnetlib3 echo. Needs Linux's /proc."""

import multiprocessing
import os
import random
import select
import selectors
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from tests.support.caller import PASSWORD
from tests.support.junk import NAMED_TERMINAL
from tests.support.processes import running, serving

ARROWS = (b"\x1b[A", b"\x1b[C", b"\x1b[B", b"\x1b[D")
TYPING = (b"c", b"3", b"\b", b"\b")
UNDO_REDO = (b"u", b"r")
ECHO_SERVER = """
import asyncio, telnetlib3
async def echo(reader, writer):
    writer.write(b"ready")
    while data := await reader.read(64):
        writer.write(data)
async def main():
    server = await telnetlib3.create_server(
        "127.0.0.1", 0, shell=echo, encoding=False, connect_maxwait=0.001, timeout=0, compression=False)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""


class Client:
    """Cheap enough that a thousand of them do not disturb the measurement."""

    def __init__(self, port, greeting=b""):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket.sendall(greeting)
        self.presses = 0

    def until(self, text, keys=b""):
        """Seconds from the keys to the text."""
        start, heard = time.perf_counter(), b""
        self.socket.sendall(keys)
        while text not in heard:
            heard += (data := self.socket.recv(65536))
            assert data, heard
        return time.perf_counter() - start

    def press(self, keys=ARROWS):
        self.pressed_at = time.perf_counter()
        self.socket.send(keys[self.presses % len(keys)])
        self.presses += 1

    def answer(self):
        assert self.socket.recv(65536)
        return time.perf_counter() - self.pressed_at

    def key_time(self, keys=ARROWS):
        self.press(keys)
        return self.answer()


@contextmanager
def bare_echo():
    with running([sys.executable, "-c", ECHO_SERVER], stdout=subprocess.PIPE) as process:
        process.port = int(process.stdout.readline())
        process.seat = lambda _: _ready(Client(process.port), b"ready")
        yield process


@contextmanager
def flutdoor(data):
    def seat(number):
        keys = b"c%d\r%b\r%b" % (number, PASSWORD.encode(), b"s" if number % 2 else b"x")
        return _ready(Client(process.port, NAMED_TERMINAL + keys), b"Redo" if number % 2 else b"Resign")

    with serving(data) as process:
        process.seat = seat
        yield process


def _ready(client, text):
    client.until(text)
    return client


def _memory(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _cpu_seconds(process):
    return (
        sum(
            int((task / "schedstat").read_text().split()[0])
            for task in Path(f"/proc/{process.pid}/task").iterdir()
        )
        / 1e9
    )


def key_medians(ours, baseline, keys, rounds=2000):
    """Flut, Samotnik and the echo take turns, so that all meet the same noise."""
    clients = [ours.seat(0), ours.seat(1), baseline.seat(0)]
    times = [[client.key_time(keys) for client in clients] for _ in range(rounds)]
    for client in clients:
        client.socket.close()
    return [median(column) for column in zip(*times, strict=True)]


class Crowd:
    """Many callers seated on one server. Half of them type, and half move the cursor."""

    def __init__(self, server, callers, stack):
        before, rng = _memory(server), random.Random(1)
        self._server = server
        self._clients = [server.seat(number) for number in range(callers)]
        self._phases = sorted((rng.random(), index) for index in range(callers))
        self._selector = stack.enter_context(selectors.DefaultSelector())
        for client in self._clients:
            self._selector.register(stack.enter_context(client.socket), selectors.EVENT_READ, client)
        time.sleep(1)
        for key, _ in self._selector.select(0):
            key.fileobj.recv(65536)
        self.memory_each = (_memory(server) - before) / callers

    def idle_share(self, seconds=5):
        spent = _cpu_seconds(self._server)
        time.sleep(seconds)
        return (_cpu_seconds(self._server) - spent) / seconds

    def one_second(self):
        """Everyone presses one key. Returns how long each waited."""
        start, times = time.perf_counter(), []
        for phase, index in self._phases:
            while (wait := start + phase - time.perf_counter()) > 0:
                times += [key.data.answer() for key, _ in self._selector.select(wait)]
            self._clients[index].press(TYPING if index % 4 < 2 else ARROWS)
        while len(times) < len(self._clients):
            times += [key.data.answer() for key, _ in self._selector.select(30)]
        return times


def worst_delays_beside(server, pest, junk, reads):
    """The slowest cursor key and the slowest stored move of two callers while `pest` sends junk."""
    pointer, jumper, worst_key, worst_move = server.seat(0), server.seat(1), 0, 0
    jumper.until(b"Moves", b"t\x0cd2d4\r\x0c")
    time.sleep(0.3)
    jumper.socket.recv(65536)
    sender = multiprocessing.get_context("fork").Process(target=_pester, args=(pest, junk, reads))
    sender.start()
    end = time.perf_counter() + 1.5
    while time.perf_counter() < end:
        worst_key = max(worst_key, pointer.key_time())
        worst_move = max(worst_move, jumper.key_time(UNDO_REDO))
        time.sleep(0.01)
    sender.kill(), sender.join()
    for connection in (pointer.socket, jumper.socket, pest):
        connection.close()
    return worst_key, worst_move


def _pester(connection, junk, reads):
    """In a process of its own, so that it does not hold up the timing."""
    connection.setblocking(False)
    junk = memoryview(junk)
    with suppress(OSError):
        while True:
            readable, writable, _ = select.select([connection] * reads, [connection] * bool(junk), [], 1)
            with suppress(BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
                if readable and not connection.recv(2**20):
                    return
                if writable:
                    junk = junk[connection.send(junk[:16384]) :]


def hints(server, callers):
    """The time of a hint on each half-played board, and the slowest key of a bystander meanwhile."""
    bystander, times, worst = server.seat(0), [], 0
    time.sleep(0.3)  # its login was typed ahead, which the throttle may answer with a rest
    for number in range(1, callers, 2):
        with (client := server.seat(number)).socket:
            asking = threading.Thread(target=lambda client=client: times.append(client.until(b"wins", b"h")))
            asking.start()
            while asking.is_alive():
                worst = max(worst, bystander.key_time())
                time.sleep(0.02)
    bystander.socket.close()
    return times, worst


def question_time(server):
    with (client := Client(server.port)).socket:
        return client.until(b"TERMINAL")
