import msgspec
import pytest

from engine.samotnik import random_boards
from engine.samotnik.board import Board
from engine.samotnik.grades import GRADES, grade_of
from engine.samotnik.puzzle import parse_jumps
from engine.samotnik.solver.odds import random_play_odds
from engine.service.jobs import RandomBoardJob


@pytest.mark.parametrize("grade", GRADES)
def test_a_fresh_board_has_a_par_and_is_found_again_by_its_key(grade, store):
    sent = msgspec.json.encode(RandomBoardJob(grade, seed=1).answer())
    board = msgspec.json.decode(sent, type=Board)
    assert board.puzzle.is_solved(board.puzzle.play(parse_jumps(board.known_solution)))
    assert (board.grade, board.par) == (grade, len(board.known_solution.split()))
    assert store.boards.get(board.key) == board


@pytest.mark.parametrize("grade", [1, 2])
def test_each_seed_gives_another_board_of_the_grade(grade):
    boards = [RandomBoardJob(grade, seed).answer() for seed in range(4)]
    assert len({board.puzzle for board in boards}) == len(boards)
    for board in boards:
        jumps = parse_jumps(board.known_solution)
        assert grade_of(random_play_odds(board.puzzle, 5000), len(jumps)) == grade


@pytest.mark.parametrize("seed", [0, 23])
def test_without_luck_the_hardest_grade_takes_a_spare_that_is_as_hard(seed, monkeypatch):
    monkeypatch.setattr(random_boards, "_MOST_TRIES", 0)
    board = random_boards.fresh_board(5, seed)
    assert grade_of(random_play_odds(board.puzzle, 2000), jumps=14) == 5


@pytest.mark.parametrize("key", ["random/", "random/6/1", "random/1/-1", "random/1/" + "9" * 21])
def test_a_key_that_we_did_not_make_finds_nothing(key, store):
    assert store.boards.get(key) is None
