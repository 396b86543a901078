"""A game that has not begun: who sits where, and the ways to fill it."""

from datetime import datetime

from engine.errors import Refused
from engine.flut.game import LEVELS, Game, Level
from engine.flut.pace import expected_turns
from engine.flut.rules import seat_letter
from engine.names import MAX_HOST_NAME, Person
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.buckets import seat_chip
from screens.flut.seen import note_seen
from screens.flut.wall_link import WallLink
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui import palette
from screens.ui.dialogs import ask, choose, confirm
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action, Screen


async def ask_level(screen: Screen) -> Level | None:
    choices = [(str(number), level) for number, level in enumerate(LEVELS, 1)]
    key = await choose(screen, screen.say("flut.which_level"), *choices, ("q", "back"), default="1")
    return LEVELS[int(key) - 1] if key else None


async def ask_guest(screen: Screen) -> Person | None:
    name = await ask(screen, "invite", MAX_HOST_NAME + 10, screen.say("waiting.invite_hint"))
    if not name:
        return None
    guest = await screen.service.read(screen.store.users.find, name, screen.call.user.realm)
    if not guest or guest.banned:
        raise Refused("no_such_caller")
    return guest.person


class WaitingRoom(Screen):
    name = "waiting"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call)
        self.game = game
        self.next_game: int | None = None
        self._wall = WallLink(self, str(game.id))

    def read(self) -> None:
        self.game = self.store.games.get(self.game.id)
        self._wall.read()

    async def loaded(self) -> None:
        self.game = await self.service.referee.look(self.game)
        if self.game.started:
            self.next_game, self.done = self.game.id, True
        elif self.game.result:
            note_seen(self.call, self.game)

    def watched(self) -> list[Topic]:
        return [topics.game(self.game.id), self._wall.topic]

    def alarm(self) -> datetime | None:
        return self.store.schedule.next_change(self.game, self.service.now())

    def title(self) -> str:
        return self.say("title.game", id=self.game.id)

    def draw(self, page: Page) -> None:
        game, x = self.game, page.left
        y = page.heading(x, 1, self.say("waiting.seats"), page.span)
        for number, seat in enumerate(game.seats, 1):
            end = page.put(x, y, f" {seat_letter(number)} ", seat_chip(number))
            end = page.put(
                end + 1,
                y,
                describe.seat_name(self.wording, seat),
                palette.STRONG if seat.taken else palette.TEXT,
            )
            if seat.invited:
                page.put(end + 1, y, self.say("waiting.invited"), palette.LABEL)
            y += 1
        y = page.heading(x, y + 1, self.say("waiting.rules"), page.span)
        y = page.paragraph(x, y, describe.rules(self.wording, game), page.span, palette.STRONG)
        y = page.paragraph(
            x, y, self.say(f"new.length_{game.pace}", n=expected_turns(game.settings)), page.span
        )
        y = page.paragraph(x, y, self.say("waiting.limit", n=game.limit_days), page.span)
        if game.waiting:
            page.paragraph(
                x,
                y,
                self.say("waiting.expires", when=self.wording.when(game.created + game.time_limit)),
                page.span,
            )

    def status(self) -> Message:
        if self.game.result:
            return Message(describe.outcome(self.wording, self.game.seats, self.game.result), palette.NOTICE)
        return Message(self.say("waiting.seated" if self._seated() else "waiting.join"), palette.NOTICE)

    def actions(self) -> list[Action]:
        game, user = self.game, self.call.user.id
        hosting = game.host == user
        offered = [
            (not self._seated(), Action("j", "join", self._join)),
            (hosting and game.open_seats(), Action("i", "invite", self._invite)),
            (hosting, Action("c", "add_computers", self._fill)),
            (
                game.seat_of(user),
                Action("r", "call_off" if hosting else "leave" if self._seated() else "decline", self._leave),
            ),
        ]
        return [*(action for wanted, action in offered if wanted and game.waiting), self._wall.action()]

    async def press(self, key: str) -> None:
        if key == ENTER and self.game.waiting and not self._seated():
            await self._join()

    def _seated(self) -> bool:
        return self.game.seat_of(self.call.user.id) in self.game.people

    async def _join(self) -> None:
        await self.service.write(
            self.store.games.join, self.game.id, self.call.user.person, self.service.now()
        )
        await self.reload()

    async def _invite(self) -> None:
        if guest := await ask_guest(self):
            await self.service.write(self.store.games.invite, self.game.id, guest, self.service.now())

    async def _fill(self) -> None:
        if level := await ask_level(self):
            await self.service.write(
                self.store.games.fill_with_computers, self.game.id, level, self.service.now()
            )
            await self.reload()

    async def _leave(self) -> None:
        if await confirm(
            self,
            self.say(
                "waiting.confirm_call_off" if self.game.host == self.call.user.id else "waiting.confirm_leave"
            ),
        ):
            note_seen(
                self.call,
                await self.service.write(
                    self.store.games.withdraw, self.game.id, self.call.user.id, self.service.now()
                ),
            )
            self.done = True
