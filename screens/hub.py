"""What the calls in one process share: the store's clerk, the referee, the searches and the login gate."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from engine.store.store import Store
from screens.clerk import Clerk
from screens.flut.referee import Referee
from screens.options import Options
from screens.searches import Searches

if TYPE_CHECKING:
    from screens.gate import Gate


def system_clock() -> datetime:
    return datetime.now(UTC)


class Hub(Clerk):
    def __init__(self, store: Store, options: Options, clock: Callable[[], datetime] = system_clock) -> None:
        super().__init__(store, options, clock)
        self.searches = Searches(options.limits.searches_at_once)
        self.referee = Referee(self)

    @cached_property
    def gate(self) -> "Gate":
        from screens.gate import Gate  # a door needs none

        return Gate(self.limits)

    async def close(self) -> None:
        await self.referee.close()
        if "gate" in vars(self):
            self.gate.close()
        await super().close()
