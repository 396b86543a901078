from datetime import timedelta

from engine.samotnik.puzzle import parse_jumps
from tests.screens.samotnik.test_samotnik import on_board
from tests.support.world import START, account, solve

YESTERDAY = START.date() - timedelta(days=1)


def solution_keys(board):
    return "".join(f"{move}\r" for move in board.known_solution.split())


async def test_a_solve_shows_in_the_ranking_by_stars(world):
    for board in world.store.boards.collection()[:2]:
        solve(world.store, account(world.store, "Drop"), board)
    caller = await on_board(world)
    await caller.press("n", "N picks the first board")
    await caller.press("nc3c5e5\rf5d5\r", "Solved in 2 moves")
    await caller.press("ns", "1 Drop 6 *", "2 Drip 3 *", "Place: 2 of 2")
    await caller.press("qqqrs", "Samotnik: stars")


async def test_an_old_day_touches_neither_the_streak_nor_its_table(world):
    board = world.store.boards.daily(YESTERDAY)
    solve(world.store, account(world.store, "Drop"), board)
    table = world.store.solitaire.daily(YESTERDAY)
    caller = await world.call("Drip")
    await caller.press("dp", "Past puzzles", str(YESTERDAY), "1 solver")
    await caller.press("\r", f"Samotnik: {YESTERDAY}", f"Par: {board.par}")
    await caller.press(solution_keys(board), "Solved in", f"Up next: {YESTERDAY - timedelta(days=1)}")
    user = world.store.users.find("Drip")
    assert (user.streak, user.streak_day) == (0, None)
    assert world.store.solitaire.daily(YESTERDAY) == table and world.store.solitaire.records() == {}
    await caller.press("np", "You have solved 1 day.", f"1 solver {board.par} moves")


async def test_yesterdays_lost_ending_comes_before_todays_puzzle(world):
    solve(world.store, account(world.store, "Drip"), world.store.boards.daily(YESTERDAY))
    caller = await world.call("Drip")
    await caller.press("d", f"Puzzle of {YESTERDAY}", "Solved in")
    await caller.press("\r", f"Puzzle of {START.date()}", "Moves: 0")


async def test_a_random_board_waits_over_a_hang_up_and_leads_to_another(world):
    caller = await on_board(world)
    await caller.press("nr", "How hard")
    await caller.press("1", "Samotnik: Lessons #", "Moves: 0")
    await caller.quiet()
    board = world.store.boards.get(world.store.users.find("Drip").last_board)
    first, *rest = parse_jumps(board.known_solution)
    await caller.press(f"{first}\r", "Moves: 1")
    await caller.hang_up()
    caller = await world.call("Drip")
    await caller.see("Half played: 1 move")
    await caller.press("s" + "".join(f"{jump}\r" for jump in rest), board.title, "Right on par")
    await caller.press("\r", "Samotnik: Lessons #", "Moves: 0")
    await caller.press("t", "Moves: 0")
    await caller.press("q", "Main menu")
    assert board.key not in world.store.users.find("Drip").boards
    assert world.store.solitaire.records() == {}


async def test_watch_shows_par_as_long_as_the_caller_has_kept_to_it(world):
    standard = world.store.boards.get("standard")
    caller = await on_board(world, kind="plain")
    await caller.press("w", "is at par", standard.known_solution, "With help")
    other_opening = next(
        jump
        for jump in standard.puzzle.jumps(standard.puzzle.start)
        if jump != parse_jumps(standard.known_solution)[0]
    )
    await caller.press(f"{other_opening}\rw", "T, then W")


async def test_on_paper_the_list_of_boards_fits_the_window_and_space_previews_one(world):
    caller = await on_board(world, kind="plain")
    await caller.press("n", "Samotnik: boards", "Number:")
    assert len(caller.text.strip().splitlines()) <= caller.terminal.rows + 1  # with the last prompt
    await caller.press("1 ", "First Steps:", "Par: 2")
