"""Plays the scenes on each terminal, and saves their shots as sheets."""

import argparse
import asyncio
import os
from pathlib import Path

from engine import passwords
from screens.terminal.kinds import KINDS
from screens.text.words import languages
from tests.gallery import glyphs
from tests.gallery.pictures import save_png, screens_across
from tests.gallery.scenes import all_scenes
from tests.gallery.stage import open_stage

_LINES_TO_A_SHEET = 2


def window_size(text):
    columns, rows = text.split("x")
    return int(columns), int(rows)


def read_arguments():
    parser = argparse.ArgumentParser(prog="run.py sheet", description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"areas or scenes, from: {', '.join(all_scenes())}")
    parser.add_argument("-t", "--terminal", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("-l", "--language", choices=languages(), default="en")
    parser.add_argument("-s", "--size", type=window_size, help="such as 40x24; the 8-bit ones keep their own")
    parser.add_argument("-o", "--out", type=Path, default=Path("sheets"), help="the folder for the sheets")
    arguments = parser.parse_args()
    for wanted in arguments.scenes:
        if not scenes_named([wanted]):
            parser.error(f"there is no area or scene {wanted!r}; --help lists them")
    return arguments


def scenes_named(wanted):
    """All of them, if none is named."""
    chosen = {}
    for name, scene in all_scenes().items():
        area, _ = name.split(".")
        if not wanted or name in wanted or area in wanted:
            chosen[name] = scene
    return chosen


async def play(scene, kind, arguments):
    size = None if KINDS[kind].fixed_width else arguments.size
    async with open_stage(kind, arguments.language, size) as stage:
        await scene(stage)
        return stage.shots


def save_sheets(name, takes, folder):
    """`takes` has the shots of each terminal. Those of the same name go side by side."""
    shot_names = dict.fromkeys(shot for take in takes for shot in take)
    shots = [take[shot] for shot in shot_names for take in takes if shot in take]
    to_a_sheet = screens_across(shots) * _LINES_TO_A_SHEET
    for number, start in enumerate(range(0, len(shots), to_a_sheet), 1):
        path = folder / f"{name}-{number}.png"
        save_png(path, *shots[start : start + to_a_sheet])
        print(path, flush=True)


async def main():
    arguments = read_arguments()
    glyphs.font()  # if it is missing, say so before the first call
    arguments.out.mkdir(parents=True, exist_ok=True)
    # The stores are thrown away, so they need neither strong hashes nor a safe disk.
    passwords._COST = (16, 1, 1)
    os.fsync = lambda descriptor: None
    for name, scene in scenes_named(arguments.scenes).items():
        takes = await asyncio.gather(*[play(scene, kind, arguments) for kind in arguments.terminal])
        save_sheets(name, takes, arguments.out)


if __name__ == "__main__":
    asyncio.run(main())
