"""Our bytes for a call on CP437, beside those that ncurses sends for the very same screens."""

import asyncio
import curses
import os
import pickle
import pty
import random
import subprocess
import sys
from pathlib import Path
from unittest import mock

from screens.terminal.painter import Painter
from tests.support.world import World, new_game, pour

_MARK = b"\0\0"  # before and after the part of ncurses' output that counts
_WHITE_ON_BLACK = 7
_BRIGHT = 8


async def our_screens(folder):
    """The frames of a short call, and the number of bytes that we sent for them."""
    world = World(folder)
    painted = []
    paint = Painter.paint
    pour(world.store, new_game(world.store, "Drip", "Drop", size=6), *[random.Random(7).choice] * 20)

    def recording(painter, frame):
        data = paint(painter, frame)
        painted.append((frame, len(data)))
        return data

    with mock.patch.object(Painter, "paint", recording):
        caller = await world.call("Drip")
        for opening, moves in (("s", "d2d4\rf3d3\re1e3\r"), ("x", "a1\r")):
            caller.type(opening)
            caller.arrows(*["up", "left", "down", "right"] * 3)
            caller.type(moves + "q")
        caller.type("fqh\r\rq")
        await caller.quiet(1)
        frames, sent = zip(*painted, strict=True)
    await world.close()
    return frames, sum(sent)


def ncurses_bytes(frames, folder, terminal):
    """In a UTF-8 locale. Each character counts as the one byte that it is in CP437."""
    (folder / "frames").write_bytes(pickle.dumps([(frame.rows, frame.cursor) for frame in frames]))
    master, tty = pty.openpty()
    environment = {**os.environ, "TERM": terminal, "LC_ALL": "C.UTF-8", "LINES": "24", "COLUMNS": "80"}
    command = [sys.executable, "-m", __name__, folder / "frames"]
    with subprocess.Popen(command, stdin=tty, stdout=tty, env=environment):
        output = b""
        while output.count(_MARK) < 2:
            output += os.read(master, 65536)
    os.close(master)
    os.close(tty)
    return len(output.split(_MARK)[1].decode())


def _pair_number(ink, paper):
    """Pair 0 is always white on black, so it changes places with black on black."""
    number = paper * 8 + ink
    return {_WHITE_ON_BLACK: 0, 0: _WHITE_ON_BLACK}.get(number, number)


def _attributes(ink, paper):
    attributes = curses.color_pair(_pair_number(ink % _BRIGHT, paper))
    if ink >= _BRIGHT:
        attributes |= curses.A_BOLD
    return attributes


def _draw_with_ncurses(window, frames):
    for paper in range(8):
        for ink in range(8):
            if number := _pair_number(ink, paper):
                curses.init_pair(number, ink, paper)
    window.refresh()
    os.write(1, _MARK)
    for rows, (column, row) in frames:
        window.erase()
        for y, (text, styles) in enumerate(rows):
            for x, (character, style) in enumerate(zip(text, styles, strict=True)):
                paper, ink = divmod(style, 16)
                if character != " " or paper:  # a blank's ink must not cost it anything
                    window.addstr(y, x, character, _attributes(ink, paper))
        window.move(row, column)
        window.refresh()
    os.write(1, _MARK)


def compare(folder):
    """Against whichever terminal type ncurses serves most briefly."""
    frames, ours = asyncio.run(our_screens(folder))
    return ours, min(ncurses_bytes(frames, folder, terminal) for terminal in ("ansi", "linux", "xterm"))


if __name__ == "__main__":
    curses.wrapper(_draw_with_ncurses, pickle.loads(Path(sys.argv[1]).read_bytes()))
