"""Ratings, news and the Hall of Flut: all that follows from finished games, taken in the order they ended."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.document import Document, require
from engine.flut.game import PACES, Game, Pace, Result, Seat
from engine.flut.rules import Settings
from engine.names import Person
from engine.time import Moment, check_moments

FIRST_RATING = 1500.0
K_FACTOR = 32
TOP_KEPT = 100
NEWS_KEPT = 50
HALL_KEPT = 5


class Rating(Struct, frozen=True, array_like=True):
    person: Person
    points: Annotated[float, Meta(ge=-9999, le=9999)] = FIRST_RATING
    games: int = 0
    wins: int = 0


class Feat(Struct, frozen=True):
    """A long chain or a big win."""

    person: Person
    size: int
    game: int


class Champion(Struct, frozen=True):
    season: int
    pace: Pace
    rating: Rating


class Report(Struct, frozen=True):
    """A finished game, as the news tells it."""

    game: int
    settings: Settings
    pace: Pace
    seats: tuple[Seat, ...]
    result: Result


class Standings(Document, frozen=True, kw_only=True):
    """The short lists that screens show. Their size does not grow with the number of callers."""

    season: int = 1
    top: dict[Pace, list[Rating]] = field(default_factory=dict)
    champions: tuple[Champion, ...] = ()
    chains: tuple[Feat, ...] = ()
    wins: tuple[Feat, ...] = ()
    news: tuple[Report, ...] = ()  # newest first

    def check(self) -> None:
        for report in self.news:
            require(len(report.seats) == report.settings.players, "a report's seats do not match its game")
            report.result.check(report.seats)


class Ledger(Document, frozen=True, kw_only=True):
    """Everyone's rating, and the last game that has been counted: when it ended, and its number."""

    counted_to: tuple[Moment, int] | None = None
    ratings: dict[Pace, dict[str, Rating]] = field(default_factory=dict)


class Seasons(Document, frozen=True, kw_only=True):
    ends: tuple[Moment, ...] = ()

    def check(self) -> None:
        check_moments(*self.ends)


def ranked(ratings: Iterable[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda rating: (-rating.points, -rating.games, rating.person.id))


def end_order(game: Game) -> tuple[datetime, int]:
    ended = game.result.at if game.result else game.last_event
    return ended, game.id


def tally_of(games: Iterable[Game], seasons: Seasons, deleted: frozenset[str]) -> "Tally":
    """Everything, worked out from the first game on."""
    tally = Tally(Ledger(), Standings(), deleted)
    ends_to_come = list(seasons.ends)
    for game in sorted(games, key=end_order):
        while ends_to_come and game.result and ends_to_come[0] < game.result.at:
            tally.close_season()
            del ends_to_come[0]
        tally.count(game)
    for _ in ends_to_come:
        tally.close_season()
    return tally


def can_count_on(ledger: Ledger, standings: Standings, seasons: Seasons, games: Sequence[Game]) -> bool:
    """Whether `games` come after all that is counted. If not, all is counted again: order matters."""
    first = min(map(end_order, games))
    in_this_season = standings.season == len(seasons.ends) + 1 and all(end < first[0] for end in seasons.ends)
    last_counted = ledger.counted_to[1] if ledger.counted_to else None
    last_reported = standings.news[0].game if standings.news else None
    comes_later = ledger.counted_to is None or ledger.counted_to < first
    return in_this_season and last_counted == last_reported and comes_later


class Tally:
    """Counts games on top of what is already counted. `deleted` callers leave every list."""

    def __init__(self, ledger: Ledger, standings: Standings, deleted: frozenset[str]) -> None:
        self._deleted = deleted
        self._counted_to = ledger.counted_to
        self._ratings = {pace: dict(ledger.ratings.get(pace, {})) for pace in PACES}
        self._season = standings.season
        self._champions = list(standings.champions)
        self._chains = standings.chains
        self._wins = standings.wins
        self._news = standings.news

    def count(self, game: Game) -> None:
        result = game.result
        if not result or not result.counts:
            return
        self._counted_to = end_order(game)
        report = Report(game.id, game.settings, game.pace, game.seats, result)
        self._news = (report, *self._news)[:NEWS_KEPT]
        if game.rated:
            self._rate(game, result)
        for seat, person in game.people.items():
            chain = result.chains[seat - 1]
            if chain > 1:
                self._chains = self._with_feat(self._chains, Feat(person, chain, game.id))
            other_scores = result.scores[: seat - 1] + result.scores[seat:]
            lead = result.scores[seat - 1] - max(other_scores)
            if seat in result.winners and lead > 0:
                self._wins = self._with_feat(self._wins, Feat(person, lead, game.id))

    def close_season(self) -> None:
        for pace in PACES:
            top = self._top(pace)
            if top:
                self._champions.append(Champion(self._season, pace, top[0]))
            self._ratings[pace] = {}
        self._season += 1

    def ledger(self) -> Ledger:
        return Ledger(counted_to=self._counted_to, ratings=self._ratings)

    def standings(self) -> Standings:
        return Standings(
            season=self._season,
            top={pace: self._top(pace) for pace in PACES},
            champions=tuple(self._champions),
            chains=self._chains,
            wins=self._wins,
            news=self._news,
        )

    def _rate(self, game: Game, result: Result) -> None:
        """Elo for several players: each pair of callers is one small match, decided by who placed higher."""
        people = game.people
        table = self._ratings[game.pace]
        placings = _placings(game, result)
        before = {seat: table.get(person.id, Rating(person)) for seat, person in people.items()}
        for seat, own in before.items():
            surprise = 0.0
            for other, theirs in before.items():
                expected = 1 / (1 + 10 ** ((theirs.points - own.points) / 400))
                surprise += _match_points(placings[seat], placings[other]) - expected
            points = round(own.points + K_FACTOR * surprise / (len(people) - 1), 2)
            wins = own.wins + 1 if seat in result.winners else own.wins
            table[people[seat].id] = Rating(people[seat], points, own.games + 1, wins)

    def _top(self, pace: Pace) -> list[Rating]:
        present = (rating for id, rating in self._ratings[pace].items() if id not in self._deleted)
        return ranked(present)[:TOP_KEPT]

    def _with_feat(self, feats: tuple[Feat, ...], new: Feat) -> tuple[Feat, ...]:
        """One place for each caller; of equal feats the earlier stays ahead."""
        best: dict[str, Feat] = {}
        for feat in sorted((*feats, new), key=lambda feat: -feat.size):
            if feat.person.id not in self._deleted:
                best.setdefault(feat.person.id, feat)
        return tuple(best.values())[:HALL_KEPT]


def _placings(game: Game, result: Result) -> dict[int, tuple[bool, int]]:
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
