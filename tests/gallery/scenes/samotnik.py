"""Samotnik's boards and their endings, the puzzle of the day and the editor."""

from datetime import timedelta

from engine.samotnik.puzzle import parse_jumps
from tests.gallery.stage import LONG_NAME
from tests.support.world import START, account, solve


def begin(stage, key, jumps):
    """Drip's last board, with so many jumps of its solution made. Returns the rest, as keys."""
    board = stage.store.boards.get(key)
    solution = parse_jumps(board.known_solution)
    solve(stage.store, account(stage.store, "Drip"), board, solution[:jumps])
    return [f"{jump}\r" for jump in solution[jumps:]]


def travel(stage, name, boards):
    """Solves the first boards of the collection, every third with help."""
    for number, board in enumerate(stage.store.boards.collection()[:boards]):
        solve(stage.store, account(stage.store, name), board, helped=number % 3 == 1)


async def board(stage):
    await stage.log_in()
    await stage.shot("board", "s", "keys.undo")
    await stage.press("d2d4\rf3d3\re1e3\re4e2\r")
    await stage.shot("picked", "c3\r")


async def targets(stage):
    begin(stage, "four corners", 3)
    await stage.log_in()
    await stage.shot("many pawns", "s", "keys.undo")


async def any_field(stage):
    begin(stage, "french", 12)
    await stage.log_in()
    await stage.shot("French", "s", "keys.undo")


async def solved(stage):
    travel(stage, "Drip", 7)
    [last_jump] = begin(stage, "pyramid", -1)
    await stage.log_in()
    await stage.press("s", "keys.undo")
    await stage.shot("solved", last_jump, "keys.review_solve")
    await stage.shot("review", "v", "keys.forward")


async def picker(stage):
    travel(stage, "Drip", 7)
    begin(stage, "sweetheart", 0)
    await stage.log_in()
    await stage.press("s", "keys.undo")
    await stage.shot("picker", "n", "keys.editor")
    if stage.kind == "plain":
        await stage.shot("preview", " ")
    await stage.shot("editor", "e", "keys.edit_target")


async def journey(stage):
    for name, boards in (("Drip", 7), ("Kübel", 30), (LONG_NAME, 18), ("Drop", 7), ("Spill", 2)):
        travel(stage, name, boards)
        solve(
            stage.store,
            account(stage.store, name),
            stage.store.boards.daily(START.date() - timedelta(boards)),
        )
    begin(stage, "plus", 0)
    await stage.log_in()
    await stage.press("sn", "keys.stars")
    await stage.shot("stars", "s", "journey.collectors")
    await stage.press("q")
    await stage.shot("archive", "p", "list.page")
    await stage.press("q")
    await stage.shot("grades", "r", "journey.which_grade")


async def daily(stage):
    today = stage.store.boards.daily(START.date())
    for name in ("Kübel", LONG_NAME, "Drop", "Spill"):
        solve(stage.store, account(stage.store, name), today, helped=name == "Drop")
    await stage.log_in()
    await stage.shot("daily", "d", "keys.solvers")
    *moves, last_move = [f"{move}\r" for move in today.known_solution.split()]
    await stage.press("".join(moves))
    await stage.shot("solved", last_move, "keys.review_solve")
    await stage.shot("solvers", "\r", "keys.profile")
