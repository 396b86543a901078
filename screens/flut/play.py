"""A game of Flut under way or over, for its players and for those who watch."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from engine.club import rights
from engine.club.attention import has_seen_end, moves_seen
from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game, Move
from engine.service.jobs import PourJob
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.board import BoardScreen, first_aim
from screens.flut.commentary import Commentary, moves_since
from screens.flut.drawing.board import Forecast
from screens.flut.ladder_talk import Talk
from screens.flut.marks import marks_for_pour, marks_on_arrival, recent_pours
from screens.flut.overview import Overview
from screens.flut.review_report import open_review
from screens.flut.seen import note_seen
from screens.flut.wall_link import WallLink
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.ui import palette
from screens.ui.animation import wait_for
from screens.ui.dialogs import agree, confirm
from screens.ui.frame import Message
from screens.ui.page import WIDE
from screens.ui.places import GamePlace, Place
from screens.ui.screen import Action

_MOST_MOVES_ANIMATED = 6  # more that arrive together are shown at once
_MISSED_MOVES_WIDTH = 40
_HINT_LEVEL = 10  # a weaker one would give bad advice against the top rivals
_THINKING_POLL_SECONDS = 0.02


class GameScreen(BoardScreen):
    name = "game"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call, game.position, game.seats)
        self.game = game
        self.next_game: int | None = None  # to open once this screen has closed
        self.wants_ending = False  # before that
        self._as_read = game  # `game` follows once the new moves have been shown
        self._seat = game.seat_of(call.user.id)
        if self._seat:
            self.cursor = first_aim(game.position, self._seat)
        self._wall = WallLink(call, game.id)
        self._commentary = self._comment()
        self._seen_before = moves_seen(game, call.user)
        self.end_is_news = not has_seen_end(game, call.user)
        self._missed_moves = self._describe_missed_moves()
        self.marks = marks_on_arrival(game, self._seen_before)

    # Following the game.

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            note_seen(self.call, self.game)

    def read(self) -> None:
        self._as_read = self.store.games.get(self.game.id)
        self._wall.read()

    async def loaded(self) -> None:
        await self._catch_up(self._as_read)
        failure = self.service.computers.failures.get(self.game.id)
        if failure:
            self.complain(failure)

    def watched(self) -> list[Topic]:
        return [topics.game(self.game.id), self._wall.topic]

    def alarm(self) -> datetime | None:
        return self.store.schedule.next_change(self.game, self.service.now())

    async def _catch_up(self, latest: Game) -> None:
        """Lets the referee do what has fallen due, and shows the moves that are new to this screen."""
        latest = await self.service.referee.look(latest)
        shown = len(self.game.moves)
        if latest.continues(self.game) and len(latest.moves) > shown:
            await self._show_moves(latest.moves[shown:])
        if not latest.continues(self.game):
            self._forget_what_was_undone(latest)
        if latest != self.game:  # otherwise a Daily pour that awaits its yes stays on show
            self.game = latest
            self.position = latest.position
        old_status = self._commentary.status
        self._commentary = self._comment()
        if self._commentary.status != old_status:
            self.message = None
        if not self.game.result:
            self.end_is_news = True
        elif self.end_is_news and self.game.was_played_out:
            await self._show_ending()

    def _forget_what_was_undone(self, latest: Game) -> None:
        self._seen_before = len(latest.moves)
        self._missed_moves = ""
        self.marks = marks_on_arrival(latest, self._seen_before)

    async def _show_moves(self, moves: Sequence[Move]) -> None:
        self.position = self.game.position
        if moves[0].is_pour and moves[0].seat == self._seat:
            self.marks = {}  # the caller's own pour begins a new round
        animated = len(moves) <= _MOST_MOVES_ANIMATED
        for move in moves:
            if not move.is_pour:
                self.position = self.position.play(move.seat, move.move)
                continue
            earlier_pours = recent_pours(self.marks, len(self.seats))
            animated = await self.flood(move.seat, Field.parse(move.move), animated)
            self.marks = {**earlier_pours, **self.marks}

    def _comment(self) -> Commentary:
        return Commentary(self.wording, self.store.schedule, self.game, self._seat, self.service.now())

    def _describe_missed_moves(self) -> str:
        if self._seen_before == len(self.game.moves):
            return ""
        moves = moves_since(self.wording, self.game, self._seen_before, _MISSED_MOVES_WIDTH)
        return self.say("flut.meanwhile", moves=moves)

    # What is shown.

    def title(self) -> str:
        if self.game.practice:
            return self.say("title.practice", id=self.game.id)
        return self.say("title.game", id=self.game.id)

    def shows(self, place: Place) -> bool:
        return place == GamePlace(self.game.id)

    def status(self) -> Message:
        status = self._commentary.status
        if not self._missed_moves_take_the_message_line():
            return status if self._has_room_for_notes() else self._commentary.status_with_talk()
        if self.game.result:
            return Message(status.text, palette.NOTICE)
        return Message(self._missed_moves, palette.NOTICE)

    def awaited(self) -> list[int]:
        return self._commentary.awaited

    def seat_note(self, seat: int) -> Message:
        return self._commentary.seat_notes[seat]

    def notes(self) -> list[Message]:
        if self._missed_moves:
            return [Message(self._missed_moves, palette.NOTICE), *self._commentary.facts]
        return self._commentary.facts

    def talk(self) -> Talk | None:
        return self._commentary.talk

    def shows_cursor(self) -> bool:
        return self._commentary.can_pour and super().shows_cursor()

    def forecast(self) -> Forecast | None:
        if not self._seat or not self._commentary.can_pour:
            return None
        return self.forecast_for(self._seat)

    def _missed_moves_take_the_message_line(self) -> bool:
        """They do where there is no panel for notes, until the next key."""
        return bool(self._missed_moves) and not self._has_room_for_notes()

    def _has_room_for_notes(self) -> bool:
        return self.call.display.width >= WIDE or self.call.display.scrolling

    # What the keys do.

    def actions(self) -> list[Action]:
        actions = []
        user_id = self.call.user.id
        if self.game.was_played_out:
            actions.append(Action(ENTER, "result", self._show_ending))
        if rights.may_rematch(self.game, user_id):
            actions.append(Action("z", "rematch", self._rematch))
        if self._seat:
            is_alone = rights.may_practise(self.game, user_id)  # hint and undo then need the room
            actions.append(Action("x", "next_game", self._go_to_next_game, in_bar=not is_alone))
        if self._commentary.can_pour and rights.may_get_pour_hint(self.game, user_id):
            actions.append(Action("t", "hint", self._hint))
        if rights.may_undo_pour(self.game, user_id):
            actions.append(Action("u", "undo", self._undo))
        if self._commentary.can_pour:
            actions.append(Action("v", "preview", self.switch_preview))
        actions.append(Action("s", "review" if self.game.was_played_out else "replay", self._review))
        actions.append(self._wall.action(self))
        if rights.may_resign(self.game, user_id):
            actions.append(Action("r", "resign", self._resign))
        return actions

    def press_quickly(self, key: str) -> bool:
        if self._missed_moves_take_the_message_line():
            return False
        return super().press_quickly(key)

    async def press(self, key: str) -> None:
        if self._missed_moves_take_the_message_line():
            self._missed_moves = ""
        await super().press(key)

    async def pick(self, field: Field) -> None:
        seat = self._own_seat()
        if self.service.computers.is_thinking(self.game.id):  # typed ahead of the computer's reply
            await wait_for(self, self._computers_done(), "flut.thinking")
            await self.reload()
        seen = self.game  # the store refuses the pour if the game moves on while the caller is asked
        self.store.schedule.check_turn(seen, seat, self.service.now())
        self.position.pour(seat, field)  # refuses a forbidden pour
        if seen.pace == "daily" and not await self._agrees_to_pour(seat, field):
            return
        user_id = self.call.user.id
        game = await self.service.write(self.store.games.pour, seen, user_id, field, self.service.now())
        self._missed_moves = ""
        await self._catch_up(game)

    def _own_seat(self) -> int:
        if not self._seat:
            raise Refused("no_seat")
        return self._seat

    async def _computers_done(self) -> None:
        while self.service.computers.is_thinking(self.game.id):
            await asyncio.sleep(_THINKING_POLL_SECONDS)

    async def _agrees_to_pour(self, seat: int, field: Field) -> bool:
        """A Daily pour uses up the day, so the caller sees its outcome first."""
        before = self.position
        after = before.pour(seat, field)
        gain = after.score(seat) - before.score(seat)
        old_marks = self.marks
        self.position = after
        self.marks = marks_for_pour(before, after, field)
        try:
            return await agree(self, self.say("flut.confirm_pour", bucket=field, n=gain))
        finally:
            self.position = self.game.position
            self.marks = old_marks

    async def _hint(self) -> None:
        seat = self._own_seat()
        self.store.schedule.check_turn(self.game, seat, self.service.now())
        if not await self._agrees_to_practise("flut.confirm_hint"):
            return
        job = PourJob(self.game.position, seat, _HINT_LEVEL, self._commentary.pours_left)
        best = await wait_for(self, self.call.search(job, Field), "flut.thinking")
        id, user_id = self.game.id, self.call.user.id
        game = await self.service.write(self.store.games.make_practice, id, user_id, self.service.now())
        await self._catch_up(game)
        if game.position != job.position:
            raise Refused("played_elsewhere")
        self.cursor = best
        self.tell("flut.hint", bucket=best)

    async def _undo(self) -> None:
        seen = self.game
        if not await self._agrees_to_practise("flut.confirm_undo"):
            return
        game = await self.service.write(self.store.games.undo, seen, self.call.user.id, self.service.now())
        await self._catch_up(game)
        self.cursor = Field.parse(seen.moves[len(game.moves)].move)
        self.tell("flut.undone", bucket=self.cursor)

    async def _agrees_to_practise(self, question: str) -> bool:
        return self.game.practice or await confirm(self, self.say(question))

    async def _resign(self) -> None:
        if not await confirm(self, self.say("flut.confirm_resign")):
            return
        user_id = self.call.user.id
        game = await self.service.write(self.store.games.resign, self.game.id, user_id, self.service.now())
        await self._catch_up(game)

    async def _review(self) -> None:
        has_news = self.game.running and self._seen_before < len(self.game.moves)
        start = self._seen_before if has_news else 0
        await open_review(self, self.game, start)

    async def _show_ending(self) -> None:
        self.wants_ending = True
        self.done = True

    async def _rematch(self) -> None:
        user_id = self.call.user.id
        rematch = await self.service.write(self.store.rematch, self.game.id, user_id, self.service.now())
        self._leave_for(rematch.id)

    async def _go_to_next_game(self) -> None:
        overview = Overview(self.call)
        await self.service.read(overview.read)
        await overview.settle()
        next_game = overview.next_due(self.game.id)
        if not next_game:
            raise Refused("nothing_waits")
        self._leave_for(next_game)

    def _leave_for(self, game_id: int) -> None:
        self.next_game = game_id
        self.done = True
