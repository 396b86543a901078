"""A game that has not begun, and the ways to fill it or to leave it."""

from datetime import datetime
from functools import partial

from engine.club import rights
from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.waiting import draw_waiting_room
from screens.flut.questions import ask_guest, ask_level
from screens.flut.seen import note_seen
from screens.flut.wall_link import WallLink
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui import palette
from screens.ui.dialogs import confirm
from screens.ui.frame import Message
from screens.ui.links import invitation_link
from screens.ui.page import Page
from screens.ui.places import GamePlace, PeoplePlace, Place
from screens.ui.screen import Action, Screen


class WaitingRoom(Screen):
    name = "waiting"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call)
        self.game = game
        self.next_game: int | None = None  # to open once this screen has closed
        self.wall = WallLink(call, game.id)

    def read(self) -> None:
        self.game = self.store.games.get(self.game.id)
        self.wall.read()

    async def loaded(self) -> None:
        self.game = await self.service.referee.look(self.game)
        if self.game.started:
            self.next_game = self.game.id
            self.done = True
        elif self.game.result:
            note_seen(self.call, self.game)

    def watched(self) -> list[Topic]:
        return [topics.game(self.game.id), self.wall.topic]

    def alarm(self) -> datetime | None:
        return self.store.schedule.next_change(self.game, self.service.now())

    def title(self) -> str:
        return self.say("title.game", id=self.game.id)

    def draw(self, page: Page) -> None:
        draw_waiting_room(page, self.wording, self.game, self.link())

    def link(self) -> str:
        """For the players, while there is somebody to send it to."""
        if self.game.waiting and rights.is_seated(self.game, self.call.user.id):
            return invitation_link(self.call, self.game.id)
        return ""

    def status(self) -> Message | None:
        if self.game.result:
            return Message(describe.outcome(self.wording, self.game.seats, self.game.result), palette.NOTICE)
        if rights.is_seated(self.game, self.call.user.id):
            return Message(self.say("waiting.seated"), palette.NOTICE)
        return Message(self.say("waiting.join"), palette.NOTICE)

    def actions(self) -> list[Action]:
        user_id = self.call.user.id
        actions = []
        if rights.may_join(self.game, user_id):
            actions.append(Action("j", "join", self.join))
        if rights.may_invite(self.game, user_id):
            actions.append(Action("i", "invite", self._invite))
        if rights.may_act_as_host(self.game, user_id):
            actions.append(Action("c", "add_computers", self._add_computers))
            actions.append(Action("r", "call_off", self.call_off))
        elif self._is_invited():
            actions.append(Action("n", "decline", self.withdraw))
        elif rights.may_leave(self.game, user_id):
            actions.append(Action("r", "leave", self._leave))
        actions.append(self.wall.action(self))
        people = tuple(seat.person for seat in self.game.seats if seat.person)
        actions.append(Action("p", "profile", partial(self.go, PeoplePlace(people))))
        return actions

    async def press(self, key: str) -> None:
        """Beside an N, one expects a Y."""
        if key in (ENTER, "j", "y") and rights.may_join(self.game, self.call.user.id):
            await self.join()

    def shows(self, place: Place) -> bool:
        return place == GamePlace(self.game.id)

    def _is_invited(self) -> bool:
        user_id = self.call.user.id
        return rights.may_leave(self.game, user_id) and not rights.is_seated(self.game, user_id)

    async def join(self) -> None:
        await self.service.write(self.store.seating.join, self.game.id, self.call.user.id, self.service.now())
        await self.reload()

    async def _invite(self) -> None:
        guest = await ask_guest(self)
        if guest:
            host_id = self.call.user.id
            await self.service.write(
                self.store.seating.invite, self.game.id, host_id, guest.id, self.service.now()
            )

    async def _add_computers(self) -> None:
        has_guests = any(seat.invited for seat in self.game.seats)
        question = "waiting.confirm_uninvite" if has_guests else "duel.confirm_computers"
        if not await confirm(self, self.say(question)):
            return
        level = await ask_level(self)
        if level:
            fill = self.store.seating.fill_with_computers
            await self.service.write(fill, self.game.id, self.call.user.id, level, self.service.now())
            await self.reload()

    async def call_off(self) -> None:
        if await confirm(self, self.say("waiting.confirm_call_off")):
            await self.withdraw()

    async def _leave(self) -> None:
        if await confirm(self, self.say("waiting.confirm_leave")):
            await self.withdraw()

    async def withdraw(self) -> None:
        user_id = self.call.user.id
        game = await self.service.write(
            self.store.seating.withdraw, self.game.id, user_id, self.service.now()
        )
        note_seen(self.call, game)
        self.done = True
