"""The benchmark's parts for play between boards."""

import compileall
import os
import random
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from unittest import mock

from door.ways.host_call import HostCall
from door.ways.link import protocol
from door.ways.link.tls_layer import TlsLayer
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from engine.store.system import read_clocks
from engine.time import system_clock
from tests.benchmarks import furniture, load
from tests.benchmarks.client import LOOPBACK, MAIN_MENU, Client, bare_echo, flutdoor
from tests.benchmarks.rows import KB, MS, Bound, Ratio, p99
from tests.support import processes
from tests.support.processes import FLUTDOOR, door32, running
from tests.support.world import free_port, new_game, open_store, pour

BOARDS, CALLERS_EACH = 50, 10
_STARTS = 30
_KEYS = 2000


def linked_door(folder):
    for package in ("door", "engine", "screens"):  # as an install does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    furniture.busy_store(folder / "hub", 2)
    port = free_port()
    with flutdoor(folder / "hub", "--link-port", port) as hub:
        member = _member(folder, port)
        bare_starts, handshakes, starts, exits = [], [], [], []
        for _ in range(_STARTS):
            bare_starts.append(_timed(subprocess.check_call, [sys.executable, "-c", "pass"]))
            handshakes.append(_timed(lambda: _LinkClient.connect(port).socket.close()))
            start = time.perf_counter()
            with _door(member) as (client, process):
                starts.append(time.perf_counter() - start)
                client.socket.close()
                exits.append(_timed(process.wait))
        beyond_handshake = median(starts) - median(handshakes)
        work = "Linked door to first screen, less the handshake"
        yield Ratio(work, beyond_handshake * MS, median(bare_starts) * MS, "ms", 4)
        yield Bound("Linked door, hang-up to exit, worst", max(exits), "s", 1)

        with _door(member) as (relayed, _), hub.seat(1) as direct:
            relayed.until(b"Redo", b"s")
            pairs = [(relayed.key_time(), direct.key_time()) for _ in range(_KEYS)]
        by_relay, by_telnet = (median(times) for times in zip(*pairs, strict=True))
        yield Bound(
            "What relaying adds to a key by telnet", (by_relay - by_telnet) * MS, "ms", 1, by_telnet * MS
        )


def hub(folder):
    """As `crowd`. The callers speak the link's protocol, since 500 doors would measure only this machine."""
    callers = BOARDS * CALLERS_EACH
    _furnish_hub(folder / "hub", callers)
    port = free_port()
    with (
        flutdoor(folder / "hub", "--link-port", port) as server,
        bare_echo() as echo_server,
        ExitStack() as stack,
    ):
        echo = load.Crowd([echo_server], callers, stack)
        ours = load.Crowd([_Boards(server.process, port)], callers, stack)
        our_times, echo_times = load.in_turns(ours, echo)
    work = f"p99, {BOARDS} boards of {CALLERS_EACH} callers at a key a second"
    yield Ratio(work, p99(our_times) * MS, p99(echo_times) * MS, "ms", 2)
    yield Bound("Memory for an idle caller by a link", ours.memory_each / KB, "KB", 90, echo.memory_each / KB)


def _timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _member(folder, port):
    member = folder / "member"
    processes.flutdoor("init", member)
    address = f"{LOOPBACK}:{port}"
    line = processes.flutdoor(
        "admin", "invite", "north", "--address", address, "--data", folder / "hub"
    ).stdout
    processes.flutdoor("join", line, "--config", member / "config.toml").check_returncode()
    return member


@contextmanager
def _door(member):
    """At the hub's main menu."""
    ours, theirs = socket.socketpair()
    ours.settimeout(30)
    command = [*FLUTDOOR, "door", door32(member, "Drop"), "--config", member / "config.toml"]
    with Client(ours) as client, running(command, stdin=theirs, stdout=theirs) as process:
        theirs.close()
        client.until(MAIN_MENU)
        yield client, process
    assert not (member / "data/users").exists(), "that was the board's own game"


def _trusting():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _tag(number):
    return f"board{number % BOARDS}"


def _secret(tag):
    return tag * 8


def _furnish_hub(root, callers):
    """Even callers each have a Flut game under way against the next, who is on another board."""
    store, rng, now = open_store(root, read_clocks), random.Random(1), system_clock()
    with mock.patch.object(os, "fsync"):
        for tag in map(_tag, range(BOARDS)):
            store.links.invite(tag, 1, "token")
            store.links.join(tag, "token", _secret(tag), "", now)
        users = [
            store.users.admit(HostIdentity(_tag(number), f"c{number}"), now) for number in range(callers)
        ]
        for one, other in zip(users[::2], users[1::2], strict=True):
            game = new_game(store, Seat(one.person), Seat(other.person), size=6, now=now)
            pour(store, game, *[rng.choice] * (2 * rng.randrange(12)), now=now)


class _LinkClient(Client):
    """Keys are encrypted before they are timed, and their answers not decrypted, as for SSH."""

    def __init__(self, connection):
        super().__init__(connection)
        self._tls = TlsLayer(_trusting(), server_side=False)
        self._tls.decrypt(b"")
        while not self._tls.is_ready:
            connection.sendall(self._tls.encrypt())
            self._tls.decrypt(self.read())
        self._frames = protocol.FrameReader(protocol.FROM_HUB, protocol.LONGEST_FROM_HUB)

    def wrap(self, keys):
        return self._tls.encrypt(protocol.frame(keys))

    def unwrap(self, data):
        contents = self._frames.feed(self._tls.decrypt(data))
        return b"".join(content for content in contents if isinstance(content, bytes))


class _Boards:
    def __init__(self, process, port):
        self.process = process
        self._port = port

    def seat(self, number):
        tag = _tag(number)
        play = protocol.Play(str(number), HostCall(identity=HostIdentity(tag, f"c{number}")))
        client = _LinkClient.connect(self._port)
        client.send(protocol.Hello(protocol.PROTOCOL, "", tag, _secret(tag), play))
        if number % 2:
            client.until(b"Redo", b"s")
        else:
            client.until(b"Resign", b"x")
        return client
