"""Slows down password guessing and mass sign-ups by address, so that a stranger cannot lock out a name."""

import asyncio
import ipaddress
import time
from concurrent.futures import ThreadPoolExecutor

from engine import passwords
from engine.errors import Refused
from engine.limits import Limits, RecentEvents

_FREE_MISTAKES = 2
_MISTAKES_COUNT_FOR = 900


def neighbourhood(address: str, limits: Limits) -> str | None:
    """What limits count by: the address, or its /64 for IPv6. None for one that is exempt."""
    try:
        host = ipaddress.ip_address(address.partition("%")[0])
    except ValueError:
        return None
    if isinstance(host, ipaddress.IPv6Address) and host.ipv4_mapped:
        host = host.ipv4_mapped
    if any(host in ipaddress.ip_network(exempt, strict=False) for exempt in limits.exempt_addresses):
        return None
    return str(host if host.version == 4 else ipaddress.ip_network((host, 64), strict=False))


class Logins:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._hashers = ThreadPoolExecutor(limits.hashes_at_once, "hash")
        self._mistakes = RecentEvents(_MISTAKES_COUNT_FOR)
        self._sign_ups = RecentEvents(3600)

    def delay(self, address: str, user: str) -> float:
        """Seconds to wait before this address may try a password."""
        excess = self._mistakes.count(self._guesser(address, user), time.monotonic()) - _FREE_MISTAKES
        return min(self._limits.password_delay_seconds, 2.0 ** min(excess, 20)) if excess >= 0 else 0

    async def verify(self, address: str, user: str, password: str, stored: str) -> bool:
        # Commodore terminals disagree on which letters are capitals, so the swapped form counts too.
        for form in dict.fromkeys((password, password.swapcase())):
            if await asyncio.wrap_future(self._hashers.submit(passwords.matches, form, stored)):
                return True
        self.count_mistake(address, user)
        return False

    def count_mistake(self, address: str, user: str) -> None:
        self._mistakes.add(self._guesser(address, user), time.monotonic())

    async def hash(self, password: str) -> str:
        return await asyncio.wrap_future(self._hashers.submit(passwords.hash_password, password))

    def check_sign_up(self, address: str) -> None:
        source = neighbourhood(address, self._limits)
        if source and self._sign_ups.count(source, time.monotonic()) >= self._limits.signups_per_hour:
            raise Refused("too_many_sign_ups")

    def count_sign_up(self, address: str) -> None:
        self.check_sign_up(address)
        if source := neighbourhood(address, self._limits):
            self._sign_ups.add(source, time.monotonic())

    def close(self) -> None:
        self._hashers.shutdown(wait=False, cancel_futures=True)

    def _guesser(self, address: str, user: str) -> str:
        """Behind a gateway everyone has one address, so there only the guessed name is slowed."""
        return neighbourhood(address, self._limits) or user
