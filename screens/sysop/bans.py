"""The addresses and accounts that are banned."""

from collections.abc import Sequence
from datetime import datetime

from engine.names import Person
from engine.store import topics
from engine.store.bookkeeping import AddressBan
from engine.store.topics import Topic
from screens.sysop.address_ban import ban_for_a_time
from screens.sysop.base import SysopList
from screens.sysop.callers import CallerPage
from screens.ui import palette
from screens.ui.dialogs import ask, confirm
from screens.ui.listing import Column
from screens.ui.screen import Action

_WHEN_WIDTH = 15
_LONGEST_NETWORK = 49  # of IPv6, written out in full


class BanList(SysopList[AddressBan | Person]):
    subject = "bans"

    def find_items(self) -> Sequence[AddressBan | Person]:
        accounts = [user.person for user in self.store.users.all() if user.banned]
        accounts.sort(key=lambda person: person.name.casefold())
        return [*reversed(self.deeds.address_bans()), *accounts]

    def watched(self) -> list[Topic]:
        return [topics.ADDRESS_BANS]

    def alarm(self) -> datetime | None:
        return min(
            (one.until for one in self.items if isinstance(one, AddressBan) and one.until), default=None
        )

    def actions(self) -> list[Action]:
        return [Action("a", "ban_an_address", self._add), *super().actions()]

    def section(self, item: AddressBan | Person) -> str:
        return self.say("sysop.accounts" if isinstance(item, Person) else "sysop.addresses")

    def columns(self, item: AddressBan | Person, width: int) -> list[Column]:
        if isinstance(item, Person):
            return [Column(self.wording.name(item, width - 2), style=palette.STRONG)]
        until = self.wording.when(item.until) if item.until else self.say("keys.for_good")
        return [Column(item.network, style=palette.STRONG), Column(until, _WHEN_WIDTH, palette.LABEL)]

    async def pick(self, item: AddressBan | Person) -> None:
        if isinstance(item, Person):
            await self.open(CallerPage(self.call, item))
        elif await confirm(self, self.say("sysop.confirm_lift", network=item.network)):
            await self.do(self.deeds.unban_address, item.network)
            self.tell("sysop.lifted", palette.GOOD)

    async def _add(self) -> None:
        address = await ask(self, "address", _LONGEST_NETWORK, self.say("sysop.which_address"))
        if address:
            await ban_for_a_time(self, address)
