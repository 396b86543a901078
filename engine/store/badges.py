"""Each caller's badges on disk, and the consumer of events that awards them.

A badge and its notice are written in the transaction that takes the event, so a kill neither loses nor
doubles either. However many badges a caller earns at once, they get one notice.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from engine.club import badges
from engine.club.careers import HeldBadges, volume_of
from engine.club.events import AccountRenamed, BoardSolved, DeedDone, Event, GameEnded, TournamentChanged
from engine.club.notices import Notice
from engine.errors import Refused
from engine.store.boards import Boards
from engine.store.errors import Damaged, TooNew
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.inboxes import Inboxes
from engine.store.indexes import Indexes
from engine.store.registry import HELD_BADGES
from engine.store.tournaments import Tournaments
from engine.store.users import Users


class Badges:
    def __init__(
        self,
        folder: Folder,
        users: Users,
        games: Games,
        boards: Boards,
        indexes: Indexes,
        tournaments: Tournaments,
        inboxes: Inboxes,
        count_results: Callable[[], None],
    ) -> None:
        self._folder = folder
        self._users = users
        self._games = games
        self._boards = boards
        self._indexes = indexes
        self._tournaments = tournaments
        self._inboxes = inboxes
        self._count_results = count_results

    def held(self, user_id: str) -> tuple[str, ...]:
        """By name, in the order earned. A damaged file is made again at the caller's next event."""
        return (self._folder.read_unless_damaged(HELD_BADGES, user_id) or HeldBadges()).names

    def award(self, happened: Sequence[Event]) -> None:
        """The consumer. It reads only the accounts that the events concern."""
        with self._folder.transaction():
            self._count_results()  # a game may have ended just now
            concerned = self._concerned_by(happened)
            if concerned is None:
                self.rebuild()
            else:
                self._bring_up_to_date(concerned)

    def rebuild(self) -> None:
        with self._folder.transaction() as transaction:
            for user_id in self._users.renamed().deleted.intersection(self._folder.keys(HELD_BADGES)):
                transaction.remove(HELD_BADGES, user_id)
            self._bring_up_to_date(self._users.ids())

    def _concerned_by(self, happened: Sequence[Event]) -> set[str] | None:
        """None if it may be anyone: when all games are counted again, other callers' ratings move too."""
        concerned: set[str] = set()
        for event in happened:
            match event:
                case GameEnded(game):
                    concerned.update(self._players_of(game))
                case BoardSolved(user_id) | DeedDone(user_id):
                    concerned.add(user_id)
                case TournamentChanged(tournament):
                    concerned.update(user_id for id, user_id in self._winners().items() if id == tournament)
                case AccountRenamed(user_id) if user_id not in self._users.renamed().deleted:
                    pass
                case _:
                    return None
        return concerned

    def _players_of(self, id: int) -> list[str]:
        games, _unreadable = self._games.readable([id])
        return [person.id for game in games for person in game.people.values()]

    def _winners(self) -> dict[int, str]:
        """The caller who won each tournament, if one did."""
        first_seats = {one.id: one.podium[0] for one in self._tournaments.index().summaries if one.podium}
        return {id: seat.person.id for id, seat in first_seats.items() if seat.person}

    def _bring_up_to_date(self, user_ids: Iterable[str]) -> None:
        authors = self._boards.authors()
        winners = set(self._winners().values())
        collection = self._boards.collection()
        for user_id in sorted(user_ids, key=volume_of):  # so each file of careers is decoded once
            with suppress(Refused, Damaged, TooNew):  # one bad account must not hold up the badges of others
                facts = badges.Facts(
                    self._users.get(user_id),
                    self._indexes.career(user_id),
                    collection,
                    has_published=user_id in authors,
                    has_won_tournament=user_id in winners,
                )
                self._give_what_is_due(user_id, facts)

    def _give_what_is_due(self, user_id: str, facts: badges.Facts) -> None:
        held = self.held(user_id)
        due = badges.due(held, facts)
        if due == held:
            return
        new = [name for name in due if name not in held]
        with self._folder.transaction() as transaction:
            transaction.write_over_damage(HELD_BADGES, HeldBadges(names=due), user_id)
            if new:
                self._announce(user_id, new)

    def _announce(self, user_id: str, names: Sequence[str]) -> None:
        self._inboxes.send(user_id, Notice("badge", text=" ".join(names), figure=len(names)))
