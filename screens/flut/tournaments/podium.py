"""The end of a tournament: the podium, filled from the third place up."""

from engine.club.crosstable import podium, standings
from engine.club.tournament import Tournament
from screens.flut.drawing.podium import draw_podium
from screens.flut.tournaments.following import FollowsTournament
from screens.flut.tournaments.table import TableScreen
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.ui import palette
from screens.ui.animation import pause
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action

_SECONDS_TO_A_PLACE = 0.6


class PodiumScreen(FollowsTournament):
    name = "podium"

    def __init__(self, call: Call, tournament: Tournament) -> None:
        super().__init__(call, tournament)
        self._own_number = tournament.number_of(call.user.id)
        self._podium = podium(tournament)
        self._best_place_shown = 1

    async def run(self) -> None:
        """The suspense is for those who took part."""
        can_animate = self.call.preferences.animation and not self.call.display.scrolling
        if can_animate and self._own_number is not None:
            for place in range(len(self._podium), 1, -1):
                self._best_place_shown = place
                if not await pause(self, _SECONDS_TO_A_PLACE):
                    break
            self._best_place_shown = 1
        await super().run()

    def actions(self) -> list[Action]:
        return [Action(ENTER, "standings", lambda: self.open(TableScreen(self.call, self.tournament)))]

    def status(self) -> Message | None:
        if self._best_place_shown > 1:
            return None
        table = standings(self.tournament)
        for standing in table:
            if standing.number == self._own_number and not standing.entrant.left:
                return Message(self.say("cup.you_came", n=standing.place, of=len(table)), palette.GOOD)
        return Message(self.say("cup.players", n=len(table)), palette.LABEL)

    def draw(self, page: Page) -> None:
        draw_podium(page, self.wording, self._podium, self._own_number, self._best_place_shown)
