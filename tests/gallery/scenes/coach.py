"""The course, and the review of a finished game."""

import random

from tests.gallery.flut_table import NAMES
from tests.support.played_games import played_game
from tests.support.world import new_game, pour


async def course(stage):
    await stage.log_in()
    await stage.shot("first lesson", "x", "course.pour_title")
    await stage.shot("right", "b2\r", "lesson.right")
    await stage.press("b2\r", "lesson.pour_next")
    await stage.shot("solved", "c2\r", "lesson.solved")


async def wrong(stage):
    await stage.log_in()
    await stage.press("x", "course.pour_title")
    await stage.shot("a later lesson", "+++++", "course.defuse_title")
    await stage.shot("the tempting pour", "d1\r", "keys.try_again")


async def _open_review(stage, size, seats, seed):
    moves = played_game(size, seats, random.Random(seed)).moves
    pour(stage.store, new_game(stage.store, *NAMES[:seats], size=size), *[move.move for move in moves])
    await stage.log_in()
    await stage.press("x", "keys.final_board")
    await stage.shot("report", "s", "review.deciding")
    await stage.shot("a slip", "\r", "keys.better_pour")


async def review(stage):
    await _open_review(stage, 6, 2, seed=1)
    await stage.shot("the better pour", "v")
    await stage.shot("trying again", "z", "keys.hint")


async def crowd(stage):
    await _open_review(stage, 8, 4, seed=1)
