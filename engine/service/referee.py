"""Does what falls due with nobody asking: time-outs, computer turns, tournaments, and what follows events.

A server's referee makes a round every minute. A door's catches up when its call begins, and whenever a
screen looks at a game or a tournament. So no board needs a cron job. Any number of referees can work on one
store.
"""

import asyncio
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from engine.errors import Refused
from engine.flut.game import Game
from engine.service.chore import Chore
from engine.service.computer_turns import ComputerTurns
from engine.service.log import log
from engine.service.store_threads import StoreThreads
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.store import DrawBulletins

if TYPE_CHECKING:
    from engine.service.live_games import LiveGames

ROUND_SECONDS = 60.0
_NEVER = datetime.max.replace(tzinfo=UTC)


class Referee:
    def __init__(self, threads: StoreThreads, computers: ComputerTurns, draw: DrawBulletins) -> None:
        self._threads = threads
        self._store = threads.store
        self._computers = computers
        self._draw_bulletins = draw
        self._ended: set[int] = set()  # games seen lately, whose end may never have been announced
        self._nothing_due_until: dict[int, datetime] = {}  # by game; a move only ever puts a deadline later
        self._delivery = Chore(self._deliver_events)
        self._live_games: LiveGames | None = None
        self._tournaments = Chore(self._look_at_tournaments)
        self._rounds: asyncio.Task[None] | None = None
        threads.changes.watch(self._delivery.ask, frozenset([topics.EVENTS]))
        threads.changes.watch(self._tournaments.ask, frozenset([topics.TOURNAMENTS]))  # as for a new round

    def catch_up(self) -> None:
        """When a caller has come in, and after a restore. It does not wait."""
        self._threads.write_later(self._store.clock.keep)
        self._delivery.ask()
        self._tournaments.ask()

    def look_at_tournaments(self) -> None:
        """It does not wait: a screen learns of what it changes as of any other change."""
        self._tournaments.ask()

    def start_rounds(self) -> None:
        """For a server."""
        self._store.clock.serving = True
        self._threads.write_later(self._store.presence.announce_server)
        self._rounds = asyncio.create_task(self._make_rounds())

    async def look(self, game: Game) -> Game:
        """The game after what has fallen due. A computer whose turn it is starts to think."""
        now = self._threads.now()
        if self._store.schedule.is_overdue(game, now):
            try:
                game = await self._threads.write(self._store.games.settle, game.id, now)
            except StoreError as error:
                self._threads.report(error)
        if game.result:
            self._ended.add(game.id)
            self._delivery.ask()
        else:
            self._computers.play_if_due(game)
        if game.is_on_the_clock:
            self._follow(game)
        return game

    def forget(self) -> None:
        """After a restore, a game's number may mean another game."""
        self._computers.stop()
        self._ended.clear()
        self._nothing_due_until.clear()

    async def close(self) -> None:
        if self._rounds:
            self._rounds.cancel()
            await asyncio.wait([self._rounds])
        if self._live_games:
            await self._live_games.close()
        await self._tournaments.close()
        await self._delivery.close()

    def _follow(self, game: Game) -> None:
        from engine.service.live_games import LiveGames  # a door's first screen does without

        if not self._live_games:
            self._live_games = LiveGames(self._threads, self.look)
        self._live_games.follow(game.id)

    async def _make_rounds(self) -> None:
        while True:
            try:
                await self._make_round()
            except StoreError as error:
                self._threads.report(error)
            except Exception:
                log.exception("error in the referee's round")
            await asyncio.sleep(ROUND_SECONDS)

    async def _make_round(self) -> None:
        await self._threads.write(self._store.clock.keep)
        self._delivery.ask()
        self._tournaments.ask()
        index = await self._threads.read(self._store.indexes.games)
        now = self._threads.now()
        known = self._nothing_due_until
        self._nothing_due_until = {
            id: known[id] for id in index.unfinished if id in known and known[id] > now
        }
        for id in index.unfinished:
            if id not in self._nothing_due_until:
                await self._inspect(id)

    async def _inspect(self, id: int) -> None:
        """One bad file hurts only its own game."""
        try:
            game = await self.look(await self._threads.read(self._store.games.get, id))
        except Refused:  # its file is gone
            return
        except StoreError as error:
            self._threads.report(error)
            return
        deadline = self._store.schedule.next_deadline(game)
        if deadline:
            self._nothing_due_until[id] = deadline
        elif game.is_solo and not self._store.schedule.computer_turn(game):
            self._nothing_due_until[id] = _NEVER  # from here on, the computer moves when its caller looks

    async def _look_at_tournaments(self) -> None:
        try:
            if await self._threads.read(self._store.needs_director):
                from engine.service.tournament_watch import look_at_tournaments  # most doors can do without

                await look_at_tournaments(self._threads, self._computers)
        except StoreError as error:
            self._threads.report(error)

    async def _deliver_events(self) -> None:
        await self._announce_ended()
        if await self._threads.read(self._store.has_events):
            for error in await self._threads.write(self._store.deliver_events, self._draw_bulletins):
                self._threads.report(error)

    async def _announce_ended(self) -> None:
        ended, self._ended = self._ended, set()
        if not ended:
            return
        try:
            index = await self._threads.read(self._store.indexes.games)
            for id in sorted(ended.intersection(index.unfinished)):
                await self._threads.write(self._store.games.settle, id, self._threads.now())
        except (Refused, StoreError) as error:
            self._threads.report(error)
