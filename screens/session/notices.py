"""The notices that wait for the caller, as one call sees them.

What waited when the call began is for the main menu's digest. What arrives later is *fresh*: it is announced
once, with the bell, and stands in the title bar. If the caller plays on, it shrinks there to a count. It
stays fresh until they have been to its place, or it is no longer true.
"""

import time
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.club.notices import Notice, without_repeats
from engine.service.lookout import Lookout
from engine.service.service import Service
from engine.store import topics
from engine.store.topics import Topic
from screens.session.line import Line

SECONDS_IN_FULL = 10.0  # a key that comes sooner may be from a caller who has not looked up yet
ANNOUNCED_FOR_ONE_SENDER, SENDER_SECONDS = 3, 60.0  # any more are only counted


class Notices:
    def __init__(self, service: Service, user_id: str, line: Line) -> None:
        self.waiting: Sequence[Notice] = ()  # oldest first
        self.fresh: Sequence[Notice] = ()  # the last one is for the title bar
        self.in_full = False  # whether the title bar tells that one, or only counts
        self.must_read = True
        self.must_take_in = False  # which needs no disk
        self.redraw: Callable[[], object] | None = None  # shows a change on the screen that is open
        self._service = service
        self._user_id = user_id
        self._line = line
        self._lookout = Lookout(service.store)
        self._changed: set[str] = set()  # filled by the change feed
        self._read_in_generation: int | None = None  # until what was read is being watched
        self._has_begun = False
        self._at_first: Sequence[Notice] = ()
        self._unannounced: Sequence[Notice] = ()
        self._announced_at = 0.0
        self._recent_senders: Sequence[tuple[float, str]] = ()
        self._dismissed: Sequence[Notice] = ()  # the inbox may not say so yet, or ever on a full disk
        self._shown: Sequence[Notice] = ()  # news that leaves the inbox when the call ends
        self._announcement_read = 0  # its serial number; the account may not say so yet

    @property
    def turn_waits(self) -> bool:
        return any(notice.kind == "turn" for notice in self.waiting)

    @property
    def concern_the_screen(self) -> bool:
        """Whether there is any to show, or to dismiss if this is its place."""
        return bool(self.fresh or self._lookout.in_inbox)

    @property
    def from_before(self) -> list[Notice]:
        """What waited when the call began, and still does."""
        return [notice for notice in self._at_first if notice in self.waiting]

    def watched(self) -> list[Topic]:
        """For a screen that lists what waits."""
        return [*self._own_topics(), self._service.broadcasts.topic]

    # Finding out.

    def read(self, user: User) -> None:
        """Waits for the disk. `take_in` must follow."""
        if not self.must_read and self._lookout.has_looked_for(user):
            return
        self.must_read = False
        self._read_in_generation = self._service.changes.generation
        # One by one, since the event loop may be adding to it.
        changed = {self._changed.pop() for _ in range(len(self._changed))}
        self._lookout.look(user, changed, self._service.now())

    async def take_in(self, user: User) -> None:
        if not self._has_begun:
            await self._begin()
        if self._read_in_generation is not None:
            self._watch()
        elif not self.must_take_in:
            return
        self.must_take_in = False
        before, self.waiting = self.waiting, self._all_that_waits(user)
        self._keep_fresh(lambda notice: notice in self.waiting)
        arrived = without_repeats([notice for notice in self.waiting if notice not in before])
        self.fresh = (*self.fresh, *arrived)
        self._unannounced = (*self._unannounced, *arrived)

    def close(self) -> None:
        self.redraw = None
        self._service.changes.watch(self._on_change, frozenset())
        self._service.changes.watch(self._on_broadcast, frozenset())
        self._dismiss(self._shown)

    # What the caller has seen.

    def take_unannounced(self) -> Sequence[Notice]:
        """Those to ring for. The others go to the back."""
        arrived, self._unannounced = self._unannounced, ()
        quiet = [notice for notice in arrived if self._can_wait(notice)]
        self.fresh = (*quiet, *(notice for notice in self.fresh if notice not in quiet))
        announced = [notice for notice in arrived if notice not in quiet]
        if announced:
            self.in_full = True
            self._announced_at = time.monotonic()
        return announced

    def note_seen(self, is_seen: Callable[[Notice], bool]) -> None:
        """For the notices at whose place the caller is."""
        self._keep_fresh(lambda notice: not is_seen(notice))
        kept = *self._lookout.in_inbox, *_announcements(self.waiting)
        self._dismiss([notice for notice in kept if is_seen(notice)])

    def note_shown(self, notices: Iterable[Notice]) -> None:
        """News that has been on screen is not told again in the next call, unless this one is killed."""
        news = [notice for notice in notices if notice.is_only_news and notice not in self._shown]
        self._shown = [notice for notice in (*self._shown, *news) if notice in self.waiting]

    def note_listed(self) -> None:
        """The caller has all that waits before them."""
        self._keep_fresh(lambda _: False)
        self.note_shown(self.waiting)

    def note_key(self) -> None:
        if self.in_full and time.monotonic() > self._announced_at + SECONDS_IN_FULL:
            self.in_full = False
            self.note_shown(self.fresh[-1:])
            if self.redraw:
                self.redraw()

    # The steps.

    async def _begin(self) -> None:
        self._has_begun = True
        self._at_first = self.waiting = (*self._lookout.of_games, *self._lookout.in_inbox)
        broadcasts = self._service.broadcasts
        await broadcasts.bring_up_to_date()
        self._service.changes.watch(self._on_broadcast, frozenset([broadcasts.topic]))

    def _watch(self) -> None:
        changes = self._service.changes
        watched = frozenset(self._own_topics())
        added = changes.watch(self._on_change, watched, self._lookout.alarm(), self._changed)
        if added and changes.generation != self._read_in_generation:  # they may have changed unwatched
            self._changed |= added
            self._on_change()
        self._read_in_generation = None

    def _own_topics(self) -> list[Topic]:
        return [topics.account(self._user_id), topics.inbox(self._user_id), *self._lookout.watched()]

    def _on_change(self) -> None:
        self.must_read = True
        self._line.wake()

    def _on_broadcast(self) -> None:
        self.must_take_in = True
        self._line.wake()

    def _all_that_waits(self, user: User) -> list[Notice]:
        in_inbox = self._lookout.in_inbox
        self._dismissed = [notice for notice in self._dismissed if notice in in_inbox]
        waiting = [*self._lookout.of_games, *(one for one in in_inbox if one not in self._dismissed)]
        serials_read = user.announcement_read, self._announcement_read
        for broadcast in self._service.broadcasts.value:
            sender_id = broadcast.notice.sender_id
            is_read = broadcast.notice.kind == "announcement" and broadcast.notice.subject in serials_read
            if sender_id != user.id and not ignores(user, sender_id) and not is_read:
                waiting.append(broadcast.notice)
        return waiting

    def _can_wait(self, notice: Notice) -> bool:
        if notice.kind == "badge":
            return any(other.is_due for other in self.fresh)
        return self._count_against_sender(notice)

    def _count_against_sender(self, notice: Notice) -> bool:
        """True, and nothing is counted, if they have rung as often as they may."""
        if not notice.sender or notice.is_due:
            return False
        now = time.monotonic()
        recent = [(at, id) for at, id in self._recent_senders if at > now - SENDER_SECONDS]
        if [id for _, id in recent].count(notice.sender.id) >= ANNOUNCED_FOR_ONE_SENDER:
            return True
        self._recent_senders = [*recent, (now, notice.sender.id)]
        return False

    def _keep_fresh(self, keeps: Callable[[Notice], bool]) -> None:
        self.fresh = tuple(filter(keeps, self.fresh))
        self._unannounced = tuple(filter(keeps, self._unannounced))
        if not self.fresh:
            self.in_full = False

    def _note_read(self, announcement: Notice) -> None:
        serial = self._announcement_read = announcement.subject
        self.waiting = [notice for notice in self.waiting if notice != announcement]
        update = self._service.store.users.update
        self._service.write_later(update, self._user_id, lambda user: replace(user, announcement_read=serial))

    def _dismiss(self, notices: Sequence[Notice]) -> None:
        for announcement in _announcements(notices):
            self._note_read(announcement)
        in_inbox = self._lookout.in_inbox
        leaving = [notice for notice in notices if notice in in_inbox and notice not in self._dismissed]
        if leaving:
            self._dismissed = [*self._dismissed, *leaving]
            self.waiting = [notice for notice in self.waiting if notice not in leaving]
            self._service.write_later(self._service.store.inboxes.dismiss, self._user_id, *leaving)


def _announcements(notices: Iterable[Notice]) -> list[Notice]:
    return [notice for notice in notices if notice.kind == "announcement"]
