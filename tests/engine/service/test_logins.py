"""Who is hashed when. One thread hashes, and each hash lasts until the test lets it end."""

import asyncio
import threading

import pytest

from engine import passwords
from engine.limits import Limits
from engine.service.logins import Logins
from tests.support.caller import PASSWORD, PATIENCE
from tests.support.world import account, eventually

GATEWAY = "127.0.0.1"
HOME = "198.51.100.1"
CROWD = 12
# Each gives a guesser's address and the name that it guesses at.
GUESSERS = {
    "one address, one name": lambda n: ("192.0.2.1", "victim"),
    "one address, many names": lambda n: ("192.0.2.1", f"victim {n}"),
    "one IPv6 network, many names": lambda n: (f"2001:db8::{n + 1}", f"victim {n}"),
    "many addresses, one name": lambda n: (f"192.0.2.{n}", "victim"),
    "a gateway, one name": lambda n: (GATEWAY, "victim"),
    "many addresses, many names": lambda n: (f"192.0.2.{n}", f"victim {n}"),
    "a gateway, many names": lambda n: (GATEWAY, f"victim {n}"),
}
RECOGNISABLE = list(GUESSERS)[:5]  # even before their first wrong password


class Hashes:
    """Stands in for scrypt. A password without letters costs one hash, and only `PASSWORD` is right."""

    def __init__(self):
        self.begun = []
        self.logins = Logins(Limits(hashes_at_once=1))
        self.tasks = []
        self._may_end = threading.Semaphore(0)

    def hash(self, password, stored=None):
        self.begun.append(password)
        assert self._may_end.acquire(timeout=PATIENCE)
        return password == PASSWORD

    async def ask(self, request):
        self.tasks.append(asyncio.create_task(request))
        await asyncio.sleep(0)
        return self.tasks[-1]

    async def log_in(self, address, user, password=PASSWORD):
        return await self.ask(self.logins.verify(address, user, password, "stored"))

    async def crowd(self, guessers):
        return [await self.log_in(*GUESSERS[guessers](n), str(n)) for n in range(CROWD)]

    def let_end(self, count=1000):
        self._may_end.release(count)

    async def order(self):
        """The passwords as they were hashed, when all that wait are done."""
        self.let_end(sum(not task.done() for task in self.tasks))
        await asyncio.wait_for(asyncio.gather(*self.tasks, return_exceptions=True), PATIENCE)
        order, self.begun = self.begun, []
        return order


@pytest.fixture
async def hashes(monkeypatch):
    hashes = Hashes()
    monkeypatch.setattr(passwords, "matches", hashes.hash)
    monkeypatch.setattr(passwords, "hash_password", hashes.hash)
    yield hashes
    hashes.let_end()
    hashes.logins.close()


@pytest.mark.parametrize("address", [HOME, GATEWAY])
@pytest.mark.parametrize("guessers", GUESSERS)
async def test_a_right_password_is_next_after_a_burst_of_guesses(hashes, guessers, address):
    await hashes.crowd(guessers)
    honest = await hashes.log_in(address, "honest")
    assert (await hashes.order()).index(PASSWORD) == 1
    assert honest.result()


@pytest.mark.parametrize("address", [HOME, GATEWAY])
@pytest.mark.parametrize("guessers", RECOGNISABLE)
async def test_a_burst_that_comes_later_does_not_pass_it(hashes, guessers, address):
    await hashes.log_in(HOME, "somebody", "0")
    await hashes.log_in("198.51.100.2" if address == HOME else GATEWAY, "honest")
    await hashes.crowd(guessers)
    assert (await hashes.order()).index(PASSWORD) == 1


@pytest.mark.parametrize("hang_up", [False, True])
@pytest.mark.parametrize("guessers", GUESSERS)
async def test_guessers_gain_nothing_by_reconnecting(hashes, guessers, hang_up):
    await hashes.log_in(HOME, "somebody", "0")
    first_guesses = await hashes.crowd(guessers)
    if hang_up:
        for guess in first_guesses:
            guess.cancel()
        await asyncio.wait(first_guesses)
    else:
        await hashes.order()
        await hashes.log_in(HOME, "somebody", "0")
    await hashes.log_in(GATEWAY, "honest")
    await hashes.crowd(guessers)
    order = await hashes.order()
    assert order.index(PASSWORD) == 1
    assert len(order) == 2 + CROWD  # those who had hung up cost nothing


@pytest.mark.parametrize("address", [HOME, GATEWAY])
@pytest.mark.parametrize("guessers", [name for name in GUESSERS if name.endswith("one name")])
async def test_the_owner_of_the_guessed_name_is_next_too(hashes, guessers, address):
    await hashes.crowd(guessers)
    await hashes.log_in(address, "victim")
    assert (await hashes.order()).index(PASSWORD) == 1


async def test_a_caller_who_has_mistyped_still_passes_those_who_were_wrong_more_often(hashes):
    hashes.logins.count_mistake(GATEWAY, "honest")
    await hashes.log_in(HOME, "somebody", "0")
    await hashes.log_in(GATEWAY, "honest")
    await hashes.crowd("a gateway, one name")
    assert (await hashes.order()).index(PASSWORD) == 1


async def test_a_flood_of_sign_ups_does_not_pass_a_login(hashes):
    await hashes.log_in(HOME, "somebody", "0")
    await hashes.log_in(GATEWAY, "honest")
    for n in range(CROWD):
        await hashes.ask(hashes.logins.hash(str(n), GATEWAY))
    assert (await hashes.order()).index(PASSWORD) == 1


@pytest.mark.parametrize("guessers", GUESSERS)
async def test_a_sign_up_passes_guessers(hashes, guessers):
    await hashes.crowd(guessers)
    await hashes.ask(hashes.logins.hash(PASSWORD, GATEWAY))
    assert (await hashes.order()).index(PASSWORD) == 1


async def test_every_fourth_turn_is_for_the_oldest(hashes):
    await hashes.crowd("a gateway, one name")
    assert await hashes.order() == ["0", "11", "10", "1", "9", "8", "7", "2", "6", "5", "4", "3"]


async def test_hanging_up_frees_no_thread_that_is_still_hashing(hashes):
    running = await hashes.log_in(HOME, "somebody", "1")
    running.cancel()
    await asyncio.wait([running])
    await hashes.log_in(HOME, "somebody", "2")
    await hashes.log_in(GATEWAY, "honest")
    hashes.let_end(1)
    assert await hashes.order() == ["1", PASSWORD, "2"]


async def test_a_hash_that_fails_leaves_the_queue_working():
    logins = Logins(Limits(hashes_at_once=1))
    with pytest.raises(ValueError, match="power of 2"):
        await logins.verify(HOME, "damaged", PASSWORD, "scrypt$3$1$1$00$00")
    assert await logins.verify(HOME, "honest", PASSWORD, await logins.hash(PASSWORD, HOME))
    logins.close()


def test_a_first_try_is_spared_the_wait_only_behind_a_gateway_and_not_for_ever():
    logins = Logins(Limits())
    for _ in range(99):
        logins.count_mistake(GATEWAY, "victim")
        logins.count_mistake(HOME, "victim")
    assert logins.delay(GATEWAY, "victim", first_try=True) == 0
    assert logins.delay(GATEWAY, "victim") == logins.delay(HOME, "victim", first_try=True) == 30
    for _ in range(6):
        logins.count_mistake(GATEWAY, "victim")
    assert logins.delay(GATEWAY, "victim", first_try=True) == 30


@pytest.mark.parametrize("name", ["Drip", "Drop"])
async def test_a_caller_logs_in_while_guessers_at_drip_still_wait(world, monkeypatch, name):
    await world.start(limits={"hashes_at_once": 1})
    account(world.store, "Drip")
    account(world.store, "Drop")
    hashes = Hashes()
    monkeypatch.setattr(passwords, "matches", hashes.hash)
    waiting = lambda: len(world.service.logins._hashes._waiting)  # noqa: E731
    try:
        for n in range(CROWD):
            (await world.connect()).type(f"Drip\r{n}\r")
        await eventually(lambda: waiting() == CROWD - 1)
        hashes.let_end(4)
        await eventually(lambda: len(hashes.begun) == 5)

        caller = await world.connect()
        caller.type(f"{name}\r{PASSWORD}\r")
        await eventually(lambda: waiting() == CROWD - 4)
        hashes.let_end(2)
        await caller.see("Main menu")
    finally:
        hashes.let_end()
