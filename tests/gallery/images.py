"""Makes the pictures for the README and the manual, from real calls.

python3 run.py images
"""

import asyncio
import os
from pathlib import Path

from engine import passwords
from engine.store.badges import Badges
from tests.gallery.flut_table import aim_at_best_pour, sit_down
from tests.gallery.pictures import save_gif, save_png
from tests.gallery.scenes.samotnik import begin, travel
from tests.gallery.snapshot import snapshot
from tests.gallery.stage import open_stage

IMAGES = Path(__file__).parents[2] / "docs" / "images"
_LOOK_AT_FIRST, _WAVE, _LOOK_AT_LAST = 1400, 400, 2200  # milliseconds
_STILL_SECONDS = 0.05


async def still(name, kind, scale, size=None, **game):
    async with open_stage(kind, size=size) as stage:
        position = await sit_down(stage, **game)
        await aim_at_best_pour(stage, position)
        if kind == "utf8":  # its preview would hide much of the board
            await stage.press("v")
            await stage.press("\b")  # clears the message
        save_png(IMAGES / name, stage.caller, scale=scale)


async def chain_flood(name, **game):
    """The pour is aimed, and previewed, and then runs up to its banner."""
    async with open_stage() as stage:
        await aim_at_best_pour(stage, await sit_down(stage, **game))
        caller = stage.caller
        frames = [snapshot(caller)]
        await stage.press("v")
        frames.append(snapshot(caller))
        caller.type("\r")
        while not caller.shows("One pour has filled"):
            seen = len(caller.received)
            await caller.until(lambda seen=seen: len(caller.received) > seen)
            await caller.quiet(_STILL_SECONDS)
            frames.append(snapshot(caller))
        waves = [_WAVE] * (len(frames) - 3)
        save_gif(IMAGES / name, frames, [_LOOK_AT_FIRST, _LOOK_AT_FIRST, *waves, _LOOK_AT_LAST])


async def samotnik(name, kind, scale):
    """Standard, a few jumps in, with a pawn picked."""
    async with open_stage(kind) as stage:
        travel(stage, "Drip", 7)
        next_jump, *_ = begin(stage, "standard", 9)
        await stage.log_in()
        await stage.press("s", "keys.undo")
        await stage.press(f"{next_jump[:2]}\r")
        save_png(IMAGES / name, stage.caller, scale=scale)


async def title(name):
    async with open_stage() as stage:
        await stage.connect()
        await stage.caller.quiet(0.3)
        save_png(IMAGES / name, stage.caller, scale=2)


async def main():
    # The stores are thrown away, so they need neither strong hashes nor a safe disk.
    passwords._COST = (16, 1, 1)
    os.fsync = lambda descriptor: None
    Badges._announce = lambda *_: None  # a notice would take the place of the title
    await title("title.png")
    await still("flut.png", "ansi", 2, buckets=6, players=3, share_full=0.3, seed=4)
    await still("utf8.png", "utf8", 1, (120, 37), buckets=16, players=6, share_full=0.3, seed=15)
    await still("atascii.png", "atascii", 1, buckets=5, players=2, share_full=0.2, seed=14)
    await samotnik("samotnik.png", "ansi", 2)
    await samotnik("amiga.png", "amiga", 1)
    await samotnik("petscii.png", "petscii", 1)
    await chain_flood("flood.gif", buckets=6, players=3, share_full=0.15, seed=464)


if __name__ == "__main__":
    asyncio.run(main())
