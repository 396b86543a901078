"""Every kind of file that the store keeps. Reading, upgrades, `check` and backups all work from this table.

A document that gains a field gets a higher version, so that an older program refuses the file rather than
drop the field. It needs a step in `migrations` only if an older file cannot be read as it is.
"""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from engine.board_time import BoardTime
from engine.club.accounts import Directory, Renamed, User
from engine.club.careers import HeldBadges, Volume
from engine.club.events import Outbox
from engine.club.flut_puzzles import Solvers
from engine.club.links import Links
from engine.club.live_queue import Queue
from engine.club.messages import Mailbox
from engine.club.notices import Broadcasts, Inbox
from engine.club.solitaire import DailyTable, Records
from engine.club.standings import Ledger, Seasons, Standings
from engine.club.stars import StarRanking
from engine.club.tournament import Tournament, TournamentIndex
from engine.club.walls import Wall
from engine.document import Document
from engine.flut.game import Game
from engine.store import migrations
from engine.store.bookkeeping import AddressBans, Claim, GameIndex, KeptDays, Marker, Switches, Usage, Visit

D = TypeVar("D", bound=Document)


class Worth(Enum):
    KEPT = auto()  # cannot be made again
    DERIVED = auto()  # can be worked out from what is kept
    PASSING = auto()  # of use only in this folder, so no backup holds it


class FileKind(Struct, frozen=True):
    path: str  # within the data folder; `{}` stands for the key
    key_pattern: str = ""
    worth: Worth = Worth.KEPT
    is_private: bool = False  # to its owner, even in a folder that a group shares

    def file(self, key: object = "") -> str:
        return self.path.format(key)

    def key_in(self, name: str) -> str | None:
        """None if the file of that name is not of this kind."""
        before, _, after = self.path.partition("{}")
        if not name.startswith(before) or not name.endswith(after):
            return None
        key = name.removeprefix(before).removesuffix(after)
        return key if re.fullmatch(self.key_pattern, key, re.ASCII) else None


class DocumentKind(FileKind, Generic[D], frozen=True, kw_only=True):
    type: type[D]
    version: int
    steps: Mapping[int, Callable[[migrations.Fields], None]] = field(default_factory=dict)  # by old version


_WORD = r"[\w-]+"

MARKER = DocumentKind("store.json", worth=Worth.PASSING, type=Marker, version=2)
USER = DocumentKind("users/{}.json", _WORD, type=User, version=2)
CLAIM = DocumentKind("names/{}.json", _WORD, type=Claim, version=2, steps={1: migrations.claim_from_1})
RENAMED = DocumentKind("renamed.json", type=Renamed, version=2)
INBOX = DocumentKind("inboxes/{}.json", _WORD, type=Inbox, version=2)
MAILBOX = DocumentKind("messages/{}.json", _WORD, type=Mailbox, version=2)
HELD_BADGES = DocumentKind("badges/{}.json", _WORD, type=HeldBadges, version=2)
GAME = DocumentKind("games/{}.json", r"\d{1,8}", type=Game, version=2, steps={1: migrations.game_from_1})
TOURNAMENT = DocumentKind("tournaments/{}.json", r"\d{1,8}", type=Tournament, version=2)
SEASONS = DocumentKind("seasons.json", type=Seasons, version=2)
WALL = DocumentKind("walls/{}.json", r"\w+", type=Wall, version=2)
RECORDS = DocumentKind("samotnik/records.json", type=Records, version=2)
DAILY_TABLE = DocumentKind("samotnik/{}.json", r"[\d-]+", type=DailyTable, version=2)
PUZZLE_SOLVERS = DocumentKind("flut-puzzles/{}.json", r"[\d-]+", type=Solvers, version=2)
KEPT_DAYS = DocumentKind("samotnik/kept-days.json", type=KeptDays, version=2)
PUBLISHED_BOARD = FileKind("published/{}.sam", _WORD)
HOST_KEY = FileKind("ssh/{}.key", _WORD, is_private=True)
LINKS = DocumentKind("link/boards.json", type=Links, version=2)
HUB_KEY = FileKind("link/hub.pem", is_private=True)
ADDRESS_BANS = DocumentKind("sysop/bans.json", type=AddressBans, version=2)
SWITCHES = DocumentKind("sysop/switches.json", type=Switches, version=2)
USAGE = DocumentKind("usage/days.json", type=Usage, version=2)
RECENT_CALLS = FileKind("usage/calls.txt")
OUTBOX = DocumentKind("outbox.json", type=Outbox, version=2)
GAME_INDEX = DocumentKind(
    "index/games.json",
    worth=Worth.DERIVED,
    type=GameIndex,
    version=2,
    steps={1: migrations.game_index_from_1},
)
LEDGER = DocumentKind("index/ratings.json", worth=Worth.DERIVED, type=Ledger, version=2)
STANDINGS = DocumentKind("index/standings.json", worth=Worth.DERIVED, type=Standings, version=2)
CAREERS = DocumentKind("index/careers-{}.json", r"\d\d?", Worth.DERIVED, type=Volume, version=2)
STAR_RANKING = DocumentKind("index/stars.json", worth=Worth.DERIVED, type=StarRanking, version=2)
TOURNAMENT_INDEX = DocumentKind(
    "index/tournaments.json", worth=Worth.DERIVED, type=TournamentIndex, version=2
)
DIRECTORY = DocumentKind("index/names.json", worth=Worth.DERIVED, type=Directory, version=2)
LIVE_QUEUE = DocumentKind("live-queue.json", worth=Worth.PASSING, type=Queue, version=2)
CLOCK = DocumentKind("clock.json", worth=Worth.PASSING, type=BoardTime, version=2)
BROADCASTS = DocumentKind("broadcasts.json", worth=Worth.PASSING, type=Broadcasts, version=2)
VISIT = DocumentKind("online/{}.json", _WORD, Worth.PASSING, type=Visit, version=2)
LIVING_PROCESS = FileKind("online/{}.lock", _WORD, Worth.PASSING)
LISTENING = FileKind("link/listening.json", worth=Worth.PASSING)
# A copy of a member's folder, restored elsewhere, must not speak for that board too.
MEMBERSHIP = FileKind("link/member.json", worth=Worth.PASSING, is_private=True)
JOINING = FileKind("link/seed", worth=Worth.PASSING, is_private=True)
BULLETIN = FileKind("bulletins/{}", r"[\w.-]+", Worth.PASSING)
SAFETY_COPY = FileKind("before-{}.zip", _WORD, Worth.PASSING, is_private=True)  # it holds the host keys

# Collected from the lines above, so that none can be forgotten.
KINDS: list[FileKind] = [value for value in list(globals().values()) if isinstance(value, FileKind)]
DOCUMENT_KINDS: list[DocumentKind[Any]] = [kind for kind in KINDS if isinstance(kind, DocumentKind)]
BACKED_UP = [kind for kind in KINDS if kind.worth is not Worth.PASSING]
_PRIVATE_PREFIXES = tuple(kind.path.partition("{}")[0] for kind in KINDS if kind.is_private)


def is_private(name: str) -> bool:
    """`name` is within the data folder. Every write asks, so only its start is looked at."""
    return name.startswith(_PRIVATE_PREFIXES)
