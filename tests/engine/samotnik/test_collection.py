import pytest

from engine.samotnik.grades import grade_of
from engine.samotnik.puzzle import count_moves, parse_jumps
from engine.samotnik.samfile import format_sam
from engine.samotnik.solver.odds import random_play_odds
from engine.samotnik.solver.par import ParSearch
from tests.benchmarks.samotnik.collection import BOARDS, entries, load

ENTRIES = entries()
LESSONS = [entry for entry in ENTRIES if entry["grade"] == 1]


def name_of(entry):
    return entry["name"]


@pytest.mark.parametrize("entry", ENTRIES, ids=name_of)
def test_each_board_is_solved_in_par(entry):
    name, jumps = entry["name"], parse_jumps(entry["solution"])
    puzzle = load(name)
    assert puzzle.is_solved(puzzle.play(jumps))
    assert count_moves(jumps) == entry["par"]
    assert grade_of(entry["odds"], len(jumps)) == entry["grade"]
    assert name.isascii() and len(name) <= 16
    assert (BOARDS / f"{name}.sam").read_text() == format_sam(puzzle)


@pytest.mark.parametrize("entry", LESSONS, ids=name_of)
def test_the_first_pars_are_optimal_as_claimed(entry):
    jumps = tuple(parse_jumps(entry["solution"]))
    assert ParSearch(load(entry["name"]), 1000, False).improve(jumps, 4) == (jumps, True)


@pytest.mark.parametrize("entry", LESSONS, ids=name_of)
def test_the_first_odds_are_as_claimed(entry):
    assert random_play_odds(load(entry["name"]), 1000) == pytest.approx(entry["odds"], rel=0.05)


def test_nearly_every_par_is_proved():
    assert len([entry for entry in ENTRIES if entry["optimal"]]) >= 45


def test_the_list_and_the_folder_agree():
    assert sorted(map(name_of, ENTRIES)) == sorted(path.stem for path in BOARDS.glob("*.sam"))


def test_the_boards_are_many_and_varied():
    puzzles = [load(entry["name"]) for entry in ENTRIES]
    assert len(set(puzzles)) == len(puzzles) >= 40
    assert len({puzzle.fields for puzzle in puzzles}) >= 10
    assert sum(len(puzzle.target) > 1 for puzzle in puzzles) >= 10


def test_the_order_runs_from_a_three_jump_lesson_to_the_longest_odds():
    difficulties = [(entry["grade"], entry["odds"]) for entry in ENTRIES]
    assert difficulties == sorted(difficulties)
    assert {entry["grade"] for entry in ENTRIES} == {1, 2, 3, 4, 5}
    assert len(parse_jumps(ENTRIES[0]["solution"])) == 3


def test_standard_has_bergholts_par():
    (standard,) = (entry for entry in ENTRIES if entry["name"] == "Standard")
    assert (standard["par"], standard["optimal"]) == (18, True)
