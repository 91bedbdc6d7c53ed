"""Which machines a link may reach. The test is made on each socket, after every look-up and redirect."""

import socket
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address, ip_network

from aiohttp import AddrInfoType

WEB_PORTS = frozenset({80, 443, 8080, 8443})

_GLOBAL_UNICAST = ip_network("2000::/3")  # Leaves out mapped, compatible and NAT64 forms of IPv4 addresses.
# Python counts these as global, in some versions or in all.
_NOT_PUBLIC = [
    ip_network(network)
    for network in (
        "192.0.0.0/24",
        "192.88.99.0/24",
        "168.63.129.16/32",  # Azure's host services.
        "2001::/23",  # Teredo among them.
        "2002::/16",  # 6to4.
        "3fff::/20",
    )
]


class ForbiddenAddressError(OSError):
    pass


def is_public(host: str) -> bool:
    """False for anything but an IP address in its usual spelling."""
    try:
        address = ip_address(host)
    except ValueError:
        return False
    is_unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return is_unicast and address.is_global and not any(address in network for network in _NOT_PUBLIC)


@dataclass(frozen=True)
class Guard:
    also_reach: Collection[tuple[str, int]] = ()

    def allows(self, host: str, port: int) -> bool:
        return (host, port) in self.also_reach or (port in WEB_PORTS and is_public(host))

    def open_socket(self, target: AddrInfoType) -> socket.socket:
        """A socket factory. Unlike a resolver, it sees IP literals too."""
        family, kind, protocol, _, (host, port, *_) = target
        if not self.allows(host, port):
            raise ForbiddenAddressError("not a public web address")
        return socket.socket(family, kind, protocol)
