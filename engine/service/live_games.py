"""Keeps the time of live games, whether or not a screen shows them.

A process follows each live game that it has once looked at, until that ends. It lets the flag fall on time,
and holds the clock for a caller whose line has dropped. Any number of processes may follow one game.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from engine.errors import Refused
from engine.flut.game import Game
from engine.flut.pace import Whereabouts
from engine.service.chore import Chore
from engine.service.store_threads import StoreThreads
from engine.store import topics
from engine.store.errors import StoreError

Look = Callable[[Game], Awaitable[Game]]
_LOOK_AGAIN = timedelta(seconds=3)  # for a caller who is not at the board, and after an error


class LiveGames:
    def __init__(self, threads: StoreThreads, look: Look) -> None:
        """`look` does what has fallen due in a game."""
        self._threads = threads
        self._store = threads.store
        self._look = look
        self._followed: dict[int, Chore] = {}
        self._closed = False

    def follow(self, id: int) -> None:
        if id not in self._followed and not self._closed:
            self._followed[id] = Chore(partial(self._keep_time, id))
            self._followed[id].ask()

    async def close(self) -> None:
        """A door ends with its call, so it is now or never that it holds its caller's clock."""
        self._closed = True
        for id, chore in list(self._followed.items()):
            await chore.close()
            with suppress(Refused, StoreError):
                await self._threads.write(self._store.games.attend, id, self._threads.now())

    async def _keep_time(self, id: int) -> None:
        if id not in self._followed:  # it was asked for once more while the game ended
            return
        self._watch(id, self._threads.now() + _LOOK_AGAIN)  # before reading, so that no change is missed
        try:
            await self._attend_and_look(id)
        except Refused:  # its file is gone
            self._stop_following(id)
        except StoreError as error:
            self._threads.report(error)

    async def _attend_and_look(self, id: int) -> None:
        threads, games = self._threads, self._store.games
        game = await threads.read(games.get, id)
        whereabouts = await threads.read(games.whereabouts, game)
        if self._store.schedule.attended(game, whereabouts, threads.now()) is not game:
            game = await threads.write(games.attend, id, threads.now())
        game = await self._look(game)
        if not game.is_on_the_clock:
            self._stop_following(id)
            return
        alarm = self._store.schedule.next_deadline(game)
        # Only comings and goings at the board wake us, so a caller who is elsewhere must be looked for.
        if alarm and whereabouts is not Whereabouts.AT_THE_BOARD:
            alarm = min(alarm, threads.now() + _LOOK_AGAIN)
        self._watch(id, alarm)

    def _watch(self, id: int, alarm: datetime | None) -> None:
        watched = frozenset([topics.game(id), topics.board(id)])
        self._threads.changes.watch(self._followed[id].ask, watched, alarm)

    def _stop_following(self, id: int) -> None:
        self._threads.changes.watch(self._followed.pop(id).ask, frozenset())
