"""A game of Flut under way or over, for its players and for those who watch."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import islice

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.rules import FULL
from engine.service.jobs import PourJob
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.board import BoardScreen
from screens.flut.buckets import GAINS, LAST
from screens.flut.commentary import Commentary, moves_since
from screens.flut.overview import Overview
from screens.flut.seen import moves_seen, note_seen
from screens.flut.wall_link import WallLink
from screens.session.call import Call
from screens.ui import palette
from screens.ui.animation import wait_for
from screens.ui.dialogs import agree, confirm
from screens.ui.frame import Message
from screens.ui.page import WIDE
from screens.ui.screen import Action


class GameScreen(BoardScreen):
    name = "game"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call)
        self.game = game
        self.next_game: int | None = None
        self._latest = game  # as read; `game` follows once its new moves have been shown
        self._seat = game.seat_of(call.user.id)
        self._wall = WallLink(self, str(game.id))
        self._comments = self._commentary()
        self._seen_before = moves_seen(game, call.user)
        self._meanwhile = ""
        self.start_with(game.position, game.seats)
        self._mark_arrival()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            note_seen(self.call, self.game)

    def read(self) -> None:
        self._latest = self.store.games.get(self.game.id)
        self._wall.read()

    async def loaded(self) -> None:
        await self._show(await self.service.referee.look(self._latest))
        if failure := self.service.referee.failures.get(self.game.id):
            self.complain(failure)

    def watched(self) -> list[Topic]:
        return [topics.game(self.game.id), self._wall.topic]

    def alarm(self) -> datetime | None:
        return self.store.schedule.next_change(self.game, self.service.now())

    def title(self) -> str:
        return self.say("title.game", id=self.game.id)

    def status(self) -> Message:
        status = self._comments.status
        if self._meanwhile and self._has_no_panel():
            return Message(self._meanwhile if not self.game.result else status.text, palette.NOTICE)
        return status

    def awaited(self) -> list[int]:
        return self._comments.awaited

    def seat_note(self, seat: int) -> Message:
        return self._comments.seat_notes[seat]

    def notes(self) -> list[Message]:
        notes = [Message(self._meanwhile, palette.NOTICE)] if self._meanwhile else []
        return notes + self._comments.facts

    def shows_cursor(self) -> bool:
        return self._comments.plays and super().shows_cursor()

    def press_quickly(self, key: str) -> bool:
        return not (self._meanwhile and self._has_no_panel()) and super().press_quickly(key)

    def previewing(self) -> bool:
        chosen = self.call.preferences.preview
        return self.call.display.kind.name == "utf8" if chosen is None else chosen

    def would_flood(self) -> frozenset[Field] | None:
        if not self._seat or not self._comments.plays or self.question:
            return None
        with suppress(Refused, ValueError):
            field = Field.parse(self.typed) if self.typed or self.call.display.scrolling else self.cursor
            if self.position[field] == (self._seat, FULL - 1):
                return self.position.pour(self._seat, field).changed_since(self.position) - {field}
        return frozenset()

    def actions(self) -> list[Action]:
        game, plays = self.game, self._comments.plays
        offered = [
            (self._seat and game.result, Action("z", "rematch", self._rematch)),
            (self._seat, Action("x", "next_game", self._next)),
            (plays and not game.rated, Action("t", "hint", self._hint)),
            (plays, Action("v", "preview", self._switch_preview)),
            (True, Action("s", "replay", self._review)),
            (True, self._wall.action()),
            (
                game.running and self._seat and self._seat not in game.position.gone,
                Action("r", "resign", self._resign),
            ),
        ]
        return [action for wanted, action in offered if wanted]

    async def press(self, key: str) -> None:
        if self._has_no_panel():
            self._meanwhile = ""
        await super().press(key)

    async def pick(self, field: Field) -> None:
        if not self._seat:
            raise Refused("no_seat")
        if self.service.referee.is_thinking(self.game.id):  # typed ahead of the computer's reply
            await wait_for(self, self._computers_done(), "flut.thinking")
            await self.reload()
        game, before = self.game, self.position
        self.store.schedule.check_turn(game, self._seat, self.service.now())
        after = before.pour(self._seat, field)
        if game.pace == "daily":
            marks, gain = self.marks, after.score(self._seat) - before.score(self._seat)
            self.position, self.marks = (
                after,
                {**dict.fromkeys(after.changed_since(before), GAINS), field: LAST},
            )
            try:
                if not await agree(self, self.say("flut.confirm_pour", bucket=field, n=gain)):
                    return
            finally:
                self.position, self.marks = self.game.position, marks
        poured = await self.service.write(
            self.store.games.pour, game, self.call.user.id, field, self.service.now()
        )
        self._meanwhile = ""
        await self._show(await self.service.referee.look(poured))

    async def _show(self, latest: Game) -> None:
        """Play the moves that are new to this screen."""
        new, animated = latest.moves[len(self.game.moves) :], True
        if latest.moves[: len(self.game.moves)] != self.game.moves:  # the sysop has restored a backup
            new = ()
        if new:
            self.position = self.game.position
        for index, move in enumerate(new):
            if move.is_pour:
                earlier = self.marks if index or move.seat != self._seat else {}
                animated = await self.flood(
                    move.seat, Field.parse(move.move), animated and len(new) - index <= 6
                )
                self.marks = {**self._recent(earlier), **self.marks}
            else:
                self.position = self.position.play(move.seat, move.move)
        if latest != self.game:  # otherwise a Daily pour that awaits its yes stays on show
            self.game, self.position = latest, latest.position
        before, self._comments = self._comments.status, self._commentary()
        if self._comments.status != before:
            self.message = None

    def _recent(self, marks: Mapping[Field, str]) -> dict[Field, str]:
        """The other seats' last pours stay marked for a round."""
        pours = [field for field, mark in marks.items() if mark == LAST]
        return dict.fromkeys(pours[max(0, len(pours) - len(self.seats) + 2) :], LAST)

    def _mark_arrival(self) -> None:
        game, seen = self.game, self._seen_before
        if seen < len(game.moves):
            self.marks = dict.fromkeys(
                game.position.changed_since(next(islice(game.history(), seen, None))), GAINS
            )
            self._meanwhile = self.say("flut.meanwhile", moves=moves_since(self.wording, game, seen, 40))
        pours = [move.move for move in game.moves[min(seen, len(game.moves) - 1) :] if move.is_pour]
        self.marks = {**self.marks, **dict.fromkeys(map(Field.parse, pours), LAST)}

    def _commentary(self) -> Commentary:
        return Commentary(self.wording, self.store.schedule, self.game, self._seat, self.service.now())

    def _has_no_panel(self) -> bool:
        return self.call.display.width < WIDE and not self.call.display.scrolling

    async def _computers_done(self) -> None:
        while self.service.referee.is_thinking(self.game.id):
            await asyncio.sleep(0.02)

    async def _switch_preview(self) -> None:
        await self.call.prefer(preview=not self.previewing())
        self.tell("flut.preview_on" if self.previewing() else "flut.preview_off")

    async def _hint(self) -> None:
        seat = self._seat or 0
        self.store.schedule.check_turn(self.game, seat, self.service.now())
        job = PourJob(self.game.position, seat, "hard", self._comments.pours)
        self.cursor = await wait_for(self, self.call.search(job, Field), "flut.thinking")
        self.tell("flut.hint", bucket=self.cursor)

    async def _resign(self) -> None:
        if await confirm(self, self.say("flut.confirm_resign")):
            left = await self.service.write(
                self.store.games.resign, self.game.id, self.call.user.id, self.service.now()
            )
            await self._show(await self.service.referee.look(left))

    async def _review(self) -> None:
        from screens.flut.review import Review

        start = self._seen_before if self.game.running and self._seen_before < len(self.game.moves) else 0
        await self.open(Review(self.call, self.game, start))

    async def _rematch(self) -> None:
        self.next_game = (
            await self.service.write(self.store.games.rematch, self.game, self.call.user, self.service.now())
        ).id
        self.done = True

    async def _next(self) -> None:
        overview = Overview(self.call)
        await self.service.read(overview.read)
        await overview.settle()
        others = [game.id for game in overview.due() if game.id != self.game.id]
        if not others:
            raise Refused("nothing_waits")
        self.next_game, self.done = min(others, key=lambda id: (id < self.game.id, id)), True
