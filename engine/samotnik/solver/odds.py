"""How hard a puzzle is, measured by how seldom random jumps solve it.

Playing games would take far too long, since a hard board is won once in a billion. So the chance of being in
each position is carried from level to level, and only a sample of each level is followed.
"""

from collections import defaultdict
from math import inf
from random import Random

from engine.samotnik.bitboard import outline
from engine.samotnik.puzzle import Puzzle
from engine.samotnik.solver.problem import problem_of
from engine.samotnik.solver.prospects import Prospects

_PROMISE_PER_OUTLINE = 0.75  # compact positions win most of the games, so the sample favours them

_Chances = dict[int, float]  # by position


def random_play_odds(puzzle: Puzzle, width: int) -> float:
    """Random play wins one game in this many. It is exact if no level has more than `width` positions."""
    problem = problem_of(puzzle)
    if not problem.goals:
        return inf
    rng = Random(1)
    chances = {problem.starts[0]: 1.0}
    prospects = Prospects(problem, width)
    for jumps_left in range(problem.jumps_needed, 0, -1):
        if len(chances) > width:
            hopeful = prospects.not_lost(chances, jumps_left)
            chances = _sample({pawns: chances[pawns] for pawns in hopeful}, width, rng)
        following: _Chances = defaultdict(float)
        for pawns, chance in chances.items():
            choices = problem.board.after([pawns])
            for later in choices:
                following[later] += chance / len(choices)
        chances = following
    winning_chance = sum(chances.get(goal, 0) for goal in problem.goals)
    if not winning_chance:
        return inf
    return 1 / winning_chance


def _sample(chances: _Chances, width: int, rng: Random) -> _Chances:
    """About `width` of the positions. Each stands for those left out, so the estimate has no bias."""
    if len(chances) <= width:
        return chances
    promises = {pawns: chance * _PROMISE_PER_OUTLINE ** outline(pawns) for pawns, chance in chances.items()}
    sure_to_be_kept = sum(promises.values()) / width
    sample = {}
    for pawns, promise in promises.items():
        share_kept = min(1, promise / sure_to_be_kept)
        if rng.random() < share_kept:
            sample[pawns] = chances[pawns] / share_kept
    return sample
