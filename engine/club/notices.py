"""Word for one caller, which waits until it has been shown to them."""

from typing import Literal

from msgspec import Struct

from engine.document import Document

NoticeKind = Literal["game_voided", "game_reopened"]
NOTICES_KEPT = 50


class Notice(Struct, frozen=True):
    number: int
    kind: NoticeKind
    game: int


class Inbox(Document, frozen=True, kw_only=True):
    last: int = 0  # the number of the latest notice, which may have been dismissed
    notices: tuple[Notice, ...] = ()  # oldest first

    def with_notice(self, kind: NoticeKind, game: int) -> "Inbox":
        notice = Notice(self.last + 1, kind, game)
        return Inbox(last=notice.number, notices=(*self.notices, notice)[-NOTICES_KEPT:])

    def without(self, shown: Notice) -> "Inbox":
        return Inbox(last=self.last, notices=tuple(notice for notice in self.notices if notice != shown))
