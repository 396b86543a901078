"""A thousand idle callers, and a notice to all of them while two more play. Needs Linux's /proc."""

import multiprocessing
import selectors
import time
from contextlib import ExitStack
from datetime import timedelta
from typing import NamedTuple

from engine.club.notices import Notice
from engine.time import system_clock
from tests.benchmarks import furniture, load
from tests.benchmarks.client import ARROWS, MAIN_MENU, flutdoor, login_keys
from tests.support.world import account

_ROUNDS = 5
_ROUND_SECONDS = 2
_IDLE_SECONDS = 10
_UNDO_REDO = (b"u", b"r")
_BELL = b"\x07"


class Figures(NamedTuple):
    idle_share: float  # of a core
    last_told: float  # these are seconds, each the worst of all rounds
    slowest_key: float
    slowest_move: float
    undisturbed_key: float
    undisturbed_move: float


def measure(folder, callers):
    """Half of the crowd idles on a board and half on the main menu. The notice comes from another process."""
    store = furniture.busy_store(folder / "data", callers + 2)
    senders = [account(store, f"sender{number}").person for number in range(_ROUNDS)]
    with flutdoor(folder / "data") as server, ExitStack() as stack:
        pointer, jumper = (stack.enter_context(server.seat(number)) for number in (0, 1))
        jumper.until(b"Moves", b"t\x0cd2d4\r\x0c")
        crowd = [stack.enter_context(_idle_caller(server, number)) for number in range(2, callers + 2)]
        time.sleep(1)
        jumper.socket.recv(65536)
        before = load.cpu_seconds(server)
        time.sleep(_IDLE_SECONDS)
        idle_share = (load.cpu_seconds(server) - before) / _IDLE_SECONDS

        undisturbed = [_play(pointer, jumper) for _ in senders]
        rounds = [_round(store, sender, crowd, pointer, jumper) for sender in senders]
    return Figures(
        idle_share, *map(max, zip(*rounds, strict=True)), *map(max, zip(*undisturbed, strict=True))
    )


def _idle_caller(server, number):
    if number % 4 < 2:
        return server.seat(number)
    client = server.call(login_keys(f"c{number}"))
    client.until(MAIN_MENU)
    return client


def _play(pointer, jumper):
    """The slowest cursor key and the slowest stored move."""
    key_times, move_times = [], []
    end = time.perf_counter() + _ROUND_SECONDS
    while time.perf_counter() < end:
        key_times.append(_answer_time(pointer, pointer.next_key(ARROWS)))
        move_times.append(_answer_time(jumper, jumper.next_key(_UNDO_REDO)))
        time.sleep(0.02)
    return max(key_times), max(move_times)


def _answer_time(client, key):
    """What has come unasked, such as the notice, must not pass for the answer."""
    with selectors.DefaultSelector() as selector:
        selector.register(client.socket, selectors.EVENT_READ)
        while selector.select(0):
            client.socket.recv(65536)
    client.press(key)
    return client.answer()


def _round(store, sender, crowd, pointer, jumper):
    """The crowd is heard in a process of its own, so that it does not hold up the timing."""
    context = multiprocessing.get_context("fork")
    last_told = context.Value("d")
    listener = context.Process(target=_tell_and_listen, args=(store, sender, crowd, last_told))
    listener.start()
    slowest_key, slowest_move = _play(pointer, jumper)
    listener.join()
    assert listener.exitcode == 0, "not every caller got the notice"
    return last_told.value, slowest_key, slowest_move


def _tell_and_listen(store, sender, crowd, last_told):
    with selectors.DefaultSelector() as untold:
        for client in crowd:
            untold.register(client.socket, selectors.EVENT_READ)
        start = time.perf_counter()
        store.inboxes.broadcast(Notice("wants_game", sender=sender), system_clock() + timedelta(minutes=10))
        while untold.get_map():
            ready = untold.select(30)
            assert ready
            for key, _ in ready:
                if _BELL in key.fileobj.recv(65536):
                    untold.unregister(key.fileobj)
        last_told.value = time.perf_counter() - start
