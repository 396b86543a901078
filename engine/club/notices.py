"""Word for a caller about something that happened elsewhere.

A notice comes from one of three sources. What a game itself can tell, such as whose turn it is, is worked
out from the game and never stored. Other word for one caller waits in their `Inbox`. Word for all who are
on stands for a while in `Broadcasts`.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.document import Document
from engine.names import Person
from engine.time import Moment, check_moments

NoticeKind = Literal[
    # Worked out from a game, whose number is the subject.
    "turn",
    "invitation",
    "rematch",
    "post",  # on the game's wall
    "result",  # the text is "won" or "lost", if it was either
    # Kept in an inbox.
    "message",
    "game_begun",
    "declined",  # an invitation of the caller's
    "tournament_round",  # the subject is the tournament, and the figure is the round
    "tournament_result",  # the subject is the tournament, and the figure is the caller's place
    "tournament_off",  # the subject is the tournament, which is cancelled
    "badge",  # the text is its name
    "record_lost",  # the text is the key of the Samotnik board
    "hall_record_lost",
    "lead_lost",  # in the rankings
    "game_voided",
    "game_reopened",
    # For all who are on.
    "wants_game",
    "announcement",  # the sysop's text; the subject is its serial number
]
NOTICES_KEPT = 50
NOTICES_FROM_ONE_SENDER = 3
BROADCASTS_KEPT = 20


class Notice(Struct, frozen=True, omit_defaults=True):
    kind: NoticeKind
    subject: int = 0
    sender: Person | None = None  # the caller who caused it, if one did
    text: str = ""
    figure: int = 0
    number: int = 0  # tells it from an earlier notice about the same matter

    @property
    def sender_id(self) -> str | None:
        return self.sender.id if self.sender else None

    @property
    def is_due(self) -> bool:
        """It comes of a game that the caller has agreed to, so no limit on its sender holds it back."""
        return self.kind in ("turn", "result")

    @property
    def is_only_news(self) -> bool:
        """To have been told is enough, whereas a message waits until it has been read."""
        return self.kind != "message"

    @property
    def matter(self) -> tuple[NoticeKind, int, str | None, str]:
        """A later notice about the same matter takes the place of an earlier one."""
        return self.kind, self.subject, self.sender_id, self.text


def without_repeats(arrived: Sequence[Notice]) -> list[Notice]:
    """Of notices that come together: the start of a game or a round says all that its turns would."""
    if any(notice.kind == "tournament_round" for notice in arrived):
        return [notice for notice in arrived if notice.kind != "turn"]
    begun = {notice.subject for notice in arrived if notice.kind in ("game_begun", "game_reopened")}
    return [notice for notice in arrived if notice.kind != "turn" or notice.subject not in begun]


class Inbox(Document, frozen=True, kw_only=True):
    last: int = 0  # the number of the latest notice, which may have been dismissed
    notices: tuple[Notice, ...] = ()  # oldest first

    def with_notice(self, notice: Notice) -> "Inbox":
        """A sender's notices push out their own older ones, so that they cannot bury those of others."""
        notice = replace(notice, number=self.last + 1)
        kept = [other for other in self.notices if other.matter != notice.matter]
        from_sender = [other for other in kept if notice.sender and other.sender_id == notice.sender_id]
        if len(from_sender) >= NOTICES_FROM_ONE_SENDER:
            kept.remove(from_sender[0])
        return Inbox(last=notice.number, notices=(*kept, notice)[-NOTICES_KEPT:])

    def without(self, *seen: Notice) -> "Inbox":
        return replace(self, notices=tuple(notice for notice in self.notices if notice not in seen))


class Broadcast(Struct, frozen=True):
    notice: Notice
    until: Moment


class Broadcasts(Document, frozen=True, kw_only=True):
    """Each sender has at most one of each kind."""

    last: int = 0
    standing: tuple[Broadcast, ...] = ()  # oldest first

    def check(self) -> None:
        check_moments(*(broadcast.until for broadcast in self.standing))

    def standing_at(self, now: datetime) -> tuple[Broadcast, ...]:
        return tuple(broadcast for broadcast in self.standing if now < broadcast.until)

    def with_notice(self, notice: Notice, until: datetime) -> "Broadcasts":
        notice = replace(notice, number=self.last + 1)
        kept = [*self.without(notice.kind, notice.sender_id).standing, Broadcast(notice, until)]
        if len(kept) > BROADCASTS_KEPT:  # callers cannot push the sysop's out
            kept.remove(next(one for one in kept if one.notice.kind != "announcement"))
        return Broadcasts(last=notice.number, standing=tuple(kept))

    def announcement_at(self, now: datetime) -> Broadcast | None:
        return next((one for one in self.standing_at(now) if one.notice.kind == "announcement"), None)

    def next_serial(self, now: datetime) -> int:
        """Unlike any earlier announcement's, even if this file has been lost, as it is by a restore."""
        return int(now.timestamp()) + self.last

    def without(self, kind: NoticeKind, sender_id: str | None) -> "Broadcasts":
        kept = [one for one in self.standing if (one.notice.kind, one.notice.sender_id) != (kind, sender_id)]
        return replace(self, standing=tuple(kept))
