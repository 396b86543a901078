"""The caller's games with their turn first, the games open to join, and the ways to start one."""

from contextlib import suppress
from datetime import datetime

from engine.flut.game import LIMIT_DAYS, Game, Seat
from engine.names import Person
from engine.store import topics
from engine.store.folder import StoreError
from engine.store.games import Proposal
from engine.store.topics import Topic
from screens.flut.all_games import AllGames
from screens.flut.example import draw_flood_example
from screens.flut.lesson import Lesson
from screens.flut.new_game import PRESETS, NewGame
from screens.flut.overview import Need, Overview
from screens.flut.table import sit_down
from screens.flut.waiting import ask_level
from screens.session.call import Call
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action, Screen

_OPEN_SHOWN = 50  # of the newest, and of the oldest, which a look also lets expire
_STYLES = {Need.TURN: palette.GOOD, Need.INVITED: palette.NOTICE, Need.RESULT: palette.NOTICE}


async def propose_game(parent: Screen, guest: Person | None = None) -> None:
    form = NewGame(parent.call, guest)
    await parent.open(form)
    await sit_down(parent, form.created)


class Lobby(ListScreen[Game]):
    name = "lobby"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._overview = Overview(call)
        self._unread: set[int] = set()

    def read(self) -> None:
        user, waiting = self.call.user, self.store.indexes.games().waiting
        self._overview.read(tuple(dict.fromkeys(waiting[:_OPEN_SHOWN] + waiting[-_OPEN_SHOWN:])))
        self._unread = set()
        for id in user.games:
            with suppress(StoreError):
                self._unread |= {id} if self.store.walls.unread(str(id), user) else set()

    async def loaded(self) -> None:
        chosen = self.items[self.selected].id if self.items and self.selected else None
        await self._overview.settle()
        self.items = self._overview.games
        self.selected = next((index for index, game in enumerate(self.items) if game.id == chosen), 0)

    def watched(self) -> list[Topic]:
        return [
            topics.GAME_LIST,
            *self._overview.watched(),
            *(topics.wall(str(id)) for id in self.call.user.games),
        ]

    def alarm(self) -> datetime:
        return self._overview.alarm()

    def actions(self) -> list[Action]:
        starters = [
            Action("c", "play_computer", self._play_computer, False),
            Action("n", "new_game", lambda: propose_game(self), False),
            Action("l", "lesson", lambda: self.open(Lesson(self.call)), False),
            Action("v", "watch", lambda: self.open(AllGames(self.call)), False),
        ]
        due = self._overview.due()
        onward = [Action("x", "next_game", lambda: sit_down(self, due[0].id))] if due else []
        return [*starters, *onward, *super().actions()]

    def status(self) -> Message | None:
        if self._overview.unreadable:
            return Message(self.say("lobby.unreadable", n=self._overview.unreadable), palette.BAD)
        if not self.call.user.lesson_taken and not self.call.user.games:
            return Message(self.say("lobby.offer_lesson"), palette.NOTICE)
        return super().status() or Message(self.say("menu.hint"))

    def draw(self, page: Page) -> None:
        starters = [action for action in self.actions() if not action.in_bar]
        across, pitch = (4, 19) if page.wide else (2, 19)
        for index, action in enumerate(starters):
            page.hotkey(
                page.left + index % across * pitch,
                1 + index // across,
                action.key,
                self.say(f"keys.{action.label}"),
            )
        top = 2 + len(starters) // across
        if self.items:
            self.draw_list(page, page.left, top, page.span, page.height - top)
        else:
            y = page.heading(page.left, top, self.say("lobby.yours"), page.span)
            y = page.paragraph(page.left, y + 1, self.say("lobby.empty"), page.span)
            if page.wide and page.height >= y + 13:
                draw_flood_example(self.wording, page, y + 1, bucket_height=3)

    def section(self, item: Game) -> str:
        return self.say(
            {Need.OPEN: "lobby.open", Need.ENDED: "lobby.ended"}.get(self._overview.need(item), "lobby.yours")
        )

    def columns(self, item: Game, width: int) -> list[Column]:
        user, roomy = self.call.user.id, width > 50
        others = [seat for seat in item.seats if seat.computer or (seat.person and seat.person.id != user)]
        columns = [
            Column(
                self._state(item), 14 if roomy else 12, _STYLES.get(self._overview.need(item), palette.TEXT)
            ),
            Column(describe.size(item.settings), 5, palette.LABEL),
            Column(describe.seat_names(self.wording, others, 20 if roomy else 13)),
            Column("!" if item.id in self._unread else "", 1, palette.NOTICE),
        ]
        if roomy:
            scores = (
                item.result.scores
                if item.result
                else [item.position.score(seat) for seat in item.settings.seats]
            )
            own = item.seat_of(user)
            best_other = max((score for seat, score in enumerate(scores, 1) if seat != own), default=0)
            columns.insert(2, Column(self.say(f"flut.{item.pace}"), 8, palette.LABEL))
            columns.insert(
                4,
                Column(
                    f"{scores[own - 1]}:{best_other}" if own and item.moves and scores else "",
                    7,
                    palette.STRONG,
                ),
            )
        return columns

    async def pick(self, item: Game) -> None:
        self.selected = 0
        await sit_down(self, item.id)

    def _state(self, game: Game) -> str:
        need, seat = self._overview.need(game), game.seat_of(self.call.user.id)
        if game.result:
            winners = game.result.winners
            return self.say("lobby.void" if not winners else "lobby.won" if seat in winners else "lobby.lost")
        if need in (Need.WAITING, Need.OPEN):
            return self.say("lobby.seats", taken=sum(seat.taken for seat in game.seats), of=len(game.seats))
        if (
            need == Need.RUNNING
            and seat
            and (moment := self.store.schedule.next_pour(game, seat, self.service.now()))
        ):
            return self.wording.when(moment) if self.call.display.width > 60 else self.say("lobby.later")
        return self.say(f"lobby.{need.name.lower()}")

    async def _play_computer(self) -> None:
        if level := await ask_level(self):
            person = self.call.user.person
            proposal = Proposal(*PRESETS["duel"], LIMIT_DAYS[-1], (Seat(person), Seat(computer=level)))
            await sit_down(
                self,
                (await self.service.write(self.store.games.create, person, proposal, self.service.now())).id,
            )
