"""Does what has fallen due in the games that someone looks at: time-outs, computer turns, the standings."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game, Level
from engine.flut.rules import Position
from engine.store.folder import StoreError
from engine.store.indexes import game_file
from screens.clerk import Clerk
from screens.searches import Searches

_RETRY_SECONDS = 5


class Referee:
    def __init__(self, clerk: Clerk) -> None:
        self.failures: dict[int, Refused | StoreError] = {}  # why a game's computer cannot move just now
        self._clerk = clerk
        self._store = clerk.store
        self._searches = Searches(clerk.limits.searches_at_once)  # its own, so a long hint holds up no game
        self._thinking: dict[int, asyncio.Task[None]] = {}
        self._counting: dict[int, asyncio.Task[None]] = {}

    async def look(self, game: Game) -> Game:
        now = self._clerk.now()
        if self._store.schedule.settle(game, now) is not game:
            try:
                game = await self._clerk.write(self._store.games.settle, game.id, now)
            except StoreError as error:
                self._clerk.report(error)
        if game.result:
            self._start(self._counting, game.id, self._count(game))
        elif self._store.schedule.computer_turn(game):
            self._start(self._thinking, game.id, self._play_computers(game))
        return game

    def is_thinking(self, id: int) -> bool:
        return id in self._thinking and id not in self.failures

    async def suggest(
        self, position: Position, seat: int, level: Level, pours: int, searches: Searches
    ) -> Field:
        from engine.worker import PourJob

        job = PourJob(position, seat, level, pours)
        if level == "easy":  # quicker than starting a process
            return await self._clerk.read(job.answer)
        return await searches.run(job, Field)

    async def close(self) -> None:
        """An unfinished thought is dropped: the next look at its game starts it again."""
        for task in self._thinking.values():
            task.cancel()
        await asyncio.gather(*self._thinking.values(), return_exceptions=True)
        await asyncio.gather(*self._counting.values(), return_exceptions=True)

    def _start(self, tasks: dict[int, asyncio.Task[None]], id: int, work: Coroutine[Any, Any, None]) -> None:
        if id in tasks:
            work.close()
        else:
            tasks[id] = asyncio.create_task(work)
            tasks[id].add_done_callback(lambda _: tasks.pop(id))

    async def _play_computers(self, game: Game) -> None:
        try:
            while turn := self._store.schedule.computer_turn(game):
                level = game.seat(turn.seat).computer or "easy"
                field = await self.suggest(game.position, turn.seat, level, turn.pours, self._searches)
                game = await self._clerk.write(
                    self._store.games.computer_pour, game, turn.seat, field, self._clerk.now()
                )
            await self.look(game)
        except (Refused, StoreError) as error:
            self._clerk.report(error)
            self.failures[game.id] = error
            self._clerk.watcher.notify(game_file(game.id))
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self.failures.pop(game.id, None)
            self._clerk.watcher.notify(game_file(game.id))

    async def _count(self, game: Game) -> None:
        try:
            if game.id in (await self._clerk.read(self._store.indexes.games)).uncounted:
                await self._clerk.write(self._store.indexes.count, game)
                await self._clerk.write_bulletins()
        except StoreError as error:
            self._clerk.report(error)
