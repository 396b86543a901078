"""The ladder: ten rivals, which are the computer's numbered levels, and how far a caller has climbed.

A win opens the next rival. Once a day a caller may leap, and challenge one that is not open yet. Each rival
holds two stars, one for a win from each seat, because the first seat has an edge. A star is won only once, so
playing a won game over again earns nothing.
"""

from collections.abc import Iterable

from msgspec import Struct, field

from engine.fields import Field
from engine.flut.game import LADDER_LEVELS, LIMIT_DAYS, Game, LadderLevel, Proposal, Seat
from engine.flut.rules import Settings
from engine.names import Person

RIVALS = LADDER_LEVELS
FIRST_SEAT, SECOND_SEAT = SEATS = (1, 2)
ALL_STARS = len(RIVALS) * len(SEATS)
BOARD = Settings(width=6, height=6, direction="n", borders=True, players=2)

_FIRST_PREDICTABLE_RIVAL = 7
_POURS_BY_LOT = 2


class Star(Struct, frozen=True, array_like=True):
    rival: LadderLevel
    seat: int  # the caller's


class Climb(Struct, frozen=True):
    stars: tuple[Star, ...] = ()  # in the order they were won

    @property
    def rung(self) -> int:
        """The highest rival beaten, or 0. This is the caller's ladder rank."""
        return max((star.rival for star in self.stars), default=0)

    @property
    def height(self) -> int:
        """One number to compare climbs by: the rung decides, and then the stars."""
        return self.rung * (ALL_STARS + 1) + len(self.stars)

    @property
    def is_complete(self) -> bool:
        return len(self.stars) == ALL_STARS

    @property
    def next_rival(self) -> int:
        """The one above the rung; from the top, the lowest that still holds a star."""
        if self.rung + 1 in RIVALS:
            return self.rung + 1
        with_stars_left = [rival for rival in RIVALS if self.stars_from(rival) < len(SEATS)]
        return min(with_stars_left, default=RIVALS[-1])

    def is_open(self, rival: int) -> bool:
        return rival <= self.rung + 1

    def stars_from(self, rival: int) -> int:
        return sum(star.rival == rival for star in self.stars)

    def seat_against(self, rival: int) -> int:
        """The caller pours first until they have won so."""
        return SECOND_SEAT if Star(rival, FIRST_SEAT) in self.stars else FIRST_SEAT

    def after(self, game: Game) -> "Climb":
        """With the star that its caller has won in this game, if they have and it is new."""
        rival = rival_in(game)
        if not rival or not game.result or not game.result.counts:
            return self
        (seat,) = game.people
        star = Star(rival, seat)
        if game.result.winners != (seat,) or star in self.stars:
            return self
        return Climb((*self.stars, star))


class Climber(Struct, frozen=True):
    """A row of the ladder's table."""

    person: Person
    climb: Climb


class LadderTable(Struct, frozen=True):
    """Its size does not grow with the number of callers, and yet it can tell anyone's place."""

    top: tuple[Climber, ...] = ()  # of equals, the first to get there comes first
    heights: dict[int, int] = field(default_factory=dict)  # how many callers stand at each

    @property
    def size(self) -> int:
        return sum(self.heights.values())

    def place_of(self, climb: Climb) -> int:
        """Equals share a place."""
        return 1 + sum(count for height, count in self.heights.items() if height > climb.height)

    def with_step(self, person: Person, before: Climb, after: Climb, most_listed: int) -> "LadderTable":
        from bisect import insort  # a door's first screen only reads the table

        heights = dict(self.heights)
        if before.stars:
            heights[before.height] = heights.get(before.height, 1) - 1
        heights[after.height] = heights.get(after.height, 0) + 1
        top = [climber for climber in self.top if climber.person.id != person.id]
        insort(top, Climber(person, after), key=lambda climber: -climber.climb.height)
        occupied = {height: count for height, count in sorted(heights.items()) if count}
        return LadderTable(tuple(top[:most_listed]), occupied)


def rival_in(game: Game) -> int | None:
    """None unless it is a game of the ladder."""
    return game.origin.source if game.origin.kind == "ladder" else None


def running_games(games: Iterable[Game]) -> dict[int, Game]:
    """Those of the ladder, by rival."""
    found = {}
    for game in games:
        rival = rival_in(game)
        if rival and game.running:
            found[rival] = game
    return found


def lot_for(game: Game, seat: int) -> list[Field]:
    """The buckets that the rival's pour is drawn from; none if it chooses for itself.

    A strong rival mostly answers a position in the same way. If it opened as it liked, a win that was found
    with undo could be played over again for a star.
    """
    rival = rival_in(game)
    pours_made = sum(move.seat == seat for move in game.moves)
    if not rival or rival < _FIRST_PREDICTABLE_RIVAL or pours_made >= _POURS_BY_LOT:
        return []
    return [bucket for bucket in game.position.legal_pours(seat) if game.position[bucket].thirds == 0]


def challenge(person: Person, climb: Climb, rival: int) -> Proposal:
    seats = (Seat(person), Seat(computer=rival))
    if climb.seat_against(rival) == SECOND_SEAT:
        seats = (Seat(computer=rival), Seat(person))
    return Proposal(BOARD, "turns", max(LIMIT_DAYS), seats)
