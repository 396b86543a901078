"""Who else is at a game's board. A caller counts as there from its first screen to the end of its ending."""

from collections.abc import Sequence

from engine.club.ignoring import ignores
from engine.flut.game import Game
from engine.names import Person
from engine.store import topics
from screens.session.call import Call


class Company:
    """Lists the caller as at the board for the length of a `with`."""

    def __init__(self, call: Call, game: Game) -> None:
        self.others: Sequence[Person] = ()  # the players first
        self._call = call
        self._game = game
        self._listing = call.store.presence.new_listing(call.user.id, game.id)
        self._as_read: Sequence[Person] = ()
        self._has_changed = True
        self._has_looked = False

    def __enter__(self) -> "Company":
        call, service = self._call, self._call.service
        service.changes.watch(self._note_change, frozenset([topics.board(self._game.id)]))
        service.write_later(call.store.presence.arrive, self._listing, call.user.person, service.now())
        return self

    def __exit__(self, *_: object) -> None:
        service = self._call.service
        service.changes.watch(self._note_change, frozenset())
        service.write_later(service.store.presence.leave, self._listing)

    def read(self) -> None:
        """Waits for the disk, but only after somebody has come or gone: this runs at every move."""
        if self._has_changed:
            self._has_changed = False
            present = self._call.store.presence.at_board(self._game.id)
            others = [person for person in present if person.id != self._call.user.id]
            self._as_read = sorted(others, key=self._plays, reverse=True)

    def catch_up(self) -> list[str]:
        """Takes over what was read. Returns the comings and goings in words."""
        before, self.others = self.others, self._as_read
        if not self._has_looked:
            self._has_looked = True
            return []
        events = [("table.left", person) for person in before if person not in self.others]
        for person in self.others:
            if person not in before:
                events.append(("table.came" if self._plays(person) else "table.came_to_watch", person))
        wording, user = self._call.wording, self._call.user
        heard = [(event, person) for event, person in events if not ignores(user, person.id)]
        return [wording.say(event, name=wording.name(person)) for event, person in heard]

    @property
    def watchers(self) -> list[Person]:
        return [person for person in self.others if not self._plays(person)]

    def is_here(self, seat: int) -> bool | None:
        """None for a computer, and for the caller themselves."""
        person = self._game.seat(seat).person
        if not person or person.id == self._call.user.id:
            return None
        return any(other.id == person.id for other in self.others)

    def _plays(self, person: Person) -> bool:
        return self._game.seat_of(person.id) is not None

    def _note_change(self) -> None:
        self._has_changed = True
        self._call.mark_stale()
