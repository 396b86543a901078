"""The table of a tournament that has begun, and the way to the caller's games in it."""

from engine.club import tournament_entry as entry
from engine.club.attention import Need
from engine.club.crosstable import Standing, standings
from engine.club.tournament import Tournament
from engine.flut.game import Game
from engine.store.topics import Topic
from screens.flut.drawing.tournament_table import TableDrawing
from screens.flut.opening import open_game
from screens.flut.overview import Overview
from screens.flut.tournaments.following import FollowsTournament
from screens.flut.tournaments.games import TournamentGames
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.ui import palette
from screens.ui.dialogs import confirm
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import WIDE, Page
from screens.ui.screen import Action


class TableScreen(FollowsTournament, ListScreen[Standing]):
    name = "tournament"

    def __init__(self, call: Call, tournament: Tournament) -> None:
        super().__init__(call, tournament)
        self._overview = Overview(call)

    def read(self) -> None:
        super().read()
        self._overview.read()

    async def loaded(self) -> None:
        await super().loaded()
        await self._overview.settle()
        chosen = self._chosen_entrant()
        self.items = standings(self.tournament)
        self.selected = next((one.place - 1 for one in self.items if one.number == chosen), 0)

    def watched(self) -> list[Topic]:
        return [*super().watched(), *self._overview.watched()]

    def actions(self) -> list[Action]:
        actions = []
        if self._games_to_pour_in():
            actions.append(Action("x", "next_game", self._open_next_game))
        actions.append(Action("g", "tournament_games", self._open_games))
        actions += super().actions()
        actions.append(Action(ENTER, "profile", lambda: self.press(ENTER)))
        if entry.may_withdraw(self.tournament, self.call.user.id):
            actions.append(Action("w", "withdraw", self._withdraw))
        return actions

    def status(self) -> Message:
        turns = len(self._games_to_pour_in())
        if turns:
            return Message(self.say("cup.your_turn", n=turns), palette.GOOD)
        if entry.may_withdraw(self.tournament, self.call.user.id):
            return Message(self.say("cup.others_to_pour"))
        return Message(self.say("cup.pick_entrant"))

    def draw(self, page: Page) -> None:
        drawing = self._drawing()
        room = drawing.draw_surroundings(page, self.store.schedule, self.items[self.selected])
        self.draw_column_heads(page, room.x, room.y, room.width, drawing.heads)
        self.draw_list(page, room.x, room.y + 1, room.width, room.height - 1)

    def columns(self, item: Standing, width: int) -> list[Column]:
        return self._drawing().row(item, width)

    async def pick(self, item: Standing) -> None:
        await self.show_entrant(item.entrant.seat)

    def _chosen_entrant(self) -> int | None:
        """The selection follows its entrant. It starts on the caller, where that seldom hides the leaders."""
        if self.items:
            return self.items[self.selected].number
        if self.call.display.width >= WIDE:
            return self.tournament.number_of(self.call.user.id)
        return None

    def _drawing(self) -> TableDrawing:
        own_number = self.tournament.number_of(self.call.user.id)
        return TableDrawing(self.wording, self.tournament, self.items, own_number)

    def _games_to_pour_in(self) -> list[Game]:
        own = [game for game in self._overview.games if game.origin == self.tournament.origin]
        return [game for game in own if self._overview.need(game) == Need.TURN]

    async def _open_next_game(self) -> None:
        await open_game(self, self._games_to_pour_in()[0].id)

    async def _open_games(self) -> None:
        await self.open(TournamentGames(self.call, self.tournament))

    async def _withdraw(self) -> None:
        if await confirm(self, self.say("cup.confirm_withdraw")):
            withdraw = self.store.director.withdraw
            await self.service.write(withdraw, self.tournament.id, self.call.user.id, self.service.now())
            await self.reload()
