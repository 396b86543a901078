"""The rankings, the news and the Hall of Flut, as they are stored. `tally` works them out from the games."""

from msgspec import Struct, field

from engine.club.careers import Highlight
from engine.club.ladder import LadderTable
from engine.club.league import League
from engine.club.ratings import Baseline, Place, Rating, rank_among
from engine.document import Document, require
from engine.flut.game import Pace, Result, Seat
from engine.flut.rules import Settings
from engine.names import Person
from engine.time import Moment, check_moments

TOP_KEPT = 100
NEWS_KEPT = 50
HALL_KEPT = 5


class Feat(Struct, frozen=True):
    """A long chain, a big win or a run of wins."""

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
    highlights: tuple[Highlight, ...] = ()  # the most remarkable first
    by_forfeit: bool = False
    in_tournament: bool = False


class Standings(Document, frozen=True, kw_only=True):
    """The short lists that screens show. Their size does not grow with the number of callers."""

    season: int = 1
    season_ends: tuple[Moment, ...] = ()  # of those before it
    top: dict[Pace, list[Rating]] = field(default_factory=dict)
    sizes: dict[Pace, int] = field(default_factory=dict)  # of the whole tables
    baselines: dict[Pace, Baseline] = field(default_factory=dict)  # for those in `top`
    champions: tuple[Champion, ...] = ()
    chains: tuple[Feat, ...] = ()
    wins: tuple[Feat, ...] = ()
    streaks: tuple[Feat, ...] = ()
    ladder: LadderTable = field(default_factory=LadderTable)
    league: League = field(default_factory=League)  # of the boards
    news: tuple[Report, ...] = ()  # newest first
    volumes: tuple[int, ...] | None = None  # those that hold a career; None from format 1, which had none

    def check(self) -> None:
        for report in self.news:
            require(len(report.seats) == report.settings.players, "a report's seats do not match its game")
            report.result.check(report.seats)
            for highlight in report.highlights:
                require(highlight.seat in report.settings.seats, "a highlight is of no seat in its game")
        check_moments(*(match.at for match in self.league.matches))
        check_moments(*self.season_ends, *(baseline.since for baseline in self.baselines.values()))

    def places(self, pace: Pace) -> list[Place]:
        """The top of a table."""
        top = self.top.get(pace, [])
        size = self.sizes.get(pace, len(top))
        earlier = self.baselines.get(pace, Baseline()).ranks
        return [Place(pace, one, rank, size, earlier.get(one.person.id)) for rank, one in enumerate(top, 1)]

    def place_of(self, user_id: str, pace: Pace) -> Place | None:
        """None if the caller is not in the top, though the ledger may have them."""
        return next((place for place in self.places(pace) if place.rating.person.id == user_id), None)

    def lists_everyone(self, pace: Pace) -> bool:
        return len(self.top.get(pace, [])) == self.sizes.get(pace)


class Ledger(Document, frozen=True, kw_only=True):
    """Everyone's rating, and the last game that has been counted: when it ended, and its number."""

    counted_to: tuple[Moment, int] | None = None
    ratings: dict[Pace, dict[str, Rating]] = field(default_factory=dict)
    baselines: dict[Pace, Baseline] = field(default_factory=dict)

    def check(self) -> None:
        check_moments(*(baseline.since for baseline in self.baselines.values()))

    def place_of(self, user_id: str, pace: Pace, deleted: frozenset[str]) -> Place | None:
        ratings = self.ratings.get(pace, {})
        own = ratings.get(user_id)
        if not own:
            return None
        present = [rating for id, rating in ratings.items() if id not in deleted]
        earlier = self.baselines.get(pace, Baseline()).ranks
        return Place(pace, own, rank_among(own, present), len(present), earlier.get(user_id))


class Seasons(Document, frozen=True, kw_only=True):
    ends: tuple[Moment, ...] = ()

    def check(self) -> None:
        check_moments(*self.ends)
