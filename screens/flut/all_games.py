"""Everyone's games, to watch live or to step through afterwards."""

from engine.errors import Refused
from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.table import sit_down
from screens.session.call import Call
from screens.text import describe
from screens.ui import palette
from screens.ui.dialogs import ask
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.screen import Action

_RUNNING_SHOWN, _ENDED_SHOWN = 100, 20


class AllGames(ListScreen[Game]):
    name = "watch"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._found: list[Game] = []

    def read(self) -> None:
        index = self.store.indexes.games()
        running = [id for id in index.uncounted if id not in index.waiting][-_RUNNING_SHOWN:]
        ended = [report.game for report in self.store.indexes.standings().news[:_ENDED_SHOWN]]
        self._found, _ = self.store.games.readable(list(dict.fromkeys(running + ended)))

    async def loaded(self) -> None:
        games = [await self.service.referee.look(game) for game in self._found]
        self.items = sorted(
            (game for game in games if game.started), key=lambda game: (not game.running, -game.id)
        )

    def watched(self) -> list[Topic]:
        return [topics.GAME_LIST, *(topics.game(game.id) for game in self.items if game.running)]

    def actions(self) -> list[Action]:
        return [Action("g", "by_number", self._by_number), *super().actions()]

    def draw(self, page: Page) -> None:
        if self.items:
            self.draw_list(page, page.left, 1, page.span, page.height - 1)
        else:
            page.paragraph(page.left, 1, self.say("lobby.none_to_watch"), page.span)

    def section(self, item: Game) -> str:
        return self.say("lobby.live" if item.running else "lobby.ended")

    def columns(self, item: Game, width: int) -> list[Column]:
        roomy = width > 50
        columns = [
            Column(describe.size(item.settings), 5, palette.LABEL),
            Column(describe.seat_names(self.wording, item.seats, 20 if roomy else 12)),
        ]
        extras = [
            Column(f"#{item.id}", 6, palette.LABEL),
            Column(self.wording.when(item.last_event), 16, palette.LABEL),
        ]
        return columns + extras if roomy else columns

    async def pick(self, item: Game) -> None:
        await sit_down(self, item.id)

    async def _by_number(self) -> None:
        if text := await ask(self, "game", 9):
            if not text.isdecimal():
                raise Refused("no_game")
            await sit_down(self, int(text))
