"""A tournament that takes entries: who is in, how it will go, and the key to take part."""

from engine.club import tournament_entry as entry
from engine.club.tournament import Entrant
from screens.flut.drawing.tournaments import draw_entry_page
from screens.flut.tournaments.following import FollowsTournament
from screens.text import describe
from screens.ui import palette
from screens.ui.dialogs import agree, confirm
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action


class EntryScreen(FollowsTournament, ListScreen[Entrant]):
    name = "tournament_entry"

    async def loaded(self) -> None:
        await super().loaded()
        self.items = self.tournament.entrants

    def actions(self) -> list[Action]:
        user_id = self.call.user.id
        actions = []
        if entry.may_enter(self.tournament, user_id):
            actions.append(Action("e", "take_part", self._enter))
        if entry.may_act_as_host(self.tournament, user_id):
            actions.append(Action("s", "start_now", self._start))
            actions.append(Action("c", "call_off", self._call_off))
        if entry.may_withdraw(self.tournament, user_id):
            actions.append(Action("w", "withdraw", self._withdraw))
        return actions + super().actions()

    def status(self) -> Message:
        if entry.may_enter(self.tournament, self.call.user.id):
            return Message(self.say("cup.press_to_enter"), palette.NOTICE)
        if entry.may_act_as_host(self.tournament, self.call.user.id):
            return Message(self.say("cup.you_host"), palette.GOOD)
        return Message(self.say("cup.you_are_in"), palette.GOOD)

    def draw(self, page: Page) -> None:
        room = draw_entry_page(page, self.wording, self.tournament)
        self.draw_list(page, room.x, room.y, room.width, room.height)

    def columns(self, item: Entrant, width: int) -> list[Column]:
        return [Column(describe.seat_name(self.wording, item.seat, width - 1))]

    async def pick(self, item: Entrant) -> None:
        await self.show_entrant(item.seat)

    async def _enter(self) -> None:
        await self.service.write(self.store.tournaments.enter, self.tournament.id, self.call.user.id)
        await self.reload()

    async def _withdraw(self) -> None:
        leave = self.store.tournaments.withdraw_entry
        await self.service.write(leave, self.tournament.id, self.call.user.id)
        await self.reload()

    async def _start(self) -> None:
        if await agree(self, self.say("cup.confirm_start")):
            start = self.store.director.start_now
            await self.service.write(start, self.tournament.id, self.call.user.id, self.service.now())
            await self.reload()

    async def _call_off(self) -> None:
        if await confirm(self, self.say("cup.confirm_call_off")):
            call_off = self.store.tournaments.call_off
            await self.service.write(call_off, self.tournament.id, self.call.user.id, self.service.now())
            self.done = True
