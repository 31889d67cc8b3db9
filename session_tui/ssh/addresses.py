"""The addresses at which players can reach a host."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import psutil

_INTERNAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "podman", "cni")
"""How the names begin of networks that join this machine only to its own containers and guests."""
_HOME_NETWORKS = ip_network("192.168.0.0/16")


def reachable(listening: str) -> list[str]:
    """The likeliest first. They are read from the system, and nothing is sent anywhere."""
    bound = ip_address(listening)
    if not bound.is_unspecified:
        return [listening]
    own = [
        address
        for address in _own_addresses()
        if address.version == bound.version and not (address.is_loopback or address.is_link_local)
    ]
    own.sort(key=lambda address: (not address.is_global, address not in _HOME_NETWORKS))
    return list(dict.fromkeys(map(str, own))) or ["127.0.0.1" if bound.version == 4 else "::1"]


def _own_addresses() -> list[IPv4Address | IPv6Address]:
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in working and not name.startswith(_INTERNAL)
        for each in addresses
        if each.family in (socket.AF_INET, socket.AF_INET6)
    ]
