"""What is known of one caller."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct, field

from engine import passwords
from engine.document import Document, require
from engine.names import DOOR_REALM, TELNET_REALM, AccountId, Person
from engine.time import Moment, check_moments

_PasswordHash = Annotated[str, Meta(pattern=r"\Ascrypt(\$[0-9]{1,9}){3}(\$([0-9a-f]{2})+){2}\Z")]
_Pours = Annotated[str, Meta(pattern=r"\A([a-z][1-9]( |\Z))*\Z")]
_Count = Annotated[int, Meta(ge=0, le=10**9)]


class Preferences(Struct, frozen=True, omit_defaults=True):
    language: str | None = None
    animation: bool = True
    bell: bool = True  # with each notice
    seat_letters: bool = False  # on Flut's buckets; a terminal without colour always has them
    mouse: bool | None = None  # None: where the terminal is known to have one
    preview: bool | None = None  # None: where the line is likely to be fast
    terminals: dict[str, str] = field(default_factory=dict)  # what a terminal reported -> what it is


class BoardProgress(Struct, frozen=True, omit_defaults=True):
    """How far a caller has come on one Samotnik board."""

    jumps: str = ""  # the attempt under way
    helped: bool = False
    fewest_pawns: _Count | None = None
    fewest_moves: _Count | None = None  # of a solve without help
    solved: bool = False
    stars: Annotated[int, Meta(ge=0, le=3)] = 0  # read them with `stars.held`: format 1 stored none


class Finish(Struct, frozen=True, omit_defaults=True):
    """A solve of a Samotnik board, as its ending tells it."""

    board: str
    jumps: str
    helped: bool = False
    new_record: bool = False
    best_before: _Count | None = None


class PuzzleAttempt(Struct, frozen=True, omit_defaults=True):
    """How far a caller has come on one day's Flut puzzle."""

    pours: _Pours = ""  # of both sides, for as long as the win was kept
    lost_pours: _Pours = ""  # a wrong pour and all after it, until they are taken back
    misses: _Count = 0  # wrong pours
    solved: bool = False
    streak: _Count = 0  # once solved: the days in a row, with this one

    @property
    def has_slipped(self) -> bool:
        return bool(self.lost_pours)

    @property
    def tries(self) -> int:
        """Counts the one under way, which after a wrong pour is over."""
        return self.misses if self.has_slipped else self.misses + 1


class SshKey(Struct, frozen=True):
    """What tells one public key from another."""

    kind: Annotated[str, Meta(pattern=r"\A[A-Z0-9]{1,7}\Z")]  # such as ED25519
    fingerprint: Annotated[str, Meta(pattern=r"\ASHA256:[A-Za-z0-9+/]{43}\Z")]  # as `ssh-keygen -l` prints it


class RememberedKey(Struct, frozen=True):
    """It stands for the caller's name and password."""

    key: SshKey
    since: Moment


class User(Document, frozen=True, kw_only=True):
    id: AccountId
    realm: str
    name: str
    created: Moment
    password: _PasswordHash | None = None
    ssh_keys: tuple[RememberedKey, ...] = ()
    banned: bool = False
    sysop: bool = False  # the mark; ask `is_sysop`
    devices: dict[str, Moment] = field(default_factory=dict)  # remembered logins: digest -> when it expires
    # What a BBS knows its caller by. `host_alias` is exactly as the BBS writes it; `name` is fit to show.
    host_alias: str | None = None
    host_key: str | None = None
    host_number: int | None = None
    real_name: str = ""
    preferences: Preferences = field(default_factory=Preferences)
    lesson_taken: bool = False  # knows how to pour and flood
    lessons: tuple[str, ...] = ()  # those of Flut's course that are solved, by name
    games: dict[_Count, _Count] = field(default_factory=dict)  # id -> moves seen; a result counts as one
    leap_day: date | None = None  # when they last challenged a rival of the ladder that was not open
    hosted: tuple[Moment, ...] = ()  # when games were started, for the hourly limit
    walls_read: dict[str, int] = field(default_factory=dict)
    announcement_read: int = 0  # the serial number of the latest
    posted: tuple[Moment, ...] = ()
    ignored: tuple[Person, ...] = ()
    last_board: str = "standard"
    boards: dict[str, BoardProgress] = field(default_factory=dict)  # by the puzzle's fingerprint
    last_star: Moment | None = None  # when it was earned
    unseen_finish: Finish | None = None  # until its ending has reached the caller
    streak: _Count = 0
    streak_day: date | None = None
    flut_puzzles: dict[date, PuzzleAttempt] = field(default_factory=dict)  # of the last few days played

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.realm)

    @property
    def may_be_sysop(self) -> bool:
        """Another board can send any name that it likes, so none of its callers may be."""
        return self.realm in (TELNET_REALM, DOOR_REALM)

    def is_sysop(self, by_level: bool = False) -> bool:
        """With `by_level`, the drop file of this call has the security level that the config asks for."""
        return (self.sysop or by_level) and self.may_be_sysop and not self.banned

    def has_ssh_key(self, key: SshKey) -> bool:
        return any(entry.key == key for entry in self.ssh_keys)

    def check(self) -> None:
        require(self.name, "it has no name")
        require(
            self.password is None or passwords.is_usable(self.password), "the password's hash is impossible"
        )
        check_moments(self.created, self.streak_day, self.last_star, *self.hosted, *self.posted)
        check_moments(*self.devices.values())
        check_moments(*self.flut_puzzles)
        check_moments(*(entry.since for entry in self.ssh_keys))


class Renamed(Document, frozen=True, kw_only=True):
    """Today's name of everyone who has had another; empty for the deleted."""

    names: dict[str, str] = field(default_factory=dict)

    @property
    def deleted(self) -> frozenset[str]:
        return frozenset(id for id, name in self.names.items() if not name)


class Directory(Document, frozen=True, kw_only=True):
    """Everyone's name in one file, from which a name is completed while it is typed."""

    people: tuple[Person, ...] = ()
