"""Flut's boards."""

from tests.gallery.flut_table import NAMES, aim_at_best_pour, sit_down
from tests.support.world import new_game, pour


async def board(stage):
    position = await sit_down(stage, 6, 2)
    await stage.shot("6x6")
    await aim_at_best_pour(stage, position)
    if stage.kind != "utf8":  # there it is on from the start
        await stage.press("v")
    await stage.shot("preview")
    await stage.shot("review", "s" + "+" * 32, "keys.forward")


async def small(stage):
    await sit_down(stage, 3, 2, share_full=0.1)
    await stage.shot("3x3")


async def table(stage):
    await sit_down(stage, 8, 6)
    await stage.shot("8x8 for six")
    await stage.shot("with letters", "qcsqx", "keys.preview")


async def six(stage):
    await sit_down(stage, 6, 6, share_full=0.3, seed=11)
    await stage.shot("6x6 for six")


async def crowd(stage):
    await sit_down(stage, 16, 6)
    await stage.shot("16x16")


async def chain(stage):
    """Drip's pour runs along two rows of Kübel's."""
    own = ["a3", "a3", "a1", "b1", "c1", "d1", "e1", "f1", "a6", "b6", "c6", "d6", "e6", "f6"]
    rivals = [bucket for bucket in ("b3", "c3", "d3", "c4", "d4", "e4", "e5") for _ in range(2)]
    pours = [bucket for turn in zip(own, rivals, strict=True) for bucket in turn]
    pour(stage.store, new_game(stage.store, *NAMES[:2], size=6), *pours)
    await stage.log_in()
    await stage.press("x", "keys.preview")
    stage.caller.type("a3\r")
    if stage.kind != "plain":
        await stage.see("flut.big_flood")
    await stage.caller.quiet(0.1)
    await stage.shot("a big chain")
