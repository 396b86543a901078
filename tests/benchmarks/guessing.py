"""Honest logins while a crowd sends wrong passwords. Every address is on loopback."""

import itertools
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from tests.benchmarks.client import LOOPBACK, MAIN_MENU, flutdoor, login_keys

GUESSERS = 60
VICTIMS = [f"victim{number}" for number in range(GUESSERS)]
HONEST = "honest"
CONFIG = f'[limits]\nexempt_addresses = ["{LOOPBACK}"]\n'  # so that 127.0.1.x are strangers
_HOME = "127.0.2.1"
_new_names = (f"new{number}" for number in itertools.count())


class Flood(NamedTuple):
    """The call that each guesser makes, again and again."""

    victims: list  # None stands for a name that is new each time
    keys: bytes  # at the password prompt
    last_words: bytes  # at which the guesser hangs up


FLOODS = (
    Flood(VICTIMS[:1], b"guess\r" * 5, b"Too many wrong"),
    Flood(VICTIMS, b"guess\r" * 5, b"Too many wrong"),
    Flood(VICTIMS[:1], b"guess\r", b"Wrong password"),
    Flood(VICTIMS, b"guess\r", b"Wrong password"),
    Flood([None], b"secret\r" * 2, b"Main menu"),
)


def login_time(server, name, source=None):
    with server.call(source=source) as client:
        client.until(b"Name:")
        return client.until(MAIN_MENU, login_keys(name))


def logins_during(flood, data, through_gateway, name=HONEST):
    """The times of three logins on a fresh server, the first half a second into the flood."""
    guessers = []
    with flutdoor(data) as server:
        login_time(server, name)
        for number, victim in zip(range(GUESSERS), itertools.cycle(flood.victims)):
            source = LOOPBACK if through_gateway else f"127.0.1.{number + 1}"
            client = _at_the_password(server, source, victim)
            guessers.append(threading.Thread(target=_guess, args=(client, flood, server, source, victim)))
        for guesser in guessers:
            guesser.start()
        times = []
        for _ in range(3):
            time.sleep(0.5)
            times.append(login_time(server, name, LOOPBACK if through_gateway else _HOME))
        assert all(guesser.is_alive() for guesser in guessers), "the flood has ended too early"
    for guesser in guessers:
        guesser.join()
    return times


def _at_the_password(server, source, victim):
    name = victim or next(_new_names)
    client = server.call(f"{name}\r".encode(), source)
    client.until(b"Password")
    return client


def _guess(client, flood, server, source, victim):
    with suppress(OSError):  # the server has been stopped
        while True:
            with client:
                client.until(flood.last_words, flood.keys)
            client = _at_the_password(server, source, victim)
