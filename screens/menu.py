"""The main menu, which says what waits for the caller."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from msgspec import Struct

from engine.club import solitaire
from engine.club.walls import MAIN_WALL
from engine.samotnik.board import STANDARD, Board
from engine.samotnik.puzzle import count_moves
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.flut.overview import Overview
from screens.menu_drawing import GameEntry, OtherEntry, draw_menu
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.places import GamePlace, MenuPlace, Place, WallPlace
from screens.ui.screen import Action, Screen


class _Choice(Struct, frozen=True):
    key: str
    label: str  # in the `keys` table of a language file
    place: Place


_FLUT = _Choice("f", "flut", MenuPlace.LOBBY)
_SAMOTNIK = _Choice("s", "samotnik", MenuPlace.SAMOTNIK)
_DAILY_PUZZLE = _Choice("d", "daily", MenuPlace.DAILY_PUZZLE)
_WALL = _Choice("w", "wall", WallPlace(MAIN_WALL))
_GAMES = (_FLUT, _SAMOTNIK, _DAILY_PUZZLE)
_OTHERS = (
    _Choice("n", "news", MenuPlace.NEWS),
    _Choice("r", "rankings", MenuPlace.RANKINGS),
    _Choice("a", "hall", MenuPlace.HALL),
    _WALL,
    _Choice("o", "online", MenuPlace.ONLINE),
    _Choice("c", "settings", MenuPlace.SETTINGS),
    _Choice("h", "manual", MenuPlace.MANUAL),
)


class MainMenu(Screen):
    name = "menu"
    back_label = "quit"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._overview = Overview(call)
        self._last_board: Board | None = None
        self._unread_posts = 0

    def read(self) -> None:
        self._overview.read()
        boards = self.store.boards
        with suppress(StoreError):  # the menu works without its notes
            self._last_board = boards.get(self.call.user.last_board) or boards.get(STANDARD)
            self._unread_posts = self.store.walls.unread(MAIN_WALL, self.call.user)

    async def loaded(self) -> None:
        await self._overview.settle()

    def watched(self) -> list[Topic]:
        return [*self._overview.watched(), topics.wall(MAIN_WALL)]

    def alarm(self) -> datetime:
        return self._overview.alarm()

    def actions(self) -> list[Action]:
        actions = []
        if self._overview.due():
            actions.append(Action("x", "next_game", self._open_next_game))
        for choice in (*_GAMES, *_OTHERS):
            actions.append(Action(choice.key, choice.label, partial(self.go, choice.place), in_bar=False))
        actions.append(Action("*", "wrong_terminal", partial(self.go, MenuPlace.TERMINAL_QUESTION)))
        return actions

    def status(self) -> Message:
        if self._overview.due():
            return Message(self.say("menu.next"), palette.NOTICE)
        return Message(self.say("menu.hint"))

    def draw(self, page: Page) -> None:
        games = [
            GameEntry(_FLUT.key, self._label(_FLUT), self._flut_note()),
            GameEntry(_SAMOTNIK.key, self._label(_SAMOTNIK), self._samotnik_note()),
            GameEntry(_DAILY_PUZZLE.key, self._label(_DAILY_PUZZLE), self._daily_note()),
        ]
        others = [OtherEntry(choice.key, self._label(choice)) for choice in _OTHERS]
        others.append(OtherEntry("q", self.key_label(self.back_label)))
        draw_menu(page, self.wording, games, others)

    def _label(self, choice: _Choice) -> str:
        label = self.key_label(choice.label)
        if choice is _WALL and self._unread_posts:
            return f"{label} ({self._unread_posts})"
        return label

    def _flut_note(self) -> Message:
        headlines = self._overview.headlines(self.wording)
        if headlines:
            return Message(headlines[0], palette.NOTICE)
        unfinished = [game for game in self._overview.games if not game.result]
        if unfinished:
            return Message(self.say("menu.running", n=len(unfinished)), palette.LABEL)
        return Message(self.say("menu.flut"), palette.LABEL)

    def _samotnik_note(self) -> Message:
        jumps = solitaire.attempt(self.call.user, self._last_board) if self._last_board else []
        if jumps:
            return Message(self.say("menu.half_played", n=count_moves(jumps)), palette.NOTICE)
        return Message(self.say("menu.samotnik"), palette.LABEL)

    def _daily_note(self) -> Message:
        today = self.store.schedule.day(self.service.now())
        streak = solitaire.streak(self.call.user, today)
        if self.call.user.streak_day == today:
            return Message(self.say("menu.daily_done", n=streak), palette.GOOD)
        if streak:
            return Message(self.say("menu.daily_streak", n=streak), palette.NOTICE)
        return Message(self.say("menu.daily"), palette.LABEL)

    async def _open_next_game(self) -> None:
        await self.go(GamePlace(self._overview.due()[0].id))
