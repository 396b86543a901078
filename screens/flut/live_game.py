"""Asking for a live game, and waiting for somebody else to ask.

The caller is in the queue for as long as this screen is open, also while another lies on top of it.
"""

from random import Random

from engine.club import duels
from engine.club.live_queue import Request
from engine.flut.clock import USUAL_CLOCK
from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.duel import Corner, DuelCard, draw_duel
from screens.flut.duel_card import choices, read_corner, terms
from screens.flut.opening import open_game, play_computer
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.places import GamePlace, MenuPlace, Place
from screens.ui.screen import Action, Screen

_FEW = 4  # calls, among which to look for one that is not the caller's own


async def play_live_game(parent: Screen) -> None:
    call = parent.call
    request = Request(call.listing, call.user.person)
    try:
        game_id = await _ask(call, request)
        if not game_id:
            search = Search(call, request)
            await parent.open(search)
            game_id = search.found
    finally:
        call.service.write_later(call.store.live_queue.leave, request)
    if game_id:
        await open_game(parent, game_id)


async def _ask(call: Call, request: Request) -> int | None:
    return await call.service.write(call.store.matchmaking.ask, request, Random(), call.service.now())


class Search(Screen):
    name = "search"
    back_label = "stop_waiting"

    def __init__(self, call: Call, request: Request) -> None:
        super().__init__(call)
        self.found: int | None = None  # the game to open once this screen has closed
        self._request = request
        self._corner = Corner("own", "", "")
        self._is_waiting = True
        self._has_rival = False  # such as one who was ignored until now
        self._others_on = False
        self._computer_game: Game | None = None  # one that was left unfinished

    def read(self) -> None:
        user = self.call.user
        as_stored = self.store.live_queue.get().request_of(self._request.listing)
        self._is_waiting = as_stored == self._request
        if as_stored and as_stored.game and self.store.games.get(as_stored.game).running:
            self.found = as_stored.game
        self._has_rival = bool(self.store.live_queue.waiting_for(user))
        self._corner = read_corner(self.call, user.person)
        self._others_on = any(visit.person.id != user.id for visit in self.store.presence.visits(_FEW))
        own_games, _ = self.store.games.of(user)
        unfinished = [game for game in own_games if game.running and game.is_solo and not game.clock]
        casual = [game for game in unfinished if game.origin.kind in ("caller", "rematch")]
        self._computer_game = max(casual, key=lambda game: game.last_event, default=None)

    async def loaded(self) -> None:
        if self._is_waiting and self._has_rival:
            self.found = await _ask(self.call, self._request)
        self.done = bool(self.found) or not self._is_waiting

    def watched(self) -> list[Topic]:
        return [topics.LIVE_QUEUE, topics.PRESENCE]

    def shows(self, place: Place) -> bool:
        return place is MenuPlace.LIVE_GAME or place == GamePlace(self.found or 0)

    def actions(self) -> list[Action]:
        actions = [Action("c", "computer_meanwhile", self._play_computer)]
        if self._others_on:
            actions.append(Action("o", "online", lambda: self.go(MenuPlace.ONLINE)))
        return actions

    def status(self) -> Message:
        return Message(self.say("duel.place_is_kept"))

    async def back(self) -> None:
        """A rival may have come in that very moment."""
        self.found = await self.service.write(self.store.live_queue.leave, self._request)
        self.done = True

    def draw(self, page: Page) -> None:
        nobody = Corner("nobody", self.say("duel.nobody"), "")
        headline = Message(self.say("duel.looking"), palette.NOTICE)
        company = self.say("duel.others_on" if self._others_on else "duel.alone")
        facts = [company, *terms(self.wording, duels.SETTINGS, USUAL_CLOCK, duels.LIMIT_DAYS)]
        draw_duel(page, DuelCard(self._corner, nobody, headline, facts, choices(self)))

    async def _play_computer(self) -> None:
        """Goes on with the last such game, or every rival who came would leave one more lying."""
        if self._computer_game:
            await open_game(self, self._computer_game.id)
        else:
            await play_computer(self)
