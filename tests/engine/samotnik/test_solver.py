import random
from collections import Counter
from functools import cache
from itertools import count, islice

import pytest

from engine.bits import single_bits
from engine.fields import Field
from engine.samotnik.bitboard import BitBoard, to_bits, to_jumps
from engine.samotnik.puzzle import Puzzle, count_moves, parse_path
from engine.samotnik.solver import Verdict, solve
from engine.samotnik.solver.beam import beam, compact
from engine.samotnik.solver.classes import position_class
from engine.samotnik.solver.pagoda import Pagoda, PagodaFinder
from engine.samotnik.solver.par import ParSearch, Regions
from engine.samotnik.solver.problem import Problem, finish, problem_of
from engine.samotnik.solver.sieve import Sieve
from engine.samotnik.solver.sweep import sweep
from engine.samotnik.solver.symmetry import symmetries
from tests.benchmarks.samotnik.collection import load
from tests.benchmarks.solver import depth_first, play_at_random, single_vacancy_problems

ENGLISH, FRENCH, SQUARE = load("Standard"), load("French"), load("Six by Six")
WHOLE = frozenset(Field(x, y) for x in range(7) for y in range(7))


def pawns(names):
    return frozenset(parse_path(names))


def never():
    return False


def wins(puzzle, jumps):
    return puzzle.is_solved(puzzle.play(jumps))


def small_puzzle(rng, most_pawns):
    """A cluster of pawns on a classic or ragged board, with a target that is in reach or nearly so."""
    ragged = frozenset(rng.sample(sorted(WHOLE), 38))
    fields = rng.choice([ENGLISH.fields, FRENCH.fields, SQUARE.fields, WHOLE, ragged])
    x, y = rng.choice(sorted(fields))
    nearest = sorted(sorted(fields), key=lambda at: abs(at.x - x) + abs(at.y - y) + 3 * rng.random())
    puzzle = Puzzle(fields, frozenset(nearest[: rng.randint(4, most_pawns)]), frozenset())
    if rng.random() < 0.35:
        return puzzle
    target = play_at_random(puzzle, puzzle.start, rng.randint(2, most_pawns), rng)
    moved = rng.choice(sorted(target))
    # Three fields along is the same position class, so that refuting it takes real work.
    elsewhere = Field(moved.x + rng.choice((-3, 0, 3)), moved.y + rng.choice((-3, 0, 3)))
    return Puzzle(fields, puzzle.start, target - {moved} | {elsewhere} if elsewhere in fields else target)


def test_verdicts_agree_with_plain_exhaustive_search():
    rng, proofs = random.Random(5), Counter()
    for _ in range(300):
        puzzle = small_puzzle(rng, 11)
        verdict = solve(puzzle, never)
        assert verdict.solvable == depth_first(puzzle), puzzle
        assert wins(puzzle, verdict.jumps) if verdict.solvable else verdict.proof
        proofs[verdict.proof] += 1
    assert min(proofs[None], proofs["pagoda"], proofs["exhausted"]) >= 15


def test_the_search_from_both_ends_agrees_with_plain_exhaustive_search():
    rng, outcomes, learnt = random.Random(6), Counter(), 0
    for _ in range(150):
        puzzle = small_puzzle(rng, 12)
        if solve(puzzle, lambda: True).solvable is not None:
            continue
        forward = problem_of(puzzle)
        backward = forward.backwards()
        path = finish(sweep(forward, backward))
        assert bool(path) == depth_first(puzzle), puzzle
        assert not path or wins(puzzle, to_jumps(path))
        outcomes[bool(path)] += 1
        learnt += not backward.sieve.passing([0])
    assert min(outcomes[True], outcomes[False], learnt) >= 10


def test_the_sweep_goes_on_from_the_end_that_grows_more_slowly():
    forward = problem_of(ENGLISH)
    backward = forward.backwards()
    forward.whole_levels = [[0] * 5, [0] * 20]
    backward.whole_levels = [[0] * 30, backward.starts * 30]
    list(islice(sweep(forward, backward), 3))
    assert len(forward.whole_levels) == 2 and len(backward.whole_levels) > 2


def test_the_bitboard_lists_every_jump_that_a_pagoda_must_allow_for():
    by_the_rules = {
        tuple(to_bits([field]) for field in (jump.source, jump.over, jump.landing))
        for hole in ENGLISH.fields
        for jump in ENGLISH.jumps(ENGLISH.fields - {hole})
    }
    assert len(by_the_rules) == 76
    assert set(BitBoard(to_bits(ENGLISH.fields)).jumps) == by_the_rules


def test_every_pagoda_is_a_proof_and_the_sieve_applies_them_all():
    rng, board = random.Random(7), BitBoard(to_bits(FRENCH.fields))
    goals = problem_of(FRENCH).goals
    finder, sieve = PagodaFinder(board, goals), Sieve(board)
    positions = [to_bits(play_at_random(FRENCH, FRENCH.start, rng.randint(5, 22), rng)) for _ in range(60)]
    refuted = {position: pagoda for position in positions if (pagoda := finder.refute(position))}

    def enough(pagoda, position):
        return sum(pagoda.weights[field] for field in single_bits(position)) >= pagoda.needed

    for position, pagoda in refuted.items():
        weights = pagoda.weights
        assert all(weights[source] + weights[over] >= weights[end] for source, over, end in board.jumps)
        assert all(enough(pagoda, goal) for goal in goals)
        assert not enough(pagoda, position)
        sieve.add(pagoda)
    assert 10 < len(refuted) < 50
    assert sieve.passing(positions + goals) == [p for p in positions + goals if p not in refuted]


def test_a_pagoda_proves_a_picture_target_out_of_reach():
    rng, board = random.Random(9), BitBoard(to_bits(ENGLISH.fields))
    found = 0
    for _ in range(30):
        start, goal = (to_bits(rng.sample(sorted(ENGLISH.fields), size)) for size in (10, 7))
        pagoda = PagodaFinder(board, [goal]).refute(start)
        if pagoda:
            start_worth, goal_worth = (sum(map(pagoda.weights.get, single_bits(at))) for at in (start, goal))
            assert start_worth < pagoda.needed <= goal_worth
            found += 1
    assert found >= 10


def test_pagodas_at_their_extremes_do_not_disturb_each_other_in_the_sieve():
    a, b = single_bits(to_bits(pawns("a1 g7")))
    sieve = Sieve(BitBoard(to_bits(WHOLE)))
    sieve.add(Pagoda({a: 7}, needed=-7))
    sieve.add(Pagoda({b: -7}, needed=-6))
    assert sieve.passing([0, a, b, a | b]) == [0, a]


def test_judging_jumps_passes_the_same_positions_as_judging_their_results():
    rng = random.Random(12)
    puzzle = Puzzle(WHOLE, WHOLE - pawns("d2"), frozenset())  # up to every edge of the square
    problem = problem_of(puzzle)
    level = [to_bits(rng.sample(sorted(WHOLE), 9)) for _ in range(2000)]
    finish(problem.learn(level))
    every_result = problem.board.after(level)
    passing = problem.sieve.passing_after(level)
    assert passing == set(problem.sieve.passing(list(every_result)))
    assert 0 < len(passing) < len(every_result)


def test_a_beam_ends_where_it_meets_the_sweep():
    forward = problem_of(ENGLISH)
    backward = forward.backwards()
    list(islice(sweep(forward, backward), 40))
    assert len(backward.whole_levels) > 4
    assert wins(ENGLISH, to_jumps(finish(beam(forward, backward, compact))))


def test_a_level_of_several_batches_advances_whole():
    problem = problem_of(ENGLISH)
    level = problem.starts
    for _ in range(6):
        level = list(problem.board.after(level))
    assert len(level) > 5000
    assert sorted(finish(problem.advance(level))) == sorted(problem.board.after(level))


def test_learning_from_a_level_of_several_batches_keeps_all_that_still_pass():
    problem = problem_of(ENGLISH)
    rng = random.Random(10)
    level = [to_bits(rng.sample(sorted(ENGLISH.fields), 10)) for _ in range(5000)]
    kept = finish(problem.learn(level))
    assert kept == problem.sieve.passing(level)
    assert 0 < len(kept) < len(level)


@pytest.mark.parametrize(("puzzle", "solvable"), [(ENGLISH, 21), (FRENCH, 10), (SQUARE, 21)])
def test_position_class_leaves_just_the_known_single_vacancy_problems(puzzle, solvable):
    problems = single_vacancy_problems(puzzle.fields)
    left = [p for p in problems if position_class(to_bits(p.start)) == position_class(to_bits(p.target))]
    assert len(left) == solvable
    for problem in left[::7]:  # the benchmark solves them all
        assert wins(problem, solve(problem, never).jumps)


@pytest.mark.parametrize(
    ("name", "turns"),
    [("Wall", 30), ("Standard", 70), ("French", 80), ("Compass", 120), ("Star", 270), ("Apostles", 400)],
)
def test_solves_lone_pawn_and_picture_targets_without_much_work(name, turns):
    taken = count()
    verdict = solve(load(name), lambda: next(taken) >= turns)
    assert wins(load(name), verdict.jumps)


def test_a_solution_that_is_found_backwards_is_given_forwards():
    scattered = pawns("a3 b3 b4 b5 c1 c2 c3 c6 c7 d2 d7 e1 e2 e3 e5 g3")  # a backward beam gets there first
    puzzle = Puzzle(ENGLISH.fields, ENGLISH.start, scattered)
    assert wins(puzzle, solve(puzzle, never).jumps)


def test_a_beam_that_dropped_nothing_proves_a_loss():
    stuck = Puzzle(WHOLE, pawns("a1 b1 g7"), pawns("a7"))
    problem = Problem(BitBoard(to_bits(WHOLE)), [to_bits(stuck.start)], [to_bits(stuck.target)])
    assert len(list(islice(beam(problem, problem.backwards(), compact), 100))) < 100
    assert finish(beam(problem, problem.backwards(), compact)) is None


@pytest.mark.parametrize(
    ("puzzle", "proof"),
    [
        (Puzzle(WHOLE, pawns("a1 b1"), pawns("c1 d1")), "too_few_pawns"),
        (Puzzle(WHOLE, pawns("a1"), pawns("d1")), "too_few_pawns"),
        (Puzzle(ENGLISH.fields, ENGLISH.start, pawns("c4")), "position_class"),
        (Puzzle(FRENCH.fields, FRENCH.fields - pawns("d4"), frozenset()), "position_class"),
        (Puzzle(WHOLE, pawns("a1 b1"), pawns("f7")), "pagoda"),
        (Puzzle(pawns("a1 c3 e6"), pawns("a1 c3"), frozenset()), "position_class"),
        (Puzzle(pawns("a1 b1 f1"), pawns("a1 b1"), frozenset()), "pagoda"),
        (Puzzle(WHOLE, WHOLE, frozenset()), "exhausted"),
    ],
)
def test_a_loss_names_its_proof(puzzle, proof):
    assert solve(puzzle, never) == Verdict(False, (), proof)


@pytest.mark.parametrize("target", ["", "d4"])
def test_a_won_position_needs_no_jumps(target):
    assert solve(Puzzle(WHOLE, pawns("d4"), pawns(target)), never) == Verdict(True)


@pytest.mark.parametrize("patience", [0, 10])
def test_out_of_time_is_unknown(patience):
    calls = count()
    assert solve(ENGLISH, lambda: next(calls) >= patience) == Verdict(None)


def test_symmetries_keep_board_and_pictures():
    assert len(symmetries(to_bits(ENGLISH.fields), to_bits(ENGLISH.start))) == 7
    assert len(symmetries(to_bits(SQUARE.fields))) == 7
    (mirror,) = symmetries(to_bits(ENGLISH.fields), to_bits(pawns("d1")))
    assert mirror(to_bits(pawns("c2 a5"))) == to_bits(pawns("e2 g5"))


def test_a_small_board_is_mirrored_about_its_own_middle():
    block = to_bits(pawns("c2 d2 e2 c3 d3 e3 c4 d4 e4"))
    images = [mirror(to_bits(pawns("d2"))) for mirror in symmetries(block)]
    assert len(images) == 7
    assert set(images) == set(single_bits(to_bits(pawns("d2 c3 e3 d4"))))


def test_mersons_regions_tile_the_square_board():
    """Four corners, eight edge pairs and four blocks, so any one hole opens exactly one."""
    fields = to_bits(SQUARE.fields)
    regions = Regions(BitBoard(fields), target=0)
    assert regions.full(fields).bit_count() == 16
    assert {regions.full(fields ^ hole).bit_count() for hole in single_bits(fields)} == {15}
    assert regions.full(0) == 0
    assert Regions(BitBoard(fields), target=fields).full(fields) == 0  # what stays full costs no move


@cache
def fewest_moves(puzzle):
    @cache
    def from_here(position, mover):
        if puzzle.is_solved(position):
            return 0
        jumps = puzzle.jumps(position)
        moves = ((j.source != mover) + from_here(puzzle.jump(position, j), j.landing) for j in jumps)
        return min(moves, default=99)

    return from_here(puzzle.start, None)


@pytest.mark.parametrize("backwards", [False, True])
def test_an_optimal_par_is_the_true_minimum(backwards):
    rng, improved = random.Random(8), 0
    plus = load("Plus")
    lopsided = [Puzzle(plus.fields, plus.start, play_at_random(plus, plus.start, 5, rng)) for _ in range(12)]
    for puzzle in [plus, load("Submarine"), *lopsided, *(small_puzzle(rng, 8) for _ in range(60))]:
        if known := solve(puzzle, never).jumps:
            par = ParSearch(puzzle, 10_000, backwards).improve(known, 4)
            assert par.optimal and wins(puzzle, par.jumps)
            assert count_moves(par.jumps) == fewest_moves(puzzle), puzzle
            improved += count_moves(par.jumps) < count_moves(known)
    assert improved >= 5


def test_a_narrow_par_search_proves_nothing():
    par = ParSearch(ENGLISH, 5, False).improve(solve(ENGLISH, never).jumps, 4)
    assert wins(ENGLISH, par.jumps) and not par.optimal
