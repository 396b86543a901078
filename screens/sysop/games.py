"""The games that are under way or have lately ended, to end, void or reopen one."""

from collections.abc import Hashable, Sequence
from contextlib import suppress

from engine.errors import Refused
from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.sysop.base import ROOMY, SysopList
from screens.text import describe
from screens.ui import palette
from screens.ui.dialogs import ask, choose, confirm
from screens.ui.listing import Column
from screens.ui.places import GamePlace
from screens.ui.screen import Action

_MOST_LISTED = 100  # of the unfinished, and of the latest; any other is found by its number
_LONGEST_NUMBER = 8
_STATE_WIDTH, _DATE_WIDTH = 10, 10
_DEED_KEYS = {"end_game": "e", "void_game": "x", "reopen_game": "r"}


class GameList(SysopList[Game]):
    subject = "games"

    def find_items(self) -> Sequence[Game]:
        index = self.store.indexes.games()
        latest = range(max(1, index.last - _MOST_LISTED + 1), index.last + 1)
        games, _unreadable = self.store.games.readable({*index.unfinished[-_MOST_LISTED:], *latest})
        return sorted(games, key=lambda game: (game.result is not None, -game.id))

    def identity(self, item: Game) -> Hashable:
        return item.id

    def watched(self) -> list[Topic]:
        return [topics.GAME_LIST]

    def actions(self) -> list[Action]:
        return [Action("n", "by_number", self._ask_number), *super().actions()]

    def section(self, item: Game) -> str:
        return self.say("sysop.ended" if item.result else "sysop.unfinished")

    def columns(self, item: Game, width: int) -> list[Column]:
        number_width = len(f"#{max(game.id for game in self.items)}")
        name_width = 20 if width >= ROOMY else 10
        columns = [
            Column(describe.seat_names(self.wording, item.seats, name_width), style=palette.STRONG),
            Column(f"#{item.id}", number_width, palette.NOTICE),
        ]
        if width >= ROOMY:
            columns.append(Column(self.wording.date(item.last_event), _DATE_WIDTH, palette.LABEL))
        return [*columns, Column(self.say(f"sysop.game_{_state(item)}"), _STATE_WIDTH, palette.LABEL)]

    async def pick(self, item: Game) -> None:
        game = await self.service.read(self.store.games.get, item.id)
        possible = {_DEED_KEYS[deed]: deed for deed in self._possible_deeds(game)}
        question = self.say("sysop.what_about_game", game=game.id)
        key = await choose(self, question, *possible.items(), ("v", "view"), ("q", "cancel"))
        if key == "v":
            await self.go(GamePlace(game.id))
        elif key:
            await self._confirm_and_do(possible[key], game.id)

    def _possible_deeds(self, game: Game) -> list[str]:
        possible = [] if game.result else ["end_game"]
        if game.can_be_voided:
            possible.append("void_game")
        with suppress(Refused):
            game.with_time_out_undone(self.service.now())
            possible.append("reopen_game")
        return possible

    async def _confirm_and_do(self, name: str, id: int) -> None:
        deeds = {
            "end_game": self.deeds.end_game,
            "void_game": self.deeds.void_game,
            "reopen_game": self.deeds.reopen_game,
        }
        if await confirm(self, self.say(f"sysop.confirm_{name}", game=id)):
            await self.do(deeds[name], id)
            self.tell(f"sysop.{name}_done", palette.GOOD, game=id)

    async def _ask_number(self) -> None:
        number = await ask(self, "game", _LONGEST_NUMBER)
        if not number:
            return
        if not (number.isascii() and number.isdecimal()):
            raise Refused("no_game")
        await self.pick(await self.service.read(self.store.games.get, int(number)))


def _state(game: Game) -> str:
    if not game.result:
        return "running" if game.running else "waiting"
    if game.result.excluded == "void":
        return "void"
    if game.result.ending != "played":
        return "off"
    return "counts" if game.result.counts else "unrated"
