"""What the keys do at a game of Flut, for its players and for those who watch."""

import asyncio

from engine.club import rights
from engine.errors import Refused
from engine.fields import Field
from engine.service.jobs import PourJob
from screens.flut.game_view import GameView
from screens.flut.marks import marks_for_pour
from screens.flut.overview import Overview
from screens.flut.review_report import open_review
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui.animation import wait_for
from screens.ui.dialogs import agree, confirm
from screens.ui.frame import Message
from screens.ui.screen import Action, LabelledKeys

_HINT_LEVEL = 10  # a weaker one would give bad advice against the top rivals
_THINKING_POLL_SECONDS = 0.02


class GameScreen(GameView):
    name = "game"
    next_game: int | None = None  # to open once this screen has closed

    def actions(self) -> list[Action]:
        actions = []
        user_id = self.call.user.id
        if self.game.was_played_out:
            actions.append(Action(ENTER, "result", self._show_ending))
        if rights.may_rematch(self.game, user_id):
            actions.append(Action("z", "rematch", self._rematch))
        is_live = self.game.is_on_the_clock
        if self._seat:
            is_alone = rights.may_practise(self.game, user_id)  # hint and undo then need the room
            in_bar = not is_alone and not is_live
            actions.append(Action("x", "next_game", self._go_to_next_game, in_bar))
        if self._commentary.can_pour and rights.may_get_pour_hint(self.game, user_id):
            actions.append(Action("t", "hint", self._hint))
        if rights.may_undo_pour(self.game, user_id):
            actions.append(Action("u", "undo", self._undo))
        if self._commentary.can_pour:
            actions.append(Action("v", "preview", self.switch_preview))
        review = "review" if self.game.was_played_out else "replay"
        actions.append(Action("s", review, self._review, in_bar=not is_live))
        actions.append(self._table.talk_action(self))
        if rights.may_resign(self.game, user_id):
            actions.append(Action("r", "resign", self._resign))
        return actions + self._table.further_actions(self, bar_has_room=is_live or not self._seat)

    def prompt_keys(self) -> LabelledKeys:
        return self._table.prompt_keys()

    async def take_key(self, key: str) -> None:
        self._table.dismiss_news()
        await super().take_key(key)

    def press_quickly(self, key: str) -> bool:
        if self._missed_moves_take_the_message_line():
            return False
        self._table.dismiss_news()
        return super().press_quickly(key)

    async def press(self, key: str) -> None:
        if self._missed_moves_take_the_message_line():
            self._missed_moves = ""
        if key == ENTER and not self.typed and self.call.display.scrolling:
            self._tell_times()
        await super().press(key)

    async def back(self) -> None:
        self._warn_of_running_clock()
        await super().back()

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

    def _tell_times(self) -> None:
        """Paper has no clock that ticks."""
        times = []
        for seat, name in enumerate(describe.names_at_table(self.wording, self.seats), 1):
            face = self._clocks.face(seat, self.service.now())
            if face:
                times.append(f"{name} {face.text}")
        if times:
            self.message = Message(", ".join(times))

    def _warn_of_running_clock(self) -> None:
        if self.game.is_on_the_clock and rights.may_resign(self.game, self.call.user.id):
            self.call.warn("live.goes_on", id=self.game.id)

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
        self.aim_at(best)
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
        self._warn_of_running_clock()
        self.next_game = game_id
        self.done = True
