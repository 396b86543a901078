"""What the calls in one process share: the store's threads, the referee, the workers and the login limits."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from engine.service.chore import Chore
from engine.service.computer_turns import ComputerTurns
from engine.service.log import log
from engine.service.referee import Referee
from engine.service.shared_reading import SharedReading
from engine.service.store_threads import StoreThreads
from engine.service.workers import Workers
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.store import DrawBulletins, Store

if TYPE_CHECKING:
    from engine.service.logins import Logins

_NAMES_ON = 8  # more than a line of the main menu can show
_LOOK_SECONDS = 1.0


class Service(StoreThreads):
    def __init__(self, store: Store, draw_bulletins: DrawBulletins) -> None:
        super().__init__(store)
        self.workers = Workers(store.limits.searches_at_once)
        self.computers = ComputerTurns(self)
        self.referee = Referee(self, self.computers, draw_bulletins)
        self.broadcasts = SharedReading(
            self,
            topics.BROADCASTS,
            lambda: store.inboxes.broadcasts().standing_at(self.now()),
            lapses_at=lambda broadcast: broadcast.until,
            urgent=True,
        )
        self.first_callers = SharedReading(
            self, topics.PRESENCE, lambda: tuple(visit.person for visit in store.presence.visits(_NAMES_ON))
        )
        self._ghost_sweep = Chore(self._sweep_ghosts)
        self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look_for_chores)
        self.on_restore: set[Callable[[], None]] = set()  # one for each call, to send it back to the menu
        self._restore_check = Chore(self._follow_restore)
        self.changes.watch(self._restore_check.ask, frozenset([topics.RESTORES]))

    @cached_property
    def logins(self) -> "Logins":
        from engine.service.logins import Logins  # a door needs none

        return Logins(self.limits)

    async def close(self) -> None:
        await self.workers.close()
        await self.broadcasts.close()
        await self.first_callers.close()
        await self._restore_check.close()
        self._timer.cancel()
        await self._ghost_sweep.close()
        await self.referee.close()
        await self.computers.close()
        if "logins" in vars(self):
            self.logins.close()
        await super().close()

    def _look_for_chores(self) -> None:
        """By a timer, so that none is part of a door's start."""
        self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look_for_chores)
        presence = self.store.presence
        if presence.has_seen_others:
            self._ghost_sweep.ask()
        if presence.has_calls_to_sum_up:
            presence.has_calls_to_sum_up = False
            self.write_later(self.store.sum_up_calls)

    async def _sweep_ghosts(self) -> None:
        """A killed process cannot say that its callers have gone, so those that have shown them do."""
        if await self.read(self.store.presence.has_lost_a_process):
            with suppress(OSError, StoreError):  # the next look tries again
                await self.write(self.store.presence.sweep)

    async def _follow_restore(self) -> None:
        if not await self.read(self.store.folder.was_restored):
            return
        log.info("a backup was restored, so every call goes back to the main menu")
        for send_to_menu in list(self.on_restore):
            send_to_menu()
        self.referee.forget()
        # Writes are done in order. So those asked for until now are still refused, and later ones are not.
        await self.write(self.store.folder.accept_restore)
        self.referee.catch_up()
