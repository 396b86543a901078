"""What a sysop can do, from `flutdoor admin` and from the menu inside the game. Every call blocks.

Each deed is one transaction, which begins by checking that its doer is still a sysop, and is then logged.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.notices import Notice
from engine.club.tournament_entry import USUAL_ENTRY_DAYS
from engine.errors import Refused
from engine.samotnik.board import Board
from engine.service.log import log
from engine.service.logins import neighbourhood
from engine.store.address_bans import BannedAddresses, covers, network_named
from engine.store.bookkeeping import AddressBan, Switch, Switches, Visit
from engine.store.folder import Transaction
from engine.store.registry import SWITCHES
from engine.store.store import Store
from engine.store.traces import Traces, remove_traces
from engine.store.walls import fit_to_post

ANNOUNCEMENT_STANDS = timedelta(days=1)


class Doer(Struct, frozen=True):
    """A caller at the sysop's menu."""

    user_id: str
    by_level: bool = False  # our own BBS has vouched for them as a sysop, for this call
    address: str = ""


class Deeds:
    def __init__(self, store: Store, doer: Doer | None = None) -> None:
        """Without a doer it is the command line, which may do everything."""
        self._store = store
        self._doer = doer
        self._now = store.clock.now
        self._banned_addresses = BannedAddresses(store.folder)
        self._signature = "at the command line"

    def check(self) -> None:
        """Refuses a caller who is not a sysop, as their account stands now."""
        if self._doer:
            user = self._store.users.get(self._doer.user_id)
            origin = f" from {self._doer.address}" if self._doer.address else ""
            self._signature = user.person.address + origin
            if not user.is_sysop(self._doer.by_level):
                self.note("refused, since the mark is gone")
                raise Refused("not_sysop")

    def note(self, what: str) -> None:
        log.info("sysop %s: %s", self._signature, what)

    def note_look(self, at_what: str) -> None:
        self.check()
        self.note(f"looked at {at_what}")

    # Callers

    def who(self) -> list[Visit]:
        """Every call, the longest first."""
        self.check()
        return self._store.presence.calls()

    def mark(self, user_id: str, is_sysop: bool) -> None:
        """Only the command line makes sysops."""
        if self._doer:
            raise Refused("not_sysop")
        with self._deed():
            if is_sysop and not self._store.users.get(user_id).may_be_sysop:
                raise Refused("not_our_caller")
            user = self._store.users.update(user_id, lambda user: replace(user, sysop=is_sysop))
        self.note(f"{'marked' if is_sysop else 'unmarked'} {user.person.address} as a sysop")

    def ban(self, user_id: str) -> None:
        with self._deed():
            user = self._ban(user_id)
        self.note(f"banned {user.person.address}")

    def unban(self, user_id: str) -> None:
        with self._deed():
            user = self._store.users.update(user_id, lambda user: replace(user, banned=False))
        self.note(f"unbanned {user.person.address}")

    def purge(self, user_id: str) -> Traces:
        """Bans a troll, resigns their games and removes what they wrote. Returns what there was."""
        with self._deed():
            user = self._ban(user_id)
            gone = remove_traces(self._store, user, self._now())
        self.note(
            f"purged {user.person.address}: games {len(gone.games)}, posts {gone.posts}, "
            f"messages {gone.messages}, boards {len(gone.boards)}, tournaments {len(gone.tournaments)}"
        )
        return gone

    # Addresses and switches

    def address_bans(self) -> tuple[AddressBan, ...]:
        return self._banned_addresses.standing(self._now())

    def has_own_address(self, visit: Visit) -> bool:
        """False for a gateway's or another board's, a ban on which would hit all its callers."""
        is_from_a_board = visit.way in ("rlogin", "link")
        return not is_from_a_board and neighbourhood(visit.address, self._store.limits) is not None

    def network_to_ban(self, address: str) -> str:
        """A sysop cannot lock themselves out from the menu."""
        network = network_named(address)
        if self._doer and covers(network, self._doer.address):
            raise Refused("own_address")
        return network

    def ban_address(self, address: str, length: timedelta | None) -> AddressBan:
        with self._deed():
            now = self._now()
            until = now + length if length else None
            ban = self._banned_addresses.add(self.network_to_ban(address), now, until)
        self.note(f"banned {ban.network} " + (f"until {until:%Y-%m-%d %H:%M %Z}" if until else "for good"))
        return ban

    def unban_address(self, address: str) -> str:
        with self._deed():
            network = self._banned_addresses.lift(address, self._now())
        self.note(f"unbanned {network}")
        return network

    def set_switch(self, switch: Switch, is_open: bool) -> None:
        with self._deed() as transaction:
            closed = [other for other in self._store.closed() if other != switch]
            if not is_open:
                closed.append(switch)
            transaction.write_over_damage(SWITCHES, Switches(closed=tuple(closed)))
        self.note(f"{'opened' if is_open else 'closed'} the {switch}")

    # What callers read

    def announce(self, text: str, length: timedelta = ANNOUNCEMENT_STANDS) -> None:
        """For all who are on, or call in that time. It takes the place of the announcement before."""
        text = fit_to_post(text, self._store.limits)
        if not text:
            raise Refused("nothing_to_announce")
        with self._deed():
            now = self._now()
            serial = self._store.inboxes.broadcasts().next_serial(now)
            self._store.inboxes.broadcast(Notice("announcement", serial, text=text), now + length)
        self.note(f"announced: {text}")

    def withdraw_announcement(self) -> None:
        with self._deed():
            if not self._store.inboxes.broadcasts().announcement_at(self._now()):
                raise Refused("no_announcement")
            self._store.inboxes.withdraw_broadcast("announcement", None)
        self.note("withdrew the announcement")

    def remove_post(self, wall: str, number: int) -> None:
        with self._deed():
            posts = [post for post in self._store.walls.get(wall).posts if post.number == number]
            if not posts:
                raise Refused("gone_already")
            self._store.walls.remove(wall, number)
        self.note(f"removed post {number} of wall {wall}, by {posts[0].person.address}: {posts[0].text}")

    def remove_board(self, board: Board) -> None:
        with self._deed():
            if not self._store.boards.get(board.key):
                raise Refused("gone_already")
            self._store.remove_board(board)
        author = f", by {board.author.address}" if board.author else ""
        self.note(f"removed the board {board.title}{author}")

    # Games and tournaments

    def end_game(self, id: int) -> None:
        with self._deed():
            self._store.games.cancel(id, self._now())
        self.note(f"ended game {id}")

    def void_game(self, id: int) -> None:
        with self._deed():
            self._store.games.void(id)
        self.note(f"voided game {id}")

    def reopen_game(self, id: int) -> None:
        with self._deed():
            self._store.games.reopen(id, self._now())
        self.note(f"reopened game {id}")

    def open_tournament(self, title: str, entrant_ids: Sequence[str] = (), start_now: bool = False) -> int:
        with self._deed():
            tournament = self._store.tournaments.open(title, None, USUAL_ENTRY_DAYS, self._now())
            for user_id in entrant_ids:
                self._store.tournaments.enter(tournament.id, user_id, by_sysop=True)
            if start_now:
                self._store.director.start_now(tournament.id, None, self._now())
        self.note(f"{'started' if start_now else 'opened'} tournament {tournament.id}, {tournament.title}")
        return tournament.id

    def enter_in_tournament(self, id: int, user_id: str) -> None:
        with self._deed():
            user = self._store.users.get(user_id)
            self._store.tournaments.enter(id, user_id, by_sysop=True)
        self.note(f"entered {user.person.address} in tournament {id}")

    def start_tournament(self, id: int) -> None:
        with self._deed():
            self._store.director.start_now(id, None, self._now())
        self.note(f"started tournament {id}")

    def cancel_tournament(self, id: int) -> None:
        with self._deed():
            self._store.tournaments.cancel(id, self._now())
        self.note(f"cancelled tournament {id}")

    @contextmanager
    def _deed(self) -> Iterator[Transaction]:
        with self._store.transaction() as transaction:
            self.check()
            yield transaction

    def _ban(self, user_id: str) -> User:
        if self._doer and (user_id == self._doer.user_id or self._store.users.get(user_id).sysop):
            raise Refused("is_sysop")
        return self._store.users.update(user_id, lambda user: replace(user, banned=True, devices={}))
