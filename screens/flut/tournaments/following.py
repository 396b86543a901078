"""What the screens of one tournament have in common."""

from datetime import datetime

from engine.club.tournament import Tournament
from engine.club.tournament_rounds import next_deadline
from engine.flut.game import Seat
from engine.store import topics
from engine.store.topics import Topic
from screens.session.call import Call
from screens.text import describe
from screens.text.tournaments import title_of
from screens.ui.places import Place, ProfilePlace, TournamentPlace
from screens.ui.screen import Screen


class FollowsTournament(Screen):
    """Keeps `tournament` up to date, and closes if it leaves the state in which it was opened."""

    def __init__(self, call: Call, tournament: Tournament) -> None:
        super().__init__(call)
        self.tournament = tournament
        self.has_moved_on = False
        self._as_read = tournament

    def read(self) -> None:
        self._as_read = self.store.tournaments.get(self.tournament.id)

    async def loaded(self) -> None:
        self.service.referee.look_at_tournaments()
        if self._as_read.state == self.tournament.state:
            self.tournament = self._as_read
        else:
            self.has_moved_on = self.done = True

    def watched(self) -> list[Topic]:
        return [topics.tournament(self.tournament.id)]

    def alarm(self) -> datetime | None:
        deadline = next_deadline(self.tournament, self.store.schedule)
        if deadline and deadline > self.service.now():
            return deadline
        return None

    def title(self) -> str:
        return title_of(self.wording, self.tournament)

    def shows(self, place: Place) -> bool:
        return place == TournamentPlace(self.tournament.id)

    async def show_entrant(self, seat: Seat) -> None:
        if seat.person:
            await self.go(ProfilePlace(seat.person.id))
        else:
            self.tell("cup.is_rival", name=describe.seat_name(self.wording, seat))
