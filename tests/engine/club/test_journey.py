import pytest
from msgspec.structs import replace

from engine.club import journey, stars
from engine.club.accounts import BoardProgress
from engine.club.attempt import Attempt
from engine.errors import Refused
from engine.samotnik.puzzle import parse_jumps
from tests.support.world import account, solve


@pytest.mark.parametrize(
    ("moves", "par", "helped", "earned"),
    [(17, 18, False, 3), (18, 18, False, 3), (19, 18, False, 2), (23, 18, False, 2), (24, 18, False, 1),
     (2, 1, False, 2), (3, 1, False, 1), (18, 18, True, 1)],
)  # fmt: skip
def test_stars_for_a_solve(moves, par, helped, earned):
    assert stars.for_solve(moves, par, helped) == earned


def test_neither_a_better_par_nor_a_worse_solve_takes_a_star_away(store):
    board, user = store.boards.get("standard"), account(store, "Drip")
    solve(store, user, board)
    harder = replace(board, entry=replace(board.entry, par=10))
    user = solve(store, user, harder, helped=True).user
    assert journey.stars_on(user, harder) == 3


def test_a_solve_from_before_stars_has_them(store):
    board = store.boards.get("standard")
    held = [stars.held(BoardProgress(solved=True, fewest_moves=moves), board) for moves in (18, 20, 30, None)]
    assert held == [3, 2, 1, 1]
    assert stars.held(BoardProgress(fewest_pawns=2), board) == 0


def test_a_solve_from_before_stars_is_judged_by_the_par_of_its_time(store):
    french = store.boards.get("french")
    harder = replace(french, entry=replace(french.entry, par=15))
    assert stars.held(BoardProgress(solved=True, fewest_moves=20), harder) == 3


def test_the_next_board_is_unsolved_or_else_lacks_a_star(store):
    boards, user = store.boards.collection()[:4], account(store, "Drip")
    assert journey.next_board(user, store.boards.collection(), store.boards.get("standard")) == boards[0]
    assert journey.next_board(user, boards, boards[1]) == boards[2]
    solve(store, user, boards[2], helped=True)
    user = solve(store, user, boards[3]).user
    assert journey.next_board(user, boards, boards[1]) == boards[0]
    solve(store, user, boards[0])
    user = solve(store, user, boards[1]).user
    assert journey.next_board(user, boards, boards[0]) == boards[2]
    assert journey.journey_of(user, boards) == (4, 4, 10)


@pytest.mark.parametrize(
    ("jumps", "solvable", "helped"),
    [("", True, True), ("", False, False), ("d2d4", False, True), ("d2d4", None, False)],
)
def test_what_counts_as_help(store, jumps, solvable, helped):
    attempt = Attempt(store.boards.get("standard"), tuple(parse_jumps(jumps)))
    assert attempt.advised(solvable).helped == helped


def test_a_board_that_starts_solved_cannot_be_published(store):
    puzzle = store.boards.get("standard").puzzle
    with pytest.raises(Refused, match="nothing_to_do"):
        store.boards.publish(account(store, "Drip").person, "Done", replace(puzzle, target=puzzle.start))
