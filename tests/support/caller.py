"""A caller at an emulated terminal: connect, press keys, see text."""

import asyncio
import os
import re
import struct
from typing import ClassVar

from tests.support.emulators import EMULATORS, SYNCTERM, Plain

IAC, SB, SE, WILL, DO, TTYPE, NAWS = 255, 250, 240, 251, 253, 24, 31
_COMMAND = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0|\xff)", re.DOTALL)
PATIENCE = float(os.environ.get("TEST_PATIENCE", 60))  # seconds to wait for a screen
PASSWORD = "open sesame"
_NAPS = 6


class Caller:
    telnet_addresses: ClassVar = set()  # of those in this test who will answer telnet's questions

    def __init__(self, reader, writer, kind="ansi", size=None, telnet=True, reports=None, answers=True):
        self.terminal = EMULATORS[kind](*([size] if size else []))
        self.received = b""
        self.is_server_busy = lambda: False  # only a server in this process can tell
        self._writer = writer
        self._telnet, self._reports, self._answers = telnet, reports or self.terminal.reports, answers
        if telnet and isinstance(writer, asyncio.StreamWriter):
            self.telnet_addresses.add(writer.get_extra_info("sockname"))
        if telnet and self._reports == "syncterm":
            self.terminal.maker = SYNCTERM
        self._arrived = asyncio.Event()
        self._listening = asyncio.create_task(self._listen(reader))

    @classmethod
    async def connect(cls, port, kind="ansi", **options):
        return cls(*await asyncio.open_connection("127.0.0.1", port), kind, **options)

    @property
    def text(self):
        return self.terminal.text

    def send(self, data):
        if isinstance(self.terminal, Plain):
            self.terminal.read_to = len(self.terminal.paper) - 1
        self._writer.write(data)

    def type(self, text):
        self.send(self.terminal.encode(text))

    def arrows(self, *names):
        self.send(b"".join(self.terminal.arrows[name] for name in names))

    def click(self, x, y):
        self.send(b"\x1b[<0;%d;%dM\x1b[<0;%d;%dm" % (x + 1, y + 1, x + 1, y + 1))

    def paste(self, text):
        """Marked as a paste only if we have been asked to, as a real terminal does."""
        data = self.terminal.encode(text)
        self.send(b"\x1b[200~%b\x1b[201~" % data if self.brackets_pastes else data)

    @property
    def brackets_pastes(self):
        return self.received.rfind(b"\x1b[?2004h") > self.received.rfind(b"\x1b[?2004l")

    def find(self, text):
        """The column and row at which `text` starts."""
        return next((line.index(text), y) for y, line in enumerate(self.terminal.lines) if text in line)

    def resize(self, size):
        self.terminal.resize(size)
        self._report_size()

    def shows(self, text):
        """Line breaks count as spaces, so a wrapped message is found too."""
        return " ".join(text.split()) in " ".join(self.text.split())

    async def until(self, condition, what="the condition"):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    if self._listening.done():
                        self._listening.result()
                        raise TimeoutError
                    self._arrived.clear()
                    await self._arrived.wait()
        except TimeoutError:
            raise AssertionError(f"never saw {what!r} on:\n{self.text}") from None

    async def see(self, *texts):
        await self.until(lambda: all(map(self.shows, texts)), texts)

    async def see_one_of(self, *texts):
        await self.until(lambda: any(map(self.shows, texts)), texts)
        return next(filter(self.shows, texts))

    async def press(self, keys, *texts):
        self.type(keys)
        await self.see(*texts)

    async def quiet(self, seconds=0.15):
        """Wait until nothing has arrived for a while, and the server has had nothing to do.

        That is counted in short naps, so that a moment when the whole process stood still is not enough.
        """
        quiet_naps = 0
        while quiet_naps < _NAPS:
            count = len(self.received)
            await asyncio.sleep(seconds / _NAPS)
            is_quiet = count == len(self.received) and not self.is_server_busy()
            quiet_naps = quiet_naps + 1 if is_quiet else 0

    async def sign_up(self, name, password=PASSWORD):
        await self.see("Name:")
        await self.press(f"{name}\r{password}\r{password}\r", "Main menu")
        return self

    async def log_in(self, name, password=PASSWORD):
        await self.see("Name:")
        await self.press(f"{name}\r{password}\r", "Main menu")
        return self

    async def hung_up_on(self):
        await asyncio.wait_for(asyncio.shield(self._listening), PATIENCE)

    async def hang_up(self):
        self._writer.close()
        self._listening.cancel()
        await asyncio.wait([self._listening])
        if not self._listening.cancelled():
            self._listening.result()

    async def _listen(self, reader):
        held = b""
        try:
            while data := await reader.read(65536):
                if self._telnet:
                    data = _COMMAND.sub(self._answer, held + data)
                    data, mark, rest = data.partition(b"\xff")
                    held = mark + rest
                self.received += data
                self.terminal.feed(data)
                if self.terminal.answers and self._answers:
                    self._writer.write(self.terminal.answers)
                self.terminal.answers = b""
                self._arrived.set()
        except OSError:
            pass  # a reset, or a pty's EIO, is a hang-up too
        finally:
            self._arrived.set()

    def _answer(self, command):
        if command[0] == bytes((IAC, DO, TTYPE)):
            self._writer.write(bytes((IAC, WILL, TTYPE)))
        elif command[0] == bytes((IAC, DO, NAWS)):
            self._writer.write(bytes((IAC, WILL, NAWS)))
            self._report_size()
        elif command[0][1:3] == bytes((SB, TTYPE)):
            self._writer.write(bytes((IAC, SB, TTYPE, 0, *self._reports.encode(), IAC, SE)))
        return b""

    def _report_size(self):
        size = struct.pack("!HH", self.terminal.columns, self.terminal.rows).replace(b"\xff", b"\xff\xff")
        self._writer.write(bytes((IAC, SB, NAWS, *size, IAC, SE)))
