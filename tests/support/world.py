"""A real server on a loopback port, in this process so that its clock can be set."""

import asyncio
import gc
import itertools
import os
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec

from door import assembly
from door.config import Config
from door.server import Server
from door.ways.telnet import TelnetLine
from engine.board_time import Reading
from engine.club import solitaire
from engine.fields import Field
from engine.flut.game import Origin, Proposal, Seat
from engine.flut.rules import Settings
from engine.limits import Limits
from engine.passwords import hash_password
from engine.samotnik.puzzle import parse_jumps
from engine.service.service import Service
from engine.store import events, health, system
from engine.store.solitaire import Step
from engine.store.store import Store
from screens.session.call import Call
from tests.support.caller import PASSWORD, PATIENCE, Caller

ZONE = "Europe/Warsaw"
START = datetime(2026, 3, 23, 11, tzinfo=UTC)  # a Monday; the clocks go forward that Sunday
_FIRST_PORT, _PORTS_EACH, _MOST_WORKERS = 20_000, 500, 24


def clocks_at(now):
    """On a machine that never restarts, so its uptime vouches for any time that a test lets pass."""
    return Reading(now, (now - START + timedelta(days=3650)).total_seconds(), "the first boot")


def open_store(root, read_clocks=lambda: clocks_at(START), **limits):
    limits = Limits(**{"new_games_per_hour": 10**6, **limits})
    return Store(Path(root), limits, ZoneInfo(ZONE), read_clocks=read_clocks)


def problems(store):
    """The files that `flutdoor check` would name."""
    return [bad.name for bad in health.bad_files(store)]


def deliver_events(store):
    """As a referee would, but for the bulletins."""
    assert store.deliver_events(lambda _: {}) == []


def solve(store, user, board, jumps=None, helped=False, now=START):
    jumps = parse_jumps(board.known_solution) if jumps is None else jumps
    shown = solitaire.attempt(store.users.get(user.id), board)
    return store.solitaire.save(user.id, board, Step(shown, jumps, helped), now)


def _own_ports():
    """Each test process has its own, below those that a system hands out, so none is taken meanwhile."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    first = _FIRST_PORT + worker % _MOST_WORKERS * _PORTS_EACH
    for count in itertools.count(os.getpid()):  # two runs at once start apart
        yield first + count % _PORTS_EACH


_ports = _own_ports()


def free_port():
    for port in itertools.islice(_ports, _PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def account(store, name):
    return store.users.find(name) or store.users.sign_up(name, hash_password(PASSWORD), START)


def proposal_for(store, *players, size=3, pace="turns", direction="n", borders=True):
    """Each player is a name, a level, a `Seat`, or None for an open seat."""

    def seat(player):
        if player in (None, "easy", "normal", "hard") or isinstance(player, int):
            return Seat(computer=player)
        return player if isinstance(player, Seat) else Seat(account(store, player).person)

    seats = tuple(map(seat, players))
    return Proposal(Settings(size, size, direction, borders, len(seats)), pace, 7, seats)


def new_game(store, *players, now=START, **rules):
    """Seats them all without asking. The first caller is its host."""
    proposal = proposal_for(store, *players, **rules)
    host = next(seat.person for seat in proposal.seats if seat.person)
    return store.seating.create(proposal, Origin("caller", host.id), now)


def pour(store, game, *buckets, now=START):
    """Each by whichever seat is awaited. A bucket may be a function of the legal pours."""
    for bucket in buckets:
        if game.result:
            break
        seat = store.schedule.awaited(game, now)[0]
        field = bucket(game.position.legal_pours(seat)) if callable(bucket) else Field.parse(bucket)
        if game.seat(seat).computer:
            game = store.games.computer_pour(game, seat, field, now)
        else:
            game = store.games.pour(game, game.people[seat].id, field, now)
    return game


def count_results(store):
    store.events.deliver(events.STANDINGS, store.indexes.count)


def finish(store, game, now=START, choose=min):
    game = pour(store, game, *[choose] * 800, now=now)
    count_results(store)
    return game


def resigned(store, game, *names, now=START):
    """After two pours by each seat, without which the result would not count."""
    game = pour(store, game, *[min] * (2 * len(game.seats) - len(game.moves)), now=now)
    for name in names:
        game = store.games.resign(game.id, account(store, name).id, now)
    return game


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


class WatchedService(Service):
    """Knows whether somebody waits for the store, which on a busy machine can look like a finished screen."""

    awaited = 0

    async def read(self, *args, **kwargs):
        return await self._counted(super().read(*args, **kwargs))

    async def write(self, *args, **kwargs):
        return await self._counted(super().write(*args, **kwargs))

    async def _counted(self, work):
        self.awaited += 1
        try:
            return await work
        finally:
            self.awaited -= 1


class World:
    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"
        self.clocks = clocks_at(START)
        self.store = open_store(self.data, lambda: self.clocks)  # the test's own view, like another process's
        self.expects_crash = False
        self.server = self.service = None
        self._callers = []

    @property
    def now(self):
        return self.clocks.wall

    @now.setter
    def now(self, moment):
        """Time really passes. For a clock that is merely set, change `clocks`."""
        self.store.clock.keep()
        self.clocks = clocks_at(moment)

    async def start(self, real_time=False, **settings):
        table = {"data": str(self.data), "timezone": ZONE, **settings}
        table["telnet"] = {"port": 0, **settings.get("telnet", {})}
        self.config = msgspec.convert(table, Config)
        options = assembly.load_options(self.config, print)
        read_clocks = system.read_clocks if real_time else lambda: self.clocks
        store = assembly.open_store(self.config, read_clocks)
        self.service = WatchedService(store, assembly.bulletin_artist(self.config))
        self.server = Server(self.config, self.service, options)
        await self.server.start()

    async def stop(self):
        if self.server:
            await self.server.stop()
            await self.service.close()
        self.server = None

    async def connect(self, kind="ansi", way="telnet", **options):
        if not self.server:
            await self.start()
        return self.keep(await Caller.connect(self.server.ports[way], kind, **options))

    async def call(self, name, kind="ansi", **options):
        """Logged in, at the main menu."""
        account(self.store, name)
        return await (await self.connect(kind, **options)).log_in(name)

    async def nothing_is_left(self, tasks_before):
        def is_from_this_server(thing):
            if type(thing) is Call:
                return thing.service is self.service
            return TelnetLine in type(thing).__mro__ and thing._limits is self.config.limits

        def living():
            gc.collect()
            return any(map(is_from_this_server, gc.get_objects()))

        def tasks():  # on Windows asyncio has one of its own for each port, from a moment after the start
            return [task for task in asyncio.all_tasks() if task.get_coro().__name__ != "accept_coro"]

        await eventually(lambda: len(tasks()) <= tasks_before)
        await eventually(lambda: not living())

    def keep(self, caller):
        caller.is_server_busy = lambda: self.service is not None and self.service.awaited > 0
        self._callers.append(caller)
        return caller

    async def close(self):
        try:
            for caller in self._callers:
                await caller.hang_up()
        finally:
            await self.stop()
            self.store.presence.close()  # or Windows would not let the folder be removed
