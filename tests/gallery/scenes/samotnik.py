"""Samotnik's boards, the puzzle of the day and the editor."""


async def board(stage):
    await stage.log_in()
    await stage.shot("board", "s", "keys.undo")
    await stage.shot("picked", "d2\r")


async def picker(stage):
    await stage.log_in()
    await stage.press("s", "keys.undo")
    await stage.shot("picker", "n", "samotnik.start")
    await stage.shot("editor", "e", "keys.edit_target")


async def daily(stage):
    await stage.log_in()
    await stage.shot("daily", "d", "keys.solvers")
    await stage.shot("solvers", "s", "samotnik.no_solvers")
