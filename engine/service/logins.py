"""Checks and hashes passwords, and slows down guessing and mass sign-ups.

Mistakes are counted by address, so that a stranger cannot lock out a name. Behind an exempt gateway everyone
has one address, so there they are counted by the name that was guessed at.
"""

import ipaddress
import time
from functools import partial

from engine import passwords
from engine.errors import Refused
from engine.limits import Limits, RecentEvents
from engine.service.hash_queue import Asker, HashQueue

_MISTAKES_COUNT_FOR_SECONDS = 900
_SIGN_UPS_COUNT_FOR_SECONDS = 3600
_FREE_MISTAKES = 2
# Behind a gateway, a call's first try may well be the owner's, however many others are guessing.
_FREE_MISTAKES_FOR_A_FIRST_TRY = 100
_MOST_DOUBLINGS = 20  # more than any configured limit needs
_NEW_ACCOUNT = "new account"  # all sign-ups count as one name, or each would look like a newcomer


def neighbourhood(address: str, limits: Limits) -> str | None:
    """What limits count by: the address, or its /64 for IPv6. None for one that is exempt."""
    without_zone = address.partition("%")[0]
    try:
        host = ipaddress.ip_address(without_zone)
    except ValueError:
        return None
    if isinstance(host, ipaddress.IPv6Address) and host.ipv4_mapped:
        host = host.ipv4_mapped
    for exempt in limits.exempt_addresses:
        if host in ipaddress.ip_network(exempt, strict=False):
            return None
    if host.version == 6:
        return str(ipaddress.ip_network((host, 64), strict=False))
    return str(host)


class Logins:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._mistakes = RecentEvents(_MISTAKES_COUNT_FOR_SECONDS)
        self._sign_ups = RecentEvents(_SIGN_UPS_COUNT_FOR_SECONDS)
        self._hashes = HashQueue(limits.hashes_at_once, self._recent_mistakes)

    def delay(self, address: str, user: str, first_try: bool = False) -> float:
        """Seconds to wait before this address may try a password. `first_try` is within its call."""
        free = _FREE_MISTAKES
        if first_try and not neighbourhood(address, self._limits):
            free = _FREE_MISTAKES_FOR_A_FIRST_TRY
        mistakes = self._recent_mistakes(self._asker(address, user).source)
        if mistakes < free:
            return 0
        doublings = min(mistakes - free, _MOST_DOUBLINGS)
        return min(2.0**doublings, self._limits.password_delay_seconds)

    async def verify(self, address: str, user: str, password: str, stored: str) -> bool:
        is_right = False
        try:
            asker = self._asker(address, user)
            is_right = await self._hashes.run(asker, partial(_matches_in_either_case, password, stored))
        finally:
            if not is_right:  # hanging up before the answer does not take a guess back
                self.count_mistake(address, user)
        return is_right

    def count_mistake(self, address: str, user: str) -> None:
        for key in self._asker(address, user):
            self._mistakes.add(key, time.monotonic())

    async def hash(self, password: str, address: str, user: str = _NEW_ACCOUNT) -> str:
        return await self._hashes.run(self._asker(address, user), partial(passwords.hash_password, password))

    def check_sign_up(self, address: str) -> None:
        source = neighbourhood(address, self._limits)
        if source and self._sign_ups.count(source, time.monotonic()) >= self._limits.signups_per_hour:
            raise Refused("too_many_sign_ups")

    def count_sign_up(self, address: str) -> None:
        self.check_sign_up(address)
        if source := neighbourhood(address, self._limits):
            self._sign_ups.add(source, time.monotonic())

    def close(self) -> None:
        self._hashes.close()

    def _asker(self, address: str, user: str) -> Asker:
        source = neighbourhood(address, self._limits) or f"{user} through a gateway"
        return Asker(source, target=user)

    def _recent_mistakes(self, key: str) -> int:
        return self._mistakes.count(key, time.monotonic())


def _matches_in_either_case(password: str, stored: str) -> bool:
    """Commodore terminals disagree on which letters are capitals, so the swapped form counts too."""
    if passwords.matches(password, stored):
        return True
    swapped = password.swapcase()
    return swapped != password and passwords.matches(swapped, stored)
