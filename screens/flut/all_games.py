"""Everyone's games, to watch live or to step through afterwards."""

from engine.club.standings import NEWS_KEPT
from engine.errors import Refused
from engine.flut.game import Game
from engine.flut.pace import is_resting
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.lobby import all_games_columns
from screens.flut.game_list import GameList
from screens.flut.opening import open_game
from screens.session.call import Call
from screens.ui.dialogs import ask
from screens.ui.listing import Column
from screens.ui.screen import Action

# Every game between callers is listed, but only the newest are followed move by move. The others are read
# once, and again when they end: reading a thousand files at every move would slow down all callers.
_MOST_FOLLOWED = 100
_MOST_SOLO_GAMES = 20  # they never run out, so a board may have thousands
_MOST_DIGITS = 9  # of a game's number


class AllGames(GameList):
    name = "watch"
    empty_text = "lobby.none_to_watch"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._games: dict[int, Game] = {}  # by id
        self._followed: list[int] = []
        self._has_older_results = False

    def read(self) -> None:
        index = self.store.indexes.games()
        between_callers = set(index.unfinished) - set(index.waiting) - set(index.solo)
        running = sorted([*between_callers, *index.solo[-_MOST_SOLO_GAMES:]], reverse=True)
        ended = [report.game for report in self.store.indexes.standings().news]
        self._followed = running[:_MOST_FOLLOWED]
        self._has_older_results = len(ended) >= NEWS_KEPT

        known = {id: self._games[id] for id in running[_MOST_FOLLOWED:] if id in self._games}
        fresh, _unreadable = self.store.games.readable({*running, *ended} - known.keys())
        self._games = known | {game.id: game for game in fresh}

    async def loaded(self) -> None:
        for id in self._followed:
            if id in self._games:
                self._games[id] = await self.service.referee.look(self._games[id])
        newest_first = sorted(self._games.values(), key=lambda game: game.id, reverse=True)
        now = self.service.now()
        running = [game for game in newest_first if game.running and not is_resting(game, now)]
        ended = [game for game in newest_first if game.started and game.result]
        self.items = running + ended

    def watched(self) -> list[Topic]:
        followed = [topics.game(id) for id in self._followed]
        return [topics.GAME_LIST, topics.STANDINGS, *followed]

    def actions(self) -> list[Action]:
        return [Action("g", "by_number", self._open_by_number), *super().actions()]

    def section(self, item: Game) -> str:
        if item.running:
            return self.say("lobby.live")
        return self.say("lobby.ended_lately" if self._has_older_results else "lobby.ended")

    def columns(self, item: Game, width: int) -> list[Column]:
        return all_games_columns(self.wording, item, width)

    async def _open_by_number(self) -> None:
        text = await ask(self, "game", _MOST_DIGITS)
        if not text:
            return
        if not text.isdecimal():
            raise Refused("no_game")
        await open_game(self, int(text))
