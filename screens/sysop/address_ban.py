"""Asks for how long an address is to be banned, and bans it."""

from datetime import timedelta

from screens.sysop.base import SysopScreen
from screens.ui import palette
from screens.ui.dialogs import choose

# Each key's label, and the length of the ban.
_LENGTHS = {
    "1": ("for_an_hour", timedelta(hours=1)),
    "2": ("for_a_day", timedelta(days=1)),
    "3": ("for_a_week", timedelta(weeks=1)),
    "4": ("for_good", None),
}


async def ban_for_a_time(screen: SysopScreen, address: str) -> None:
    network = screen.deeds.network_to_ban(address)
    keys = [(key, label) for key, (label, _) in _LENGTHS.items()]
    key = await choose(screen, screen.say("sysop.how_long", network=network), *keys, ("q", "cancel"))
    if key:
        _, length = _LENGTHS[key]
        await screen.do(screen.deeds.ban_address, network, length)
        screen.tell("sysop.address_banned", palette.GOOD, network=network)
