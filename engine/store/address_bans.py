"""Addresses and networks that the sysop has shut out, for good or for a time."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from engine.errors import Refused
from engine.store.bookkeeping import AddressBan, AddressBans
from engine.store.folder import Folder
from engine.store.registry import ADDRESS_BANS

MOST_BANS = 1000  # each connection is compared with them all
_ONE_IPV6_CUSTOMER = 64  # bits; a provider hands out at least such a network
_WIDEST = {4: 8, 6: 16}  # bits, by IP version; a wider network is a slip of the finger


class BannedAddresses:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def standing(self, now: datetime) -> tuple[AddressBan, ...]:
        """The oldest first."""
        stored = self._folder.read(ADDRESS_BANS) or AddressBans()
        return tuple(ban for ban in stored.bans if ban.stands_at(now))

    def add(self, address: str, now: datetime, until: datetime | None) -> AddressBan:
        """It replaces an earlier ban of the same network."""
        ban = AddressBan(network_named(address), now, until)
        with self._folder.transaction() as transaction:
            others = [other for other in self.standing(now) if other.network != ban.network]
            if len(others) >= MOST_BANS:
                raise Refused("too_many_bans", limit=MOST_BANS)
            transaction.write(ADDRESS_BANS, AddressBans(bans=(*others, ban)))
        return ban

    def lift(self, address: str, now: datetime) -> str:
        """Returns the network as it was stored."""
        network = network_named(address)
        with self._folder.transaction() as transaction:
            before = self.standing(now)
            others = tuple(ban for ban in before if network_named(ban.network) != network)
            if others == before:
                raise Refused("no_such_ban")
            transaction.write(ADDRESS_BANS, AddressBans(bans=others))
        return network


def network_named(text: str) -> str:
    """In its usual spelling. One IPv6 address stands for its /64, within which a caller can move at will."""
    host = _host(text)
    try:
        network = ip_network(host or text.strip(), strict=False)
    except ValueError:
        raise Refused("not_an_address") from None
    if isinstance(host, IPv6Address):
        network = ip_network((host, _ONE_IPV6_CUSTOMER), strict=False)
    if network.prefixlen < _WIDEST[network.version]:
        raise Refused("network_too_wide", bits=_WIDEST[network.version])
    if network.num_addresses == 1 and network.version == 4:
        return str(network.network_address)
    return str(network)


def covers(network: str, address: str) -> bool:
    host = _host(address)
    return host is not None and host in _parsed(network)


def ban_on(address: str, bans: Iterable[AddressBan], now: datetime) -> AddressBan | None:
    host = _host(address)
    if host is None:  # as for a caller who came through a BBS
        return None
    return next((ban for ban in bans if host in _parsed(ban.network) and ban.stands_at(now)), None)


@lru_cache(maxsize=2 * MOST_BANS)
def _parsed(network: str) -> IPv4Network | IPv6Network:
    return ip_network(network, strict=False)


def _host(address: str) -> IPv4Address | IPv6Address | None:
    without_zone, _, _ = address.strip().partition("%")
    try:
        host = ip_address(without_zone)
    except ValueError:
        return None
    if isinstance(host, IPv6Address) and host.ipv4_mapped:  # as a port on "::" sees an IPv4 caller
        return host.ipv4_mapped
    return host
