"""The badges, and the rule for each. Most reward trying something; a few take skill or patience.

A rule measures one caller's `Facts`, and the badge is earned when the measure reaches its goal. A badge for
Flut games goes by the career alone, so it is lost again if the sysop voids the game that earned it. Any
other is kept for good, since its facts pass: a streak ends, and a board can be removed.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from engine.club import journey, schooling, solitaire, stars
from engine.club.accounts import User
from engine.club.careers import SHORTEST_STREAK, Career, HighlightKind, Trait
from engine.club.ladder import RIVALS
from engine.flut.coach.course import lessons
from engine.samotnik.board import STANDARD, Board


class Facts(NamedTuple):
    user: User
    career: Career
    collection: list[Board]  # our Samotnik boards
    has_published: bool = False
    has_won_tournament: bool = False


class Badge(NamedTuple):
    name: str  # in the store, and of its words and its picture
    measure: Callable[[Facts], int]
    goal: int = 1
    is_for_good: bool = False


def _games(facts: Facts) -> int:
    return len(facts.career.games)


def _games_with(trait: Trait, facts: Facts) -> int:
    return len([game for game in facts.career.games if trait in game.traits])


def _highlights(kind: HighlightKind, facts: Facts) -> int:
    return len([one for game in facts.career.games for one in game.highlights if one.kind == kind])


def _lessons_solved(facts: Facts) -> int:
    solved = schooling.solved_lessons(facts.user)
    return len([lesson for lesson in lessons() if lesson.name in solved])


def _has_solved_a_board(facts: Facts) -> bool:
    """An account forgets old puzzles of the day, but not that it had a streak."""
    return facts.user.streak > 0 or any(kept.solved for kept in facts.user.boards.values())


def _has_solved_standard(facts: Facts) -> bool:
    standard = next(board for board in facts.collection if board.key == STANDARD)
    return solitaire.progress(facts.user, standard).solved


def _has_reached_par(facts: Facts) -> bool:
    return any(journey.stars_on(facts.user, board) == stars.AT_PAR for board in facts.collection)


def _stars(facts: Facts) -> int:
    return journey.journey_of(facts.user, facts.collection).stars


def _flut_puzzle_streak(facts: Facts) -> int:
    return max((attempt.streak for attempt in facts.user.flut_puzzles.values()), default=0)


def _longer_puzzle_streak(facts: Facts) -> int:
    return max(facts.user.streak, _flut_puzzle_streak(facts))


_for_good = partial(Badge, is_for_good=True)

# By the name of the shelf that they are shown on.
SHELVES = {
    "first_steps": (
        Badge("first_game", _games),
        Badge("first_win", lambda facts: facts.career.wins),
        _for_good("course", _lessons_solved, goal=len(lessons())),
        Badge("company", partial(_games_with, "against_callers")),
        Badge("rematch", partial(_games_with, "rematch")),
        _for_good("post", lambda facts: len(facts.user.posted)),
        Badge("regular", _games, goal=25),
    ),
    "ways_to_play": (
        Badge("live", partial(_games_with, "live")),
        Badge("daily", partial(_games_with, "daily")),
        Badge("crowd", partial(_games_with, "crowd")),
        Badge("large_board", partial(_games_with, "large_board")),
        Badge("diagonal", partial(_games_with, "diagonal")),
        Badge("wrapping", partial(_games_with, "wrapping")),
        Badge("tournament", partial(_games_with, "tournament")),
    ),
    "puzzles": (
        _for_good("first_board", _has_solved_a_board),
        _for_good("flut_puzzle", _flut_puzzle_streak),
        _for_good("par", _has_reached_par),
        _for_good("published", lambda facts: facts.has_published),
        _for_good("week", _longer_puzzle_streak, goal=7),
        _for_good("stars", _stars, goal=50),
        _for_good("standard", _has_solved_standard),
    ),
    "feats": (
        Badge("chain", lambda facts: facts.career.best_chain, goal=12),
        Badge("streak", lambda facts: facts.career.best_streak, goal=SHORTEST_STREAK),
        Badge("upset", partial(_highlights, "upset")),
        Badge("lead", partial(_highlights, "took_lead")),
        Badge("halfway", lambda facts: facts.career.climb.rung, goal=len(RIVALS) // 2),
        Badge("summit", lambda facts: facts.career.climb.rung, goal=len(RIVALS)),
        _for_good("champion", lambda facts: facts.has_won_tournament),
    ),
}
BADGES = {badge.name: badge for shelf in SHELVES.values() for badge in shelf}


def known(names: Iterable[str]) -> list[str]:
    """A later version may have stored others."""
    return [name for name in names if name in BADGES]


def due(held: tuple[str, ...], facts: Facts) -> tuple[str, ...]:
    """What the caller should hold, in the order earned: those that stay, and then the new ones."""
    deserved = [badge.name for badge in BADGES.values() if badge.measure(facts) >= badge.goal]
    lost = [name for name in known(held) if name not in deserved and not BADGES[name].is_for_good]
    staying = [name for name in held if name not in lost]
    new = [name for name in deserved if name not in held]
    return (*staying, *new)
