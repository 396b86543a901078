"""The ending of a solved board. It says what the caller wants next, and the board's screen does that."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.club import journey, solitaire
from engine.club.accounts import Finish
from engine.samotnik.board import Board
from engine.samotnik.puzzle import parse_jumps
from engine.store.errors import StoreError
from screens.samotnik.drawing.solved import Result, solved_card
from screens.samotnik.review import SolveReview
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.ui.animation import wait_until_delivered
from screens.ui.choices import as_choices
from screens.ui.ending import draw_card
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action, Screen

_ON_THE_PAGE = (ENTER, "v", "t")


class Onward(NamedTuple):
    """Where Enter leads."""

    action: Action
    in_words: str


class Solved(Screen):
    name = "solved"

    def __init__(
        self, call: Call, title: str, board: Board, finish: Finish, onward: Onward, others: Sequence[Action]
    ) -> None:
        """`others` are the keys of the board's screen that work here too."""
        super().__init__(call)
        self.chosen: Action | None = None  # None: the caller leaves
        self._title = title
        self._board = board
        self._finish = finish
        self._onward = onward
        self._others = others

    def read(self) -> None:
        user, board = self.call.user, self._board
        self._result = Result(board, self._finish, journey.journey_of(user, self.store.boards.collection()))
        with suppress(StoreError):  # a damaged table must not cost the caller the ending
            if board.day:
                table = self.store.solitaire.daily(board.day)
                place = solitaire.place_in(table, user.id)
                streak = solitaire.streak(user, board.day)
                self._result = self._result._replace(place=place, solvers=len(table), streak=streak)
            elif solitaire.has_record(board):
                record = self.store.solitaire.records().get(board.puzzle.fingerprint())
                self._result = self._result._replace(record=record)

    async def run(self) -> None:
        await self.reload()
        await self._wait_until_seen()
        await super().run()

    def title(self) -> str:
        return self._title

    def status(self) -> Message:
        return Message(self._onward.in_words)

    def actions(self) -> list[Action]:
        onward = self._onward.action
        actions = [
            Action(ENTER, onward.label, partial(self._choose, onward)),
            Action("v", "review_solve", self._review),
        ]
        for other in self._others:
            in_bar = other.key != onward.key
            actions.append(Action(other.key, other.label, partial(self._choose, other), in_bar))
        return actions

    def draw(self, page: Page) -> None:
        choices = as_choices(self, [action for action in self.actions() if action.key in _ON_THE_PAGE])
        draw_card(page, solved_card(self.wording, self._result)._replace(choices=choices))

    async def press(self, key: str) -> None:
        if key == " ":
            await self._choose(self._onward.action)

    async def _wait_until_seen(self) -> None:
        """The ending is kept for the next call unless this one has got it."""
        if await wait_until_delivered(self):
            with suppress(StoreError):  # at worst it is shown once more
                await self.call.update_user(partial(solitaire.with_finish_seen, finish=self._finish))

    async def _choose(self, action: Action) -> None:
        self.chosen = action
        self.done = True

    async def _review(self) -> None:
        await self.open(SolveReview(self.call, self._board, parse_jumps(self._finish.jumps)))
