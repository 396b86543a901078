"""Where one part of the product can send a caller, without importing the screen that is there.

A screen says `await self.go(GamePlace(7))`, and `screens/routes.py` opens the right one. That keeps
`account`, `flut`, `samotnik` and `club` independent of each other.
"""

import re
from enum import Enum, auto

from msgspec import Struct

from engine.names import Person


class MenuPlace(Enum):
    """Where the main menu leads. These need no details."""

    LOBBY = auto()
    LIVE_GAME = auto()  # asks for one
    COURSE = auto()  # and from its end to the ladder
    LADDER = auto()
    LADDER_TABLE = auto()
    TOURNAMENTS = auto()
    SAMOTNIK = auto()
    STARS = auto()
    DAILY_PUZZLE = auto()  # Samotnik's
    FLUT_PUZZLE = auto()
    NEWS = auto()
    RANKINGS = auto()
    HALL = auto()
    LEAGUE = auto()  # of the boards
    ONLINE = auto()
    NOTICES = auto()  # the inbox
    LATEST_NOTICE = auto()  # wherever the title bar tells of
    SETTINGS = auto()
    SYSOP = auto()
    MANUAL = auto()
    TERMINAL_QUESTION = auto()


class GamePlace(Struct, frozen=True):
    """A Flut game: its waiting room, or its board."""

    id: int


class ChallengePlace(Struct, frozen=True):
    """A challenge to a duel, ready to be sent."""

    guest: Person


class TournamentPlace(Struct, frozen=True):
    """A tournament: its entry, its table or its podium."""

    id: int


class WallPlace(Struct, frozen=True):
    name: str


class MessagePlace(Struct, frozen=True):
    """The caller's conversation with `partner`, to read and to write in."""

    partner: Person


class ProfilePlace(Struct, frozen=True):
    user_id: str


class NewBadgesPlace(Struct, frozen=True):
    """Presents the caller with badges that they have earned."""

    names: tuple[str, ...]


class ReplayPlace(Struct, frozen=True):
    """A Flut game, to go over."""

    id: int


class PeoplePlace(Struct, frozen=True):
    """The profile of one of these callers. If there are several, it asks whose."""

    people: tuple[Person, ...]


class BoardPlace(Struct, frozen=True):
    """A Samotnik board, to play."""

    key: str


class AnnouncementPlace(Struct, frozen=True):
    """The whole of what the sysop has announced."""

    text: str


class HelpPlace(Struct, frozen=True):
    """What `?` shows about a screen."""

    topic: str  # the screen's entry in the `help` table
    title: str
    keys: list[tuple[str, str]]  # each key's name and what it does, already in words
    control_keys: list[tuple[str, str]]  # the same for those that work everywhere


Place = (
    MenuPlace
    | GamePlace
    | ChallengePlace
    | TournamentPlace
    | WallPlace
    | MessagePlace
    | BoardPlace
    | ProfilePlace
    | NewBadgesPlace
    | ReplayPlace
    | PeoplePlace
    | AnnouncementPlace
    | HelpPlace
)

# What follows the `#` in the web page's address. Only places that it does no harm to open have one.
_LINKS = {
    MenuPlace.FLUT_PUZZLE: "puzzle",
    MenuPlace.DAILY_PUZZLE: "daily",
    MenuPlace.LOBBY: "flut",
    MenuPlace.COURSE: "course",
    MenuPlace.LADDER: "ladder",
    MenuPlace.SAMOTNIK: "samotnik",
    MenuPlace.NEWS: "news",
    MenuPlace.RANKINGS: "rankings",
    MenuPlace.HALL: "hall",
    MenuPlace.LEAGUE: "boards",
    MenuPlace.ONLINE: "who",
    MenuPlace.SETTINGS: "settings",
    MenuPlace.MANUAL: "manual",
}


def link_to(place: Place) -> str | None:
    if isinstance(place, GamePlace):
        return f"game/{place.id}"
    return _LINKS.get(place) if isinstance(place, MenuPlace) else None


def place_of(link: str) -> Place | None:
    if game := re.fullmatch(r"game/([0-9]{1,8})", link):
        return GamePlace(int(game[1]))
    return next((place for place, name in _LINKS.items() if name == link), None)
