"""What a profile tells about a career. Nothing here takes longer as the club grows."""

from typing import NamedTuple

from engine.club.careers import Career
from engine.club.standings import Standings
from engine.flut.game import PACES, Pace


class RatingHistory(NamedTuple):
    """One pace's, in the latest season in which the caller played it."""

    pace: Pace
    season: int
    points: list[float]  # before the first game, and after each
    last_game: int  # its position in the career


class CurrentRating(NamedTuple):
    pace: Pace
    points: float
    rank: int | None  # None below the top of the table, since only the long ledger could tell
    of: int


class Score(NamedTuple):
    """Between two callers, in the games that both have played."""

    wins: int
    losses: int
    games: int  # also those that were drawn, or won by a third


def rating_histories(career: Career) -> list[RatingHistory]:
    """The pace that was played last comes first."""
    histories: dict[Pace, RatingHistory] = {}
    for position, game in enumerate(career.games):
        if not game.rating:
            continue
        earlier = histories.get(game.pace)
        is_same_season = earlier is not None and earlier.season == game.season
        points = earlier.points if earlier and is_same_season else [game.rating.before]
        points.append(game.rating.after)
        histories[game.pace] = RatingHistory(game.pace, game.season, points, position)
    return sorted(histories.values(), key=lambda history: -history.last_game)


def current_ratings(
    user_id: str, histories: list[RatingHistory], standings: Standings
) -> list[CurrentRating]:
    ratings = []
    for history in sorted(histories, key=lambda history: PACES.index(history.pace)):
        if history.season == standings.season:
            place = standings.place_of(user_id, history.pace)
            rank = place.rank if place else None
            size = standings.sizes.get(history.pace, 0)
            ratings.append(CurrentRating(history.pace, history.points[-1], rank, size))
    return ratings


def score_between(own: Career, other: Career) -> Score:
    their_outcomes = {game.game: game.outcome for game in other.games}
    shared = [game for game in own.games if game.game in their_outcomes]
    wins = [game for game in shared if game.outcome == "won"]
    losses = [game for game in shared if their_outcomes[game.game] == "won"]
    return Score(len(wins), len(losses), len(shared))
