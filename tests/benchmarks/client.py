"""The servers that the benchmark times, and a caller that only watches for bytes."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.support.caller import PASSWORD
from tests.support.junk import NAMED_TERMINAL
from tests.support.processes import running, serving

LOOPBACK = "127.0.0.1"
ARROWS = (b"\x1b[A", b"\x1b[C", b"\x1b[B", b"\x1b[D")
TYPING = (b"c", b"3", b"\b", b"\b")
MAIN_MENU = b"Looks wrong?"  # the last words on it
_ECHO_SERVER = """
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

    def __init__(self, connection):
        self.socket = connection
        self._presses = 0
        self._pressed_at = 0.0

    @classmethod
    def connect(cls, port, greeting=b"", source=None):
        source_address = (source, 0) if source else None
        connection = socket.create_connection((LOOPBACK, port), 120, source_address)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        connection.sendall(greeting)
        return cls(connection)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def wrap(self, keys):
        """The bytes that carry these keys. A protocol other than telnet overrides this and `unwrap`."""
        return keys

    def unwrap(self, data):
        return data

    def read(self):
        data = self.socket.recv(65536)
        if not data:
            raise ConnectionError("the server has hung up")
        return data

    def send(self, keys):
        if keys:
            self.socket.sendall(self.wrap(keys))

    def until(self, text, keys=b""):
        """Seconds from the keys to the text."""
        start = time.perf_counter()
        self.send(keys)
        heard = self.unwrap(b"")  # what came along with a handshake
        while text not in heard:
            data = self.socket.recv(65536)
            if not data:
                raise ConnectionError(f"hung up before {text}, after {heard[-300:]}")
            heard += self.unwrap(data)
        return time.perf_counter() - start

    def next_key(self, keys):
        """The next of these keys, going round and round, ready to be sent."""
        key = keys[self._presses % len(keys)]
        self._presses += 1
        return self.wrap(key)

    def press(self, wrapped_key):
        self._pressed_at = time.perf_counter()
        self.socket.send(wrapped_key)

    def answer(self):
        """Seconds from the last press to the first bytes after it. Those are not unwrapped, to save time."""
        self.read()
        return time.perf_counter() - self._pressed_at

    def key_time(self, keys=ARROWS):
        self.press(self.next_key(keys))
        return self.answer()


def login_keys(name, password=PASSWORD):
    return f"{name}\r{password}\r".encode()


def pasted_login(name):
    """Four screens where typing it makes fifteen, which counts when thousands log in."""
    return "".join(f"\x1b[200~{text}\x1b[201~\r" for text in (name, PASSWORD)).encode()


class Flutdoor:
    def __init__(self, process):
        self.process = process
        self.port = process.port
        self._login_keys = pasted_login

    def call(self, keys=b"", source=None):
        return Client.connect(self.port, NAMED_TERMINAL + keys, source)

    def at_flut(self, name):
        client = self.call(self._login_keys(name) + b"x")
        client.until(b"Resign")
        return client

    def at_samotnik(self, name):
        client = self.call(self._login_keys(name) + b"s")
        client.until(b"Redo")
        return client

    def park(self, number):
        """A caller who stays on the main menu."""
        client = self.call(self._login_keys(f"c{number}"))
        client.until(b"Main menu")
        return client

    def seat(self, number):
        """A caller from `furniture.busy_store`, on their board."""
        if number % 2:
            return self.at_samotnik(f"c{number}")
        return self.at_flut(f"c{number}")


class OtherWay(Flutdoor):
    """The same server, called through whatever client `connect` gives."""

    def __init__(self, process, connect, login=pasted_login):
        super().__init__(process)
        self._login_keys = login
        self._connect = connect

    def call(self, keys=b""):
        client = self._connect()
        client.send(keys)
        return client


class Echo:
    def __init__(self, process):
        self.process = process
        self.port = int(process.stdout.readline())

    def seat(self, number):
        client = Client.connect(self.port)
        client.until(b"ready")
        return client

    park = seat


@contextmanager
def flutdoor(data, *arguments, **options):
    with serving(data, *arguments, **options) as process:
        yield Flutdoor(process)


@contextmanager
def bare_echo():
    with running([sys.executable, "-c", _ECHO_SERVER], stdout=subprocess.PIPE) as process:
        yield Echo(process)
