"""Ratings, news and the Hall of Flut: all that follows from finished games, taken in the order they ended."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct, field

from engine.document import Document
from engine.flut.game import PACES, Game, Pace, Result, Seat
from engine.flut.rules import Settings
from engine.names import Person
from engine.time import Moment

FIRST_RATING = 1500.0
K_FACTOR = 32
TOP_KEPT = 100
NEWS_KEPT = 50
HALL_KEPT = 5


class Rating(Struct, frozen=True, array_like=True):
    person: Person
    points: float = FIRST_RATING
    games: int = 0
    wins: int = 0


class Feat(Struct, frozen=True):
    person: Person
    size: int
    game: int


class Champion(Struct, frozen=True):
    season: int
    pace: Pace
    rating: Rating


class Report(Struct, frozen=True):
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


class Ledger(Document, frozen=True, kw_only=True):
    """Everyone's rating, and how far the games have been counted."""

    counted_to: tuple[Moment, int] | None = None
    ratings: dict[Pace, dict[str, Rating]] = field(default_factory=dict)


def ranked(ratings: Iterable[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda rating: (-rating.points, -rating.games, rating.person.id))


def end_order(game: Game) -> tuple[datetime, int]:
    return game.result.at if game.result else game.last_event, game.id


class Tally:
    """Counts games on top of what is already counted. `deleted` callers leave every list."""

    def __init__(self, ledger: Ledger, standings: Standings, deleted: frozenset[str] = frozenset()) -> None:
        self._deleted = deleted
        self._counted_to = ledger.counted_to
        self._ratings = {pace: dict(ledger.ratings.get(pace, {})) for pace in PACES}
        self._season = standings.season
        self._champions = list(standings.champions)
        self._chains, self._wins, self._news = standings.chains, standings.wins, standings.news

    def count(self, game: Game) -> None:
        result = game.result
        if not result or result.ending != "played":
            return
        self._counted_to = end_order(game)
        self._news = (Report(game.id, game.settings, game.pace, game.seats, result), *self._news)[:NEWS_KEPT]
        self._rate(game, result)
        for seat, person in game.people.items():
            if result.chains[seat - 1] > 1:
                self._chains = self._with_feat(self._chains, Feat(person, result.chains[seat - 1], game.id))
            lead = result.scores[seat - 1] - max(result.scores[: seat - 1] + result.scores[seat:])
            if seat in result.winners and lead > 0:
                self._wins = self._with_feat(self._wins, Feat(person, lead, game.id))

    def close_season(self) -> None:
        for pace in PACES:
            self._champions += [Champion(self._season, pace, best) for best in self._top(pace)[:1]]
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
        people, table = game.people, self._ratings[game.pace]
        if len(people) < 2:
            return
        left_at = {move.seat: index for index, move in enumerate(game.moves) if not move.is_pour}
        place = {
            seat: (0, left_at[seat]) if seat in left_at else (1, result.scores[seat - 1]) for seat in people
        }
        before = {seat: table.get(person.id, Rating(person)) for seat, person in people.items()}
        for seat, own in before.items():
            surprise = 0.0
            for other, theirs in before.items():
                outcome = 0.5 if place[seat] == place[other] else float(place[seat] > place[other])
                surprise += outcome - 1 / (1 + 10 ** ((theirs.points - own.points) / 400))
            points = round(own.points + K_FACTOR * surprise / (len(people) - 1), 2)
            table[own.person.id] = Rating(
                people[seat], points, own.games + 1, own.wins + (seat in result.winners)
            )

    def _top(self, pace: Pace) -> list[Rating]:
        return ranked(rating for id, rating in self._ratings[pace].items() if id not in self._deleted)[
            :TOP_KEPT
        ]

    def _with_feat(self, feats: tuple[Feat, ...], new: Feat) -> tuple[Feat, ...]:
        """One place for each caller; of equal feats the earlier stays ahead."""
        best: dict[str, Feat] = {}
        for feat in sorted((*feats, new), key=lambda feat: -feat.size):
            if feat.person.id not in self._deleted:
                best.setdefault(feat.person.id, feat)
        return tuple(best.values())[:HALL_KEPT]
