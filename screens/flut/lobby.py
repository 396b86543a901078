"""The caller's games with their turn first, the games open to join, and the ways to start one."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from engine.club import rights
from engine.club.attention import Need
from engine.club.ladder import Climb
from engine.club.tournament import TournamentIndex
from engine.flut.game import Game, Result
from engine.names import Person
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.flut.all_games import AllGames
from screens.flut.drawing.glance import draw_glance, list_width
from screens.flut.drawing.lobby import (
    NOTE_WIDTH,
    LobbyRow,
    Signpost,
    draw_empty_lobby,
    draw_lobby_keys,
    draw_signposts,
    lobby_columns,
)
from screens.flut.opening import open_game, play_computer, propose_game
from screens.flut.overview import Overview, puzzle_note
from screens.flut.tournaments.note import tournament_note
from screens.session.call import Call
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.places import MenuPlace
from screens.ui.screen import Action

_SECTIONS = {Need.OPEN: "lobby.open", Need.ENDED: "lobby.ended"}
_STATE_STYLES = {Need.TURN: palette.GOOD, Need.INVITED: palette.NOTICE, Need.RESULT: palette.NOTICE}
_TOO_NARROW_FOR_A_TIME = 60


class Lobby(ListScreen[Game]):
    name = "lobby"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._overview = Overview(call)
        self._climb = Climb()
        self._tournaments = TournamentIndex()
        self._with_unread_posts: set[int] = set()
        self._wanting_a_game: list[Person] = []

    def read(self) -> None:
        self._overview.read(self.store.indexes.games().waiting)
        self._climb = self.store.indexes.career_as_kept(self.call.user.id).climb
        with suppress(StoreError):  # their own screen says what is wrong
            self._tournaments = self.store.tournaments.index()
        self._with_unread_posts = {id for id in self.call.user.games if self._has_unread_posts(id)}
        self._wanting_a_game = self.store.live_queue.waiting_for(self.call.user)

    async def loaded(self) -> None:
        await self._overview.settle()
        games = [game for game in self._overview.games if not rights.is_unwanted(game, self.call.user)]
        self.selected = self._selection_among(games)
        self.items = games

    def watched(self) -> list[Topic]:
        walls = [topics.wall(str(id)) for id in self.call.user.games]
        return [topics.GAME_LIST, topics.LIVE_QUEUE, topics.TOURNAMENTS, *self._overview.watched(), *walls]

    def alarm(self) -> datetime:
        return self._overview.alarm()

    def actions(self) -> list[Action]:
        actions = [
            Action("g", "live_game", partial(self.go, MenuPlace.LIVE_GAME), in_bar=False),
            Action("r", "ladder", partial(self.go, MenuPlace.LADDER), in_bar=False),
            Action("t", "tournaments", partial(self.go, MenuPlace.TOURNAMENTS), in_bar=False),
            Action("p", "flut_puzzle", partial(self.go, MenuPlace.FLUT_PUZZLE), in_bar=False),
            *self._actions_on_page(),
        ]
        if self._overview.due():
            actions.append(Action("x", "next_game", self._open_next_game))
        return actions + super().actions()

    def status(self) -> Message | None:
        if self._overview.unreadable:
            return Message(self.say("lobby.unreadable", n=self._overview.unreadable), palette.BAD)
        if not self.call.user.lesson_taken and not self.call.user.games:
            return Message(self.say("lobby.offer_lesson"), palette.NOTICE)
        return super().status() or Message(self.say("menu.hint"))

    def draw(self, page: Page) -> None:
        keys = [(action.key, self.key_label(action.label)) for action in self._actions_on_page()]
        top = draw_lobby_keys(page, keys)
        top = draw_signposts(page, top, self._signposts())
        if self.items:
            self.draw_list(page, page.left, top, list_width(page), page.height - top)
            letters = self.call.preferences.seat_letters
            draw_glance(page, self.wording, top, self.items[self.selected], letters)
        else:
            draw_empty_lobby(page, self.wording, top)

    def section(self, item: Game) -> str:
        return self.say(_SECTIONS.get(self._overview.need(item), "lobby.yours"))

    def columns(self, item: Game, width: int) -> list[Column]:
        seat = item.seat_of(self.call.user.id)
        style = _STATE_STYLES.get(self._overview.need(item), palette.TEXT)
        state = Message(self._state_in_words(item, seat), style)
        row = LobbyRow(item, seat, state, has_unread_posts=item.id in self._with_unread_posts)
        return lobby_columns(self.wording, row, width)

    async def pick(self, item: Game) -> None:
        self.selected = 0
        await open_game(self, item.id)

    def _signposts(self) -> list[Signpost]:
        today = self.store.schedule.day(self.service.now())
        tournaments = tournament_note(self.wording, self._tournaments, self.call.user.id)
        return [
            Signpost("g", self.key_label("live_game"), self._live_game_note()),
            Signpost("r", self.key_label("ladder"), self._ladder_note()),
            Signpost("t", self.key_label("tournaments"), tournaments),
            Signpost("p", self.say("puzzle.in_lobby"), puzzle_note(self.wording, self.call.user, today)),
        ]

    def _live_game_note(self) -> Message:
        if not self._wanting_a_game:
            return Message(self.say("duel.find_a_rival"), palette.LABEL)
        room = NOTE_WIDTH - len(self.say("duel.waits", name=""))
        name = self.wording.name(self._wanting_a_game[0], room)
        return Message(self.say("duel.waits", name=name), palette.NOTICE)

    def _ladder_note(self) -> Message:
        name = describe.short_rival_name(self.wording, self._climb.next_rival)
        return Message(self.say("ladder.in_lobby", name=name), palette.GOOD)

    def _has_unread_posts(self, game_id: int) -> bool:
        try:
            return self.store.walls.unread(str(game_id), self.call.user) > 0
        except StoreError:  # the wall says so itself when it is opened
            return False

    def _selection_among(self, games: list[Game]) -> int:
        """The selection follows its game. At the top it stays there, on the most pressing."""
        if self.selected == 0 or not self.items:
            return 0
        selected_id = self.items[self.selected].id
        ids = [game.id for game in games]
        return ids.index(selected_id) if selected_id in ids else 0

    def _actions_on_page(self) -> list[Action]:
        return [
            Action("c", "play_computer", lambda: play_computer(self), in_bar=False),
            Action("n", "new_game", lambda: propose_game(self), in_bar=False),
            Action("l", "lesson", lambda: self.go(MenuPlace.COURSE), in_bar=False),
            Action("v", "watch", lambda: self.open(AllGames(self.call)), in_bar=False),
        ]

    def _state_in_words(self, game: Game, seat: int | None) -> str:
        if game.result:
            return self._result_in_words(game.result, seat)
        need = self._overview.need(game)
        if need in (Need.WAITING, Need.OPEN):
            taken = [seat for seat in game.seats if seat.taken]
            return self.say("lobby.seats", taken=len(taken), of=len(game.seats))
        if need == Need.RUNNING and seat:
            next_pour = self.store.schedule.next_pour(game, seat, self.service.now())
            if next_pour and self.call.display.width <= _TOO_NARROW_FOR_A_TIME:
                return self.say("lobby.later")
            if next_pour:
                return self.wording.when(next_pour)
        return self.say(f"lobby.{need.name.lower()}")

    def _result_in_words(self, result: Result, seat: int | None) -> str:
        if not result.winners or result.excluded == "void":
            return self.say("lobby.void")
        if seat not in result.winners:
            return self.say("lobby.lost")
        return self.say("lobby.won" if len(result.winners) == 1 else "ending.draw")

    async def _open_next_game(self) -> None:
        await open_game(self, self._overview.due()[0].id)
