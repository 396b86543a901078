"""A hub, its member boards, and a relay between them that can be slow or cut."""

import asyncio
import os
import random
import socket
import sys
import time
from contextlib import suppress
from datetime import timedelta

from door.arguments import parse_arguments
from door.commands import join
from door.ways.link.certificate import HubCertificate
from door.ways.link.invitation import Invitation
from door.ways.link.membership import read_membership
from door.ways.link.ports import LinkPorts
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from tests.support.processes import Doors, door32
from tests.support.world import START, account, count_results, eventually, new_game, pour


def link_boards(store, *tags, now=START):
    """As if each had joined."""
    for tag in tags:
        store.links.invite(tag, 2324, "token")
        store.links.join(tag, "token", tag, "0.1.0", now)


def caller_from(store, address):
    name, _, tag = address.rpartition("@")
    return store.users.admit(HostIdentity(tag, name), START).person if name else account(store, tag).person


def beat(store, winner, *losers, now=START):
    """Each is `name@tag`, or the name of a telnet caller. The first of the losers resigns first."""
    people = [caller_from(store, address) for address in (winner, *losers)]
    game = pour(
        store, new_game(store, *map(Seat, people), size=5, now=now), *[min] * 2 * len(people), now=now
    )
    for person in people[1:]:
        game = store.games.resign(game.id, person.id, now)
    count_results(store)
    return game


def busy_league(store):
    link_boards(store, "north", "amigacaf", "c64", "quiet", now=START - timedelta(days=9))
    callers = ["Drop@north", "Żółta Powódź Łódzka@amigacaf", "Dew@c64", "Drip", "Kübel@north"]
    rng = random.Random(2)
    for number in range(14):
        beat(store, *rng.sample(callers, 2), now=START - timedelta(hours=9 * (14 - number)))
    for address in callers[:3]:
        person = caller_from(store, address)
        store.presence.arrive(store.presence.new_listing(person.id), person, START)


class Member(Doors):
    """A board's folder. Its callers come through real doors."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        super().__init__(folder)

    @property
    def membership(self):
        return read_membership(str(self.data))

    async def join(self, line):
        """In this process, which is quicker. Raises what the command would print."""
        await asyncio.to_thread(join.run, parse_arguments(["join", line, "--data", str(self.data)]))

    async def call(self, alias, *flags, kind="ansi", **facts):
        caller = await self.over_pipes(door32(self.folder, alias, **facts), *flags, kind=kind)
        await caller.see("Main menu")
        return caller


class League:
    """The hub is the world's server."""

    def __init__(self, world):
        self.world = world
        # Bound but not listening, so that nobody else is given the port, not even while the hub is down.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        self._reservation.bind(("127.0.0.1", 0))
        self.port = self._reservation.getsockname()[1]
        if sys.platform != "linux":  # where the hub could not bind beside it
            self._reservation.close()
        self._ports = None
        self._members = []
        self._wires = []

    async def start(self, **settings):
        await self.world.start(link={"port": self.port}, **settings)
        self._ports = LinkPorts(self.world.config, self.world.service, self.world.server.open)
        await self._ports.start()

    async def stop(self):
        if self._ports:
            await self._ports.close()
        self._ports = None
        await self.world.stop()

    def invitation(self, tag, port=None):
        store = self.world.store
        token = os.urandom(16).hex()
        store.links.invite(tag, port or self.port, token)
        return Invitation(tag, "127.0.0.1", port or self.port, HubCertificate(store).pin, token)

    def certificate_in_use(self):
        return self._ports._certificate.stored

    def board(self, name):
        self._members.append(Member(self.world.folder / name))
        return self._members[-1]

    async def member(self, tag, port=None):
        if not self._ports:
            await self.start()
        board = self.board(tag)
        await board.join(self.invitation(tag, port).as_line())
        return board

    async def wire(self, delay=0.0):
        self._wires.append(Wire(self.port, delay))
        await self._wires[-1].start()
        return self._wires[-1]

    async def nobody_is_on(self):
        await eventually(lambda: not self.world.store.presence.visits())

    async def close(self):
        for closing in (*self._members, *self._wires):
            await closing.close()
        self._reservation.close()
        await self.stop()


class Wire:
    """A TCP relay on loopback. Bytes take `delay` seconds in each direction."""

    def __init__(self, to_port, delay=0.0):
        self.delay = delay
        self.is_dead = False  # it then takes connections and bytes, and passes nothing on
        self.seen = b""
        self._to_port = to_port
        self._writers = []
        self._tasks = set()

    async def start(self):
        self._server = await asyncio.start_server(self._connected, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def close(self):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    async def _connected(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self._writers.append(writer)
        with suppress(OSError):
            await asyncio.sleep(2 * self.delay)  # as TCP's own handshake would take
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to_port)
            self._writers.append(far_writer)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    async def _carry(self, reader, writer):
        under_way = asyncio.Queue()

        async def deliver():
            data = True
            while data:
                due, data = await under_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not self.is_dead and not writer.is_closing():
                    writer.write(data)
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                self.seen += data
                under_way.put_nowait((time.monotonic() + self.delay, data))
        under_way.put_nowait((time.monotonic() + self.delay, b""))
        await delivering
