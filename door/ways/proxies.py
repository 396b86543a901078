"""The sysop's own proxies: the only ones who are believed when they say where a caller is."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network


class Proxies:
    def __init__(self, networks: Sequence[str]) -> None:
        self._networks = [ip_network(network, strict=False) for network in networks]

    def __contains__(self, address: str) -> bool:
        host = _parse(address)
        return host is not None and any(host in network for network in self._networks)

    def caller(self, peer: str, forwarded: Sequence[str]) -> str:
        """The nearest address that is not one of ours.

        Each proxy adds whom it heard from to the end of `forwarded`. Whatever stands before our own proxies'
        entries is the caller's own claim.
        """
        address = peer
        for entry in reversed(forwarded):
            earlier = _parse(entry.strip())
            if address not in self or earlier is None:
                break
            address = str(earlier)
        return address


def _parse(address: str) -> IPv4Address | IPv6Address | None:
    without_zone, _, _ = address.partition("%")
    try:
        host = ip_address(without_zone)
    except ValueError:
        return None
    if isinstance(host, IPv6Address) and host.ipv4_mapped:
        return host.ipv4_mapped
    return host
