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

_MARK = b"\0\0"


async def our_screens(folder):
    """Each frame of a short call, with the size of what we sent for it."""
    world, frames, paint = World(folder), [], Painter.paint
    pour(world.store, new_game(world.store, "Drip", "Drop", size=6), *[random.Random(7).choice] * 20)

    def recording(painter, frame):
        frames.append((frame, len(data := paint(painter, frame))))
        return data

    with mock.patch.object(Painter, "paint", recording):
        caller = await world.call("Drip")
        for opening, moves in (("s", "d2d4\rf3d3\re1e3\r"), ("x", "a1\r")):
            caller.type(opening)
            caller.arrows(*["up", "left", "down", "right"] * 3)
            caller.type(moves + "q")
        caller.type("fqh\r\rq")
        await caller.quiet(1)
        frames, sent = zip(*frames, strict=True)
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
    os.close(master), os.close(tty)
    return len(output.split(_MARK)[1].decode())


def _draw_with_ncurses(window, frames):
    for colours in range(64):
        if colours != 7:
            curses.init_pair(colours or 7, colours & 7, colours >> 3)
    window.refresh()
    os.write(1, _MARK)
    for rows, (column, row) in frames:
        window.erase()
        for y, (text, styles) in enumerate(rows):
            for x, (character, style) in enumerate(zip(text, styles, strict=True)):
                if character != " " or style >> 4:  # a blank's ink must not cost it anything
                    colours = style & 7 | style >> 4 << 3
                    pair = {7: 0, 0: 7}.get(colours, colours)
                    window.addstr(y, x, character, curses.color_pair(pair) | curses.A_BOLD * bool(style & 8))
        window.move(row, column)
        window.refresh()
    os.write(1, _MARK)


def compare(folder):
    """Against whichever terminal type ncurses serves most briefly."""
    frames, ours = asyncio.run(our_screens(folder))
    return ours, min(ncurses_bytes(frames, folder, terminal) for terminal in ("ansi", "linux", "xterm"))


if __name__ == "__main__":
    curses.wrapper(_draw_with_ncurses, pickle.loads(Path(sys.argv[1]).read_bytes()))
