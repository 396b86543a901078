"""Plays the computers' turns, one task for each game. The referee says which games to look at."""

import asyncio

from engine.club.ladder import lot_for
from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.pace import ComputerTurn
from engine.service.store_threads import StoreThreads
from engine.service.workers import Workers
from engine.store import topics
from engine.store.errors import StoreError

_RETRY_SECONDS = 5
_NOBODY = ""  # shares one turn at the searches among all the games that computers play out alone


class ComputerTurns:
    def __init__(self, threads: StoreThreads) -> None:
        self.failures: dict[int, Refused | StoreError] = {}  # why a game's computer cannot move just now
        self._threads = threads
        self._store = threads.store
        self._workers = Workers(threads.limits.searches_at_once)  # its own, so a long hint holds up no game
        self._thinking: dict[int, asyncio.Task[None]] = {}

    def play_if_due(self, game: Game) -> None:
        if game.id not in self._thinking and self._store.schedule.computer_turn(game):
            task = asyncio.create_task(self._play(game))
            task.add_done_callback(lambda _: self._thinking.pop(game.id))
            self._thinking[game.id] = task

    def is_thinking(self, id: int) -> bool:
        return id in self._thinking and id not in self.failures

    def stop(self) -> None:
        """An unfinished thought is dropped: the next look at its game starts it again."""
        for task in self._thinking.values():
            task.cancel()

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*self._thinking.values(), return_exceptions=True)
        await self._workers.close()

    async def _play(self, game: Game) -> None:
        try:
            while turn := self._store.schedule.computer_turn(game):
                field = await self._choose(game, turn)
                now = self._threads.now()
                game = await self._threads.write(self._store.games.computer_pour, game, turn.seat, field, now)
        except (Refused, StoreError) as error:
            self._threads.report(error)
            self.failures[game.id] = error
            self._threads.changes.notify(topics.game(game.id))
            await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self.failures.pop(game.id, None)
            self._threads.changes.notify(topics.game(game.id))

    async def _choose(self, game: Game, turn: ComputerTurn) -> Field:
        import random

        from engine.service.jobs import PourJob  # it loads the opponents, which the main menu can do without

        if lot := lot_for(game, turn.seat):
            return random.choice(lot)
        level = game.seat(turn.seat).computer or "easy"
        job = PourJob(game.position, turn.seat, level, turn.pours, game.last_pour)
        if job.level == "easy":  # quicker than starting a process
            return await self._threads.read(job.answer)
        callers = [person.id for seat, person in game.people.items() if game.position.can_pour(seat)]
        return await self._workers.run(job, Field, callers[0] if callers else _NOBODY)
