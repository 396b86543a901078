"""A caller's rating and place. `elo` says how a game changes them."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.flut.game import Pace
from engine.names import Person
from engine.time import Moment

FIRST_RATING = 1500.0

_Points = Annotated[float, Meta(ge=-9999, le=9999)]


class Rating(Struct, frozen=True, array_like=True):
    person: Person
    points: _Points = FIRST_RATING
    games: int = 0
    wins: int = 0


class RatingChange(Struct, frozen=True, array_like=True):
    """What one game did to one caller. There is no rank before a season's first game."""

    before: _Points
    after: _Points
    rank_before: int | None
    rank_after: int | None


class Baseline(Struct, frozen=True):
    """What movement is measured from: the ranks before the latest week in which a game was rated."""

    since: Moment | None = None
    ranks: dict[str, int] = field(default_factory=dict)


class Place(Struct, frozen=True):
    """Where a caller stands in one table."""

    pace: Pace
    rating: Rating
    rank: int
    of: int
    earlier_rank: int | None  # in the baseline


def rank_among(own: Rating, ratings: Iterable[Rating]) -> int:
    """For one look-up, which is not worth putting a table in order."""
    own_key = sort_key(own)
    return 1 + len([rating for rating in ratings if sort_key(rating) < own_key])


def sort_key(rating: Rating) -> tuple[float, int, str]:
    return -rating.points, -rating.games, rating.person.id
