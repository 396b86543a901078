"""Stars for the boards of our collection: one for a solve, two for one near par, three for par.

The ranking has its leaders by name and everyone else only as a number, so that it stays small. Stars are
never lost. So nobody enters the top except by a solve of their own, and adding solves one by one gives just
what counting every account would.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct, field

from engine.club.accounts import BoardProgress
from engine.document import Document
from engine.names import Person
from engine.samotnik.board import Board
from engine.time import Moment, check_moments

SOLVED, NEAR_PAR, AT_PAR = 1, 2, 3
MOST = AT_PAR
TOP_KEPT = 100

# Solves stored in format 1 hold no stars. They are judged by the par that their caller saw.
# These are the pars that were not proved optimal then, and so may have fallen since.
_PARS_IN_FORMAT_1 = {
    "Bell": 6, "Butterfly": 10, "Castle": 24, "Chocolate Bar": 12, "Compass": 18, "Courtyard": 23,
    "Diamond": 8, "Dice": 17, "Fir Tree": 8, "Four Corners": 10, "French": 20, "Hammer": 16, "Heart": 7,
    "Hourglass": 21, "Invader": 8, "Mushroom": 11, "Rocket": 6, "Shield": 19, "Six by Six": 16,
}  # fmt: skip


def near_par(par: int) -> int:
    """The most moves that earn two stars: a quarter over par, rounded up."""
    return par + (par + 3) // 4


def for_solve(moves: int, par: int, helped: bool) -> int:
    if helped or moves > near_par(par):
        return SOLVED
    return AT_PAR if moves <= par else NEAR_PAR


def held(progress: BoardProgress, board: Board) -> int:
    """Stars are stored when they are earned, so a better par takes none away."""
    if not board.entry or not progress.solved:
        return 0
    if progress.stars:
        return progress.stars
    if not progress.fewest_moves:
        return SOLVED
    par = _PARS_IN_FORMAT_1.get(board.entry.name, board.entry.par)
    return for_solve(progress.fewest_moves, par, helped=False)


class Collector(Struct, frozen=True, array_like=True):
    person: Person
    stars: int
    since: Moment  # of two with as many stars, the earlier is listed first


class StarRanking(Document, frozen=True, kw_only=True):
    top: tuple[Collector, ...] = ()
    callers: dict[int, int] = field(default_factory=dict)  # by their number of stars, if they have any

    def check(self) -> None:
        check_moments(*(collector.since for collector in self.top))

    @property
    def size(self) -> int:
        return sum(self.callers.values())

    def place_with(self, stars: int) -> int:
        """Callers with as many stars share a place."""
        return 1 + sum(count for held, count in self.callers.items() if held > stars)

    def with_change(self, stars_before: int, collector: Collector) -> "StarRanking":
        callers = Counter(self.callers)
        callers[stars_before] -= 1
        callers[collector.stars] += 1
        others = [other for other in self.top if other.person.id != collector.person.id]
        return _ranking([*others, collector], callers)


def ranking_of(collectors: Iterable[Collector]) -> StarRanking:
    everyone = list(collectors)
    return _ranking(everyone, Counter(collector.stars for collector in everyone))


def _ranking(candidates: list[Collector], callers: Counter[int]) -> StarRanking:
    with_stars = [collector for collector in candidates if collector.stars]
    return StarRanking(
        top=tuple(sorted(with_stars, key=_order)[:TOP_KEPT]),
        callers={stars: count for stars, count in sorted(callers.items()) if stars and count > 0},
    )


def _order(collector: Collector) -> tuple[int, datetime, str]:
    return -collector.stars, collector.since, collector.person.id
