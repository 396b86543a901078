"""The boards of a hub, ranked against each other by the rated games between their callers.

A board has an Elo rating as a caller does, so a board of two can lead one of fifty.
"""

from itertools import combinations
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.club.ratings import FIRST_RATING
from engine.flut.game import Game, Result
from engine.names import DOOR_REALM, TELNET_REALM, Person
from engine.time import Moment

HUB = "hub"  # the board of all who call the hub itself
MATCHES_KEPT = 20
_K_FACTOR = 24
_WIN, _DRAW = 1.0, 0.5


def board_of(person: Person) -> str:
    return HUB if person.realm in (TELNET_REALM, DOOR_REALM) else person.realm


class BoardRating(Struct, frozen=True, array_like=True):
    tag: str
    points: Annotated[float, Meta(ge=-9999, le=9999)] = FIRST_RATING
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Match(Struct, frozen=True):
    """Two callers of different boards in one game. Unless it is drawn, the first came out ahead."""

    game: int
    at: Moment
    first: Person
    second: Person
    is_drawn: bool = False
    takes_the_lead: bool = False  # the first's board did not lead the table before, and does now


class League(Struct, frozen=True):
    """Of one season."""

    table: tuple[BoardRating, ...] = ()  # the best first
    matches: tuple[Match, ...] = ()  # the newest first

    def after(self, game: Game, result: Result) -> "League":
        """Each pair of callers from different boards is one match, decided as for their own ratings."""
        from engine.club.elo import placings_in  # a door's first screen only reads the standings

        placings = placings_in(game, result)
        people = game.people
        best_first = sorted(people, key=lambda seat: placings[seat], reverse=True)
        league = self
        for ahead, behind in combinations(best_first, 2):
            if board_of(people[ahead]) != board_of(people[behind]):
                is_drawn = placings[ahead] == placings[behind]
                league = league._with(Match(game.id, result.at, people[ahead], people[behind], is_drawn))
        return league

    def _with(self, match: Match) -> "League":
        ratings = {rating.tag: rating for rating in self.table}
        tags = board_of(match.first), board_of(match.second)
        first, second = (ratings.get(tag, BoardRating(tag)) for tag in tags)
        expected = 1 / (1 + 10 ** ((second.points - first.points) / 400))
        scored = _DRAW if match.is_drawn else _WIN
        gain = _K_FACTOR * (scored - expected)
        ratings[first.tag] = _after_match(first, scored, gain)
        ratings[second.tag] = _after_match(second, _WIN - scored, -gain)
        table = sorted(ratings.values(), key=lambda rating: (-rating.points, rating.tag))

        led_before = bool(self.table) and self.table[0].tag == first.tag
        takes_the_lead = table[0].tag == first.tag and not led_before and not match.is_drawn
        matches = (replace(match, takes_the_lead=takes_the_lead), *self.matches)
        return League(tuple(table), matches[:MATCHES_KEPT])


def _after_match(rating: BoardRating, scored: float, gain: float) -> BoardRating:
    rating = replace(rating, points=round(rating.points + gain, 2))
    if scored == _WIN:
        return replace(rating, won=rating.won + 1)
    if scored == _DRAW:
        return replace(rating, drawn=rating.drawn + 1)
    return replace(rating, lost=rating.lost + 1)
