"""This machine's addresses, the likeliest to be on the home network first. Nothing is sent."""

import re
from collections.abc import Container, Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

# Linux and macOS name an adapter after its driver. Windows describes it in words.
_VIRTUAL_NAME = re.compile(
    r"(docker|br-|veth|virbr|vboxnet|vmnet|vmenet|vnic|lxc|lxd|incus|podman|cni|flannel|cali|mpqemu"
    r"|waydroid|bridge1\d\d|u?tun|tap|wg|zt|feth|ham|ppp|ipsec|gpd|cscotun|nordlynx|proton|dummy"
    r"|awdl|llw|lo\d*(:|$))",
    re.IGNORECASE,
)
_VIRTUAL_WORDS = re.compile(
    r"virtual|vpn|vethernet|hyper-v|wsl|docker|vmware|parallels|wireguard|wintun|tunnel|tailscale"
    r"|tap-|zerotier|hamachi|anyconnect|pangp|fortinet|juniper|mullvad|warp|loopback|bluetooth|teredo",
    re.IGNORECASE,
)
_REAL_NAME = re.compile(r"en|eth|wl|wi-?fi", re.IGNORECASE)
_VIRTUAL_RANGES = [  # VirtualBox's host-only network, mesh VPNs, proxies that pose as a VPN
    ip_network(each) for each in ("192.168.56.0/24", "100.64.0.0/10", "198.18.0.0/15")
]
_HOME_RANGES = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Address(NamedTuple):
    """One that another device may be able to reach."""

    ip: IPv4Address | IPv6Address
    adapter: str
    """As the system's settings call it."""
    is_virtual: bool


def network_addresses(versions: Container[int]) -> list[Address]:
    """Those of these IP versions."""
    found = {each.ip: each for each in _all_addresses() if each.ip.version in versions}
    return sorted(found.values(), key=_unlikeliness)


def _all_addresses() -> Iterator[Address]:
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            ip = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            names = (adapter.nice_name, entry.nice_name)
            is_virtual = (
                any(_VIRTUAL_NAME.match(name) or _VIRTUAL_WORDS.search(name) for name in names)
                or any(ip in each for each in _VIRTUAL_RANGES)
                or (ip.version, entry.network_prefix) == (4, 32)  # it has no neighbours
            )
            if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                yield Address(ip, entry.nice_name, is_virtual)


def _unlikeliness(address: Address) -> tuple[int, ...]:
    ip = address.ip
    return (
        address.is_virtual,
        ip.version,
        not _REAL_NAME.match(address.adapter),
        str(ip).endswith(".1"),  # at home that is the router; here, a network of this machine's own
        next((rank for rank, each in enumerate(_HOME_RANGES) if ip in each), len(_HOME_RANGES)),
    )
