"""A Flut game as a guest sees it: its seats while it waits, and then its moves."""

from functools import partial

from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.waiting import draw_waiting_room
from screens.flut.review import Review
from screens.guest.base import LOGIN_KEY, GuestScreen
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action


class GuestInvitation(GuestScreen):
    name = "guest_game"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call)
        self.game = game

    def read(self) -> None:
        self.game = self.store.games.get(self.game.id)
        self.wording.renamed = self.store.users.renamed()

    async def loaded(self) -> None:
        if self.game.started:
            self.done = True

    def watched(self) -> list[Topic]:
        return [topics.game(self.game.id)]

    def title(self) -> str:
        return self.say("title.game", id=self.game.id)

    def draw(self, page: Page) -> None:
        draw_waiting_room(page, self.wording, self.game)

    def status(self) -> Message:
        if self.game.result:
            return Message(describe.outcome(self.wording, self.game.seats, self.game.result), palette.NOTICE)
        return Message(self.say("guest.invited"), palette.GOOD)

    def actions(self) -> list[Action]:
        return [Action(ENTER, "sign_up_or_log_in", self.go_to_login)]

    async def press(self, key: str) -> None:
        if key == LOGIN_KEY:
            await self.go_to_login()


class GuestReplay(GuestScreen, Review):
    """Opens at the latest move, and follows a running game from there."""

    name = "guest_game"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call, game, len(game.moves))
        self._stored = game
        self._is_following = game.running

    def read(self) -> None:
        self._stored = self.store.games.get(self._game.id)
        self.wording.renamed = self.store.users.renamed()

    async def loaded(self) -> None:
        if self._stored != self._game:
            self._game = self._stored
            self._history = list(self._game.history())
        latest = len(self._game.moves)
        if self._is_following or self._moves_shown > latest:  # a practice game can take moves back
            self._moves_shown = min(self._moves_shown, latest)
            await self._go_to(latest)

    def watched(self) -> list[Topic]:
        return [topics.game(self._game.id)]

    def title(self) -> str:
        return self.say("title.game", id=self._game.id)

    def status(self) -> Message:
        game = self._game
        if game.result and self._is_at_the_end():
            return Message(describe.outcome(self.wording, game.seats, game.result), palette.NOTICE)
        if self._moves_shown == 0 and game.moves:
            return Message(self.say("guest.replay"), palette.GOOD)
        if self._is_following:
            return Message(f"{self.say('guest.watching')} {super().status().text}")
        return super().status()

    def notes(self) -> list[Message]:
        return [*super().notes(), self.welcome()]

    def actions(self) -> list[Action]:
        enter = Action(ENTER, "forward", partial(self._step, 1))
        if self._game.result and self._is_at_the_end():
            enter = Action(ENTER, "replay", partial(self._go_to, 0))
        return [self.login_action(), enter, Action("-", "backward", partial(self._step, -1))]

    def _is_at_the_end(self) -> bool:
        return self._moves_shown == len(self._game.moves)

    async def _go_to(self, number: int) -> None:
        self._is_following = self._game.running and number == len(self._game.moves)
        await super()._go_to(number)
