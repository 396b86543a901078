"""Does what has fallen due in the games that someone looks at: time-outs, computer turns, the standings."""

import asyncio

from engine.club.standings import end_order
from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.pace import ComputerTurn
from engine.service.store_threads import StoreThreads
from engine.service.workers import Workers
from engine.store.folder import StoreError
from engine.store.indexes import game_file

_RETRY_SECONDS = 5
_NOBODY = ""  # shares one turn at the searches among all the games that computers play out alone


class Referee:
    def __init__(self, threads: StoreThreads) -> None:
        self.failures: dict[int, Refused | StoreError] = {}  # why a game's computer cannot move just now
        self._threads = threads
        self._store = threads.store
        self._workers = Workers(threads.limits.searches_at_once)  # its own, so a long hint holds up no game
        self._thinking: dict[int, asyncio.Task[None]] = {}
        self._ended: dict[int, Game] = {}  # seen lately, and perhaps not yet in the standings
        self._counting: asyncio.Task[None] | None = None

    async def look(self, game: Game) -> Game:
        now = self._threads.now()
        if self._store.schedule.settle(game, now) is not game:
            try:
                game = await self._threads.write(self._store.games.settle, game.id, now)
            except StoreError as error:
                self._threads.report(error)
        if game.result:
            self._ended[game.id] = game
            if not self._counting or self._counting.done():
                self._counting = asyncio.create_task(self._count_ended())
        elif game.id not in self._thinking and self._store.schedule.computer_turn(game):
            self._thinking[game.id] = task = asyncio.create_task(self._play_computers(game))
            task.add_done_callback(lambda _: self._thinking.pop(game.id))
        return game

    def is_thinking(self, id: int) -> bool:
        return id in self._thinking and id not in self.failures

    async def close(self) -> None:
        """An unfinished thought is dropped: the next look at its game starts it again."""
        for task in self._thinking.values():
            task.cancel()
        await asyncio.gather(*self._thinking.values(), return_exceptions=True)
        await self._workers.close()
        if self._counting:
            await asyncio.wait([self._counting])

    async def _play_computers(self, game: Game) -> None:
        try:
            while turn := self._store.schedule.computer_turn(game):
                field = await self._choose(game, turn)
                game = await self._threads.write(
                    self._store.games.computer_pour, game, turn.seat, field, self._threads.now()
                )
            await self.look(game)
        except (Refused, StoreError) as error:
            self._threads.report(error)
            self.failures[game.id] = error
            self._threads.changes.notify(game_file(game.id))
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self.failures.pop(game.id, None)
            self._threads.changes.notify(game_file(game.id))

    async def _choose(self, game: Game, turn: ComputerTurn) -> Field:
        from engine.service.jobs import PourJob

        job = PourJob(game.position, turn.seat, game.seat(turn.seat).computer or "easy", turn.pours)
        if job.level == "easy":  # quicker than starting a process
            return await self._threads.read(job.answer)
        attended = any(map(game.position.can_pour, game.people))
        return await self._workers.run(job, Field, game.host if attended else _NOBODY)

    async def _count_ended(self) -> None:
        """In the order in which they ended, since a game that comes late means a rebuild of all ratings."""
        while self._ended:
            games, self._ended = self._ended, {}
            try:
                index = await self._threads.read(self._store.indexes.games)
                due = sorted((games[id] for id in games.keys() & index.uncounted), key=end_order)
                for game in due:
                    await self._threads.write(self._store.indexes.count, game)
                if due:
                    await self._threads.write_bulletins()
            except StoreError as error:
                self._threads.report(error)
