"""The daily Flut puzzle, as a newcomer meets it."""

from tests.gallery.stage import LONG_NAME
from tests.support.flut_puzzles import TODAY, solve_puzzle, winning_pours, wrong_pour


async def board(stage):
    await stage.log_in()
    await stage.shot("puzzle", "p", "puzzle.defence")
    await stage.shot("help", "?")
    await stage.shot("wrong pour", f"q{wrong_pour(TODAY)}\r", "keys.try_once_more")
    await stage.shot("second try", "u")
    await stage.shot("right pour", f"{winning_pours(TODAY)[0]}\r", "puzzle.go_on")
    await stage.shot("lobby", "qf", "puzzle.in_lobby")


async def solved(stage):
    for misses, name in enumerate(["Kübel", LONG_NAME, "Drop"]):
        solve_puzzle(stage.store, name, misses=misses)
    solve_puzzle(stage.store, "Drip", misses=1)
    await stage.log_in()
    await stage.shot("menu")
    await stage.shot("ending", "p", "puzzle.winning_pour")
    await stage.shot("solvers", "s", "keys.profile")
