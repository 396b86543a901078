"""What the calls in one process share: the store's threads, the referee, the workers and the login limits."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from engine.service.referee import Referee
from engine.service.store_threads import StoreThreads
from engine.service.workers import Workers
from engine.store.store import DrawBulletins, Store
from engine.time import system_clock

if TYPE_CHECKING:
    from engine.service.logins import Logins


class Service(StoreThreads):
    def __init__(
        self, store: Store, draw_bulletins: DrawBulletins, clock: Callable[[], datetime] = system_clock
    ) -> None:
        super().__init__(store, draw_bulletins, clock)
        self.workers = Workers(store.limits.searches_at_once)
        self.referee = Referee(self)

    @cached_property
    def logins(self) -> "Logins":
        from engine.service.logins import Logins  # a door needs none

        return Logins(self.limits)

    async def close(self) -> None:
        await self.workers.close()
        await self.referee.close()
        if "logins" in vars(self):
            self.logins.close()
        await super().close()
