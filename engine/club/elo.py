"""Rates a game, and keeps everyone in order while many are counted."""

from bisect import bisect_left, insort
from datetime import datetime, timedelta

from engine.club.ratings import Baseline, Rating, RatingChange, sort_key
from engine.flut.game import Game, Result

K_FACTOR = 32


class Table:
    """One pace's ratings in one season. It is kept in order, so that a rank is quick to find."""

    def __init__(self, ratings: dict[str, Rating], baseline: Baseline, deleted: frozenset[str]) -> None:
        self.ratings = dict(ratings)
        self.baseline = baseline
        self._deleted = deleted  # they keep their points, but take no place
        self._order = sorted(sort_key(rating) for id, rating in ratings.items() if id not in deleted)

    def __len__(self) -> int:
        return len(self._order)

    def rank(self, user_id: str) -> int | None:
        if user_id not in self.ratings or user_id in self._deleted:
            return None
        return bisect_left(self._order, sort_key(self.ratings[user_id])) + 1

    def top(self, count: int) -> list[Rating]:
        return [self.ratings[id] for _, _, id in self._order[:count]]

    def rate(self, game: Game, result: Result) -> dict[int, RatingChange]:
        """Returns the change for each caller's seat."""
        self._renew_baseline(result.at)
        people = game.people
        before = {seat: self.ratings.get(person.id, Rating(person)) for seat, person in people.items()}
        ranks_before = {seat: self.rank(person.id) for seat, person in people.items()}
        after = _rated(game, result, before)
        for rating in after.values():
            self._put(rating)
        return {
            seat: RatingChange(before[seat].points, after[seat].points, ranks_before[seat], self.rank(one.id))
            for seat, one in people.items()
        }

    def _put(self, rating: Rating) -> None:
        id = rating.person.id
        old_rank = self.rank(id)
        if old_rank:
            del self._order[old_rank - 1]
        self.ratings[id] = rating
        if id not in self._deleted:
            insort(self._order, sort_key(rating))

    def _renew_baseline(self, now: datetime) -> None:
        """Weeks begin on Monday in UTC, so that a change of time zone changes nothing stored."""
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        monday = midnight - timedelta(days=now.weekday())
        if self.baseline.since != monday:
            ranks = {id: rank for rank, (_, _, id) in enumerate(self._order, 1)}
            self.baseline = Baseline(monday, ranks)


def _rated(game: Game, result: Result, before: dict[int, Rating]) -> dict[int, Rating]:
    """Elo for several players: each pair of callers is one small match, decided by who placed higher."""
    placings = placings_in(game, result)
    after = {}
    for seat, person in game.people.items():
        own = before[seat]
        surprise = 0.0
        for other, theirs in before.items():
            expected = 1 / (1 + 10 ** ((theirs.points - own.points) / 400))
            surprise += _match_points(placings[seat], placings[other]) - expected
        points = round(own.points + K_FACTOR * surprise / (len(before) - 1), 2)
        wins = own.wins + 1 if seat in result.winners else own.wins
        after[seat] = Rating(person, points, own.games + 1, wins)
    return after


def placings_in(game: Game, result: Result) -> dict[int, tuple[bool, int]]:
    """Higher is better: those who stayed by their score, and below them those who left, the latest first."""
    placings = {seat: (True, score) for seat, score in enumerate(result.scores, 1)}
    for index, move in enumerate(game.moves):
        if not move.is_pour:
            placings[move.seat] = (False, index)
    return placings


def _match_points(own: tuple[bool, int], other: tuple[bool, int]) -> float:
    if own == other:
        return 0.5
    return 1.0 if own > other else 0.0
