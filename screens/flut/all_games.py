"""Everyone's games, to watch live or to step through afterwards."""

from engine.errors import Refused
from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.lobby import all_games_columns
from screens.flut.opening import open_game
from screens.session.call import Call
from screens.ui.dialogs import ask
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action

_ENDED_SHOWN = 20
_MOST_DIGITS = 9  # of a game's number


class AllGames(ListScreen[Game]):
    name = "watch"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._as_read: list[Game] = []

    def read(self) -> None:
        index = self.store.indexes.games()
        running = set(index.unfinished) - set(index.waiting)
        ended = {report.game for report in self.store.indexes.standings().news[:_ENDED_SHOWN]}
        self._as_read, _ = self.store.games.readable(sorted(running | ended))

    async def loaded(self) -> None:
        games = [await self.service.referee.look(game) for game in reversed(self._as_read)]
        running = [game for game in games if game.running]
        ended = [game for game in games if game.started and game.result]
        self.items = running + ended

    def watched(self) -> list[Topic]:
        running = [topics.game(game.id) for game in self.items if game.running]
        return [topics.GAME_LIST, *running]

    def actions(self) -> list[Action]:
        return [Action("g", "by_number", self._open_by_number), *super().actions()]

    def draw(self, page: Page) -> None:
        if self.items:
            self.draw_list(page, page.left, 1, page.span, page.height - 1)
        else:
            page.paragraph(page.left, 1, self.say("lobby.none_to_watch"), page.span)

    def section(self, item: Game) -> str:
        return self.say("lobby.live" if item.running else "lobby.ended")

    def columns(self, item: Game, width: int) -> list[Column]:
        return all_games_columns(self.wording, item, width)

    async def pick(self, item: Game) -> None:
        await open_game(self, item.id)

    async def _open_by_number(self) -> None:
        text = await ask(self, "game", _MOST_DIGITS)
        if not text:
            return
        if not text.isdecimal():
            raise Refused("no_game")
        await open_game(self, int(text))
