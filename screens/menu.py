"""The main menu, which says what waits for the caller. Other screens load only when opened."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from importlib import import_module

from engine.samotnik.puzzle import count_moves
from engine.store import solitaire, topics
from engine.store.boards import STANDARD, Board
from engine.store.folder import StoreError
from engine.store.topics import Topic
from engine.store.walls import MAIN_WALL
from screens.flut.overview import Overview
from screens.session.call import Call
from screens.ui import palette
from screens.ui.art import draw_art
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.places import GamePlace
from screens.ui.screen import Action, Screen

_GAMES = "fsd"
_ENTRIES = {
    "f": ("flut", "flut.lobby:Lobby"),
    "s": ("samotnik", "samotnik.play:Samotnik"),
    "d": ("daily", "samotnik.daily:DailyPuzzle"),
    "n": ("news", "club.news:News"),
    "r": ("rankings", "club.rankings:Rankings"),
    "a": ("hall", "club.rankings:Hall"),
    "w": ("wall", "club.wall:WallScreen"),
    "o": ("online", "club.online:Online"),
    "c": ("settings", "account.settings:SettingsScreen"),
    "h": ("manual", "manual:Manual"),
}


class MainMenu(Screen):
    name = "menu"
    back_label = "quit"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._overview = Overview(call)
        self._board: Board | None = None
        self._unread = 0

    def read(self) -> None:
        self._overview.read()
        with suppress(StoreError):
            self._board = self.store.boards.get(self.call.user.last_board) or self.store.boards.get(STANDARD)
            self._unread = self.store.walls.unread(MAIN_WALL, self.call.user)

    async def loaded(self) -> None:
        await self._overview.settle()

    def watched(self) -> list[Topic]:
        return [*self._overview.watched(), topics.wall(MAIN_WALL)]

    def alarm(self) -> datetime:
        return self._overview.alarm()

    def actions(self) -> list[Action]:
        shortcut = [Action("x", "next_game", self._next_game)] if self._overview.due() else []
        entries = [
            Action(key, label, partial(self._enter, path), False) for key, (label, path) in _ENTRIES.items()
        ]
        return [*shortcut, *entries, Action("*", "wrong_terminal", self._change_terminal)]

    def status(self) -> Message:
        if self._overview.due():
            return Message(self.say("menu.next"), palette.NOTICE)
        return Message(self.say("menu.hint"))

    def draw(self, page: Page) -> None:
        notes = {"f": self._flut_note(), "s": self._samotnik_note(), "d": self._daily_note()}
        others = [(key, self._label(key)) for key in _ENTRIES if key not in _GAMES] + [
            ("q", self.say("keys.quit"))
        ]
        if page.wide:
            top = draw_art(page, "logo", max(0, min(page.height - 11, page.height // 2))) + 1
            right = page.left + 52
            page.heading(page.left + 2, top, self.say("menu.play"), 46)
            page.heading(right, top, self.say("menu.more"), 22)
            for y, (key, label) in enumerate(others, top + 2):
                page.hotkey(right, y, key, label, palette.TEXT)
            self._draw_games(page, page.left + 2, top + 2, 3, 46, notes)
        else:
            top = draw_art(page, "logo", max(0, page.height - 12)) + 1
            top = self._draw_games(page, page.left, top, 2, page.span, notes) + 1
            for index, (key, label) in enumerate(others):
                page.hotkey(page.left + index % 2 * 19, top + index // 2, key, label, palette.TEXT)

    def _draw_games(
        self, page: Page, x: int, y: int, pitch: int, width: int, notes: dict[str, Message]
    ) -> int:
        for key, note in notes.items():
            page.hotkey(x, y, key, self._label(key))
            page.fit(x + 4, y + 1, note.text, width - 4, note.style)
            y += pitch
        return y

    def _label(self, key: str) -> str:
        label = self.say(f"keys.{_ENTRIES[key][0]}")
        return f"{label} ({self._unread})" if key == "w" and self._unread else label

    def _flut_note(self) -> Message:
        if news := self._overview.headlines(self.wording):
            return Message(news[0], palette.NOTICE)
        if running := sum(not game.result for game in self._overview.games):
            return Message(self.say("menu.running", n=running), palette.LABEL)
        return Message(self.say("menu.flut"), palette.LABEL)

    def _samotnik_note(self) -> Message:
        if self._board and (jumps := solitaire.attempt(self.call.user, self._board)):
            return Message(self.say("menu.half_played", n=count_moves(jumps)), palette.NOTICE)
        return Message(self.say("menu.samotnik"), palette.LABEL)

    def _daily_note(self) -> Message:
        user, today = self.call.user, self.store.schedule.day(self.service.now())
        streak = solitaire.streak(user, today)
        if user.streak_day == today:
            return Message(self.say("menu.daily_done", n=streak), palette.GOOD)
        return (
            Message(self.say("menu.daily_streak", n=streak), palette.NOTICE)
            if streak
            else Message(self.say("menu.daily"), palette.LABEL)
        )

    async def _enter(self, path: str) -> None:
        module, _, screen = path.partition(":")
        await self.open(getattr(import_module(f"screens.{module}"), screen)(self.call))

    async def _next_game(self) -> None:
        await self.go(GamePlace(self._overview.due()[0].id))

    async def _change_terminal(self) -> None:
        from screens.account.settings import change_terminal

        await change_terminal(self.call)
