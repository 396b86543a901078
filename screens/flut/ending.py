"""The end of a Flut game: a moment on the final board, and then the page that tells the result.

That page has the finished board's keys too, so a key does the same whichever of the two it meets.
"""

import asyncio
import time

from engine.club import rights
from engine.club.careers import Appearance
from engine.club.ladder import rival_in
from engine.flut.game import Game
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.flut.ending_card import EndingCard
from screens.flut.new_game import NewGame
from screens.flut.overview import Overview
from screens.flut.review_report import open_review
from screens.flut.table_talk import TALK_KEY, TableTalk
from screens.session.bursts import ALREADY_ON_ITS_WAY, came_before_report, input_within
from screens.session.call import Call
from screens.terminal.events import Input, Key
from screens.terminal.keys import ENTER, GO
from screens.text import describe
from screens.ui import palette
from screens.ui.animation import SLOW_LINE
from screens.ui.choices import as_choices
from screens.ui.ending import draw_card
from screens.ui.frame import Message
from screens.ui.page import WIDE, Page
from screens.ui.places import GamePlace, Place, WallPlace
from screens.ui.screen import BACK_KEYS, HELP_KEY, Action, LabelledKeys, Screen

FINAL_BOARD_SECONDS = 3.0
_LOOK_FOR_REPORT = 0.1
_UNTIL_COUNTED = 0.5  # the referee is usually quicker
_REMATCH, _REVIEW, _NEXT, _BOARD, _WALL = "z", "s", "x", "v", "w"
_SAFE_TO_TYPE_AHEAD = (*BACK_KEYS, HELP_KEY, GO, _REVIEW, _NEXT, _WALL, TALK_KEY)
_ON_THE_PAGE = (_REMATCH, _REVIEW, _NEXT)


async def show_final_board(board: Screen) -> None:
    """For a moment after it has reached the caller. What they typed for a game that went on is dropped."""
    call = board.call
    goes_elsewhere = await _drop_typed_ahead(call)
    board.message = None
    can_confirm = call.display.kind.takes_escapes and not goes_elsewhere
    if can_confirm:
        call.ask_cursor()  # answered when the board begins to arrive
    seconds_on_slow_line = await board.paint() / SLOW_LINE
    if goes_elsewhere:
        return
    if call.display.scrolling:  # the board stays in view, but the result is best printed once, whole
        await asyncio.sleep(_UNTIL_COUNTED)
        return
    if can_confirm:
        call.ask_cursor()  # and this when all of it has
    arrives_at = time.monotonic() + seconds_on_slow_line
    while time.monotonic() < arrives_at + FINAL_BOARD_SECONDS and not call.line.closed:
        event = await input_within(call, _LOOK_FOR_REPORT)
        if event and await _cuts_short(call, event):
            return
        if can_confirm and not call.keyboard.reports_awaited:
            arrives_at = min(arrives_at, time.monotonic())


async def _drop_typed_ahead(call: Call) -> bool:
    """Stops at a key that leads elsewhere, and says whether there was one."""
    while event := await input_within(call, ALREADY_ON_ITS_WAY):
        if _name_of(event) in _SAFE_TO_TYPE_AHEAD:
            call.keyboard.put_back(event)
            return True
    return False


async def _cuts_short(call: Call, event: Input) -> bool:
    """The letters and digits of a move do not, nor does a key from before the board could be seen."""
    key = _name_of(event)
    if isinstance(event, Key) and key not in (*_SAFE_TO_TYPE_AHEAD, _REMATCH, ENTER, " "):
        return False
    # Whoever reads "Z Rematch" may answer at once, before their terminal has answered our last request.
    answers_the_board = key == _REMATCH and call.keyboard.reports_awaited <= 1
    if key not in _SAFE_TO_TYPE_AHEAD and not answers_the_board and await came_before_report(call):
        return False
    if key in (*_SAFE_TO_TYPE_AHEAD, _REMATCH):
        call.keyboard.put_back(event)
    return True


def _name_of(event: Input) -> str | None:
    return event.name.lower() if isinstance(event, Key) else None


class Ending(Screen):
    name = "ending"

    def __init__(self, call: Call, game: Game, table: TableTalk) -> None:
        super().__init__(call)
        self.next_game: int | None = None  # to open once this screen has closed; its own for the board
        self.wants_ladder = False
        self._game = game
        self._as_read = game
        self._appearances: dict[int, Appearance] = {}
        self._overview = Overview(call)
        self._table = table

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._table.note_read()

    def read(self) -> None:
        self._as_read = self.store.games.get(self._game.id)
        self._table.read()
        self._overview.read()
        try:
            self._appearances = self._read_appearances()
        except StoreError as error:  # the result is worth showing without the ratings
            self.service.report(error)

    def _read_appearances(self) -> dict[int, Appearance]:
        found = {}
        for seat, person in self._game.people.items():
            appearance = self.store.indexes.career(person.id).appearance_in(self._game.id)
            if appearance:
                found[seat] = appearance
        return found

    async def loaded(self) -> None:
        if self._as_read.continues(self._game):
            self._game = self._as_read
        else:  # the sysop has reopened it
            await self._show_board()
        self._table.catch_up()
        await self._overview.settle()

    def watched(self) -> list[Topic]:
        return [topics.game(self._game.id), topics.STANDINGS, self._table.topic, *self._overview.watched()]

    def shows(self, place: Place) -> bool:
        return place in (GamePlace(self._game.id), WallPlace(str(self._game.id)))

    def title(self) -> str:
        return self.say("title.ending", id=self._game.id)

    def draw(self, page: Page) -> None:
        choices = as_choices(self, [action for action in self.actions() if action.key in _ON_THE_PAGE])
        own_seat = self._game.seat_of(self.call.user.id)
        card = EndingCard(self.wording, self._game, own_seat, self._appearances)
        draw_card(page, card.with_choices(choices))

    def status(self) -> Message | None:
        if self._is_rematch_offered():
            if self._table.news_is_a_post:
                return self._table.news(self.say("table.rematch_offered"))
            return Message(self.say("ending.rematch_offered"), palette.GOOD)
        if news := self._table.news():
            return news
        if self._table.company.others:
            name = self.wording.name(self._table.company.others[0])
            return Message(self.say("table.still_here", name=name), palette.HEADING)
        if self._is_own_ladder_game():
            advice = "ladder.after_win" if self._has_won_for_real() else "ladder.try_again"
            return Message(self.say(advice), palette.GOOD)
        if self.call.display.width < WIDE:  # the rules would crowd the page
            return None
        return Message(describe.rules(self.wording, self._game), palette.LABEL)

    def remark_above_prompt(self) -> Message | None:
        return self._table.news()

    def actions(self) -> list[Action]:
        actions = []
        if rights.may_rematch(self._game, self.call.user.id):
            actions.append(Action(_REMATCH, "rematch", self._rematch))
        actions.append(Action(_REVIEW, "review", self._review))
        if self._is_own_ladder_game():
            label = "next_rival" if self._has_won_for_real() else "ladder"
            actions.append(Action(_NEXT, label, self._go_to_ladder))
        elif self._overview.next_due(self._game.id):
            actions.append(Action(_NEXT, "next_game", self._go_to_next_game))
        else:
            actions.append(Action(_NEXT, "new_game", self._propose_game))
        actions.append(Action(_BOARD, "final_board", self._show_board))
        actions.append(self._table.talk_action(self))
        return actions + self._table.further_actions(self, bar_has_room=False)

    def prompt_keys(self) -> LabelledKeys:
        return self._table.prompt_keys()

    def _is_rematch_offered(self) -> bool:
        rematches = [game for game in self._overview.games if game.is_rematch_of(self._game)]
        return any(rights.may_join(game, self.call.user.id) for game in rematches)

    def _is_own_ladder_game(self) -> bool:
        return rival_in(self._game) is not None and rights.is_seated(self._game, self.call.user.id)

    def _has_won_for_real(self) -> bool:
        result = self._game.result
        return result is not None and result.counts and result.winners == tuple(self._game.people)

    async def _go_to_ladder(self) -> None:
        self.wants_ladder = True
        self.done = True

    async def _rematch(self) -> None:
        user_id, now = self.call.user.id, self.service.now()
        rematch = await self.service.write(self.store.rematch, self._game.id, user_id, now)
        self._leave_for(rematch.id)

    async def _review(self) -> None:
        await open_review(self, self._game)

    async def _go_to_next_game(self) -> None:
        self._leave_for(self._overview.next_due(self._game.id))

    async def _propose_game(self) -> None:
        form = NewGame(self.call, None)
        await self.open(form)
        if form.created is not None:
            self._leave_for(form.created)

    async def _show_board(self) -> None:
        self._leave_for(self._game.id)

    def _leave_for(self, game_id: int | None) -> None:
        self.next_game = game_id
        self.done = True
