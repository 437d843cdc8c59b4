"""Opens the port, and works out the addresses that lead to it."""

import errno
import re
import socket
from collections.abc import Container, Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from facedown.engine.errors import FacedownError, SetupError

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
LOOPBACK, ANYWHERE = "127.0.0.1", "0.0.0.0"


class NetworkAddress(NamedTuple):
    """One that another device may be able to reach."""

    ip: IPv4Address | IPv6Address
    adapter: str
    """As the system's settings call it."""
    is_virtual: bool


def network_addresses(versions: Container[int]) -> list[NetworkAddress]:
    """Those of these IP versions."""
    found = {each.ip: each for each in _all_addresses() if each.ip.version in versions}
    return sorted(found.values(), key=_unlikeliness)


def _all_addresses() -> Iterator[NetworkAddress]:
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
                yield NetworkAddress(ip, entry.nice_name, is_virtual)


def _unlikeliness(address: NetworkAddress) -> tuple[int, ...]:
    ip = address.ip
    return (
        address.is_virtual,
        ip.version,
        not _REAL_NAME.match(address.adapter),
        str(ip).endswith(".1"),  # at home that is the router; here, a network of this machine's own
        next((rank for rank, each in enumerate(_HOME_RANGES) if ip in each), len(_HOME_RANGES)),
    )


class Reach(NamedTuple):
    """How a server can be reached."""

    local: str
    """From this machine."""
    network: dict[str, NetworkAddress | None]
    """From other devices, the likeliest first. An address that the user named has no adapter."""
    names: list[str]
    """The host names to answer to."""
    is_open: bool
    """Whether other devices were meant to be let in."""


def listen(host: str | None, port: int, lan: bool) -> tuple[socket.socket, Reach]:
    """Without a `host`, listen on loopback, or with `lan` on every IPv4 address."""
    host = (host or (ANYWHERE if lan else LOOPBACK)).removeprefix("[").removesuffix("]")
    if "%" in host:
        raise SetupError(f"No browser can open {host}. Use --host :: or another address.")
    is_dual = _is_all_of_ipv6(host) and socket.has_dualstack_ipv6()
    listener = _open(host, port, is_dual)
    bound, port = listener.getsockname()[:2]
    ip = ip_address(bound)
    is_open = lan or not ip.is_loopback
    network: dict[str, NetworkAddress | None]
    if ip.is_unspecified:
        versions = (4, 6) if is_dual else (ip.version,)
        local = _url(LOOPBACK if 4 in versions else "::1", port)
        network = {_url(str(each.ip), port): each for each in network_addresses(versions)}
    else:
        local = _url(host, port)
        network = {local: None} if is_open else {}
    own = socket.gethostname()
    names = [host, own, f"{own.partition('.')[0]}.local"] if is_open else [host]
    return listener, Reach(local, network, names, is_open)


def _is_all_of_ipv6(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host) == ip_address("::")
    return False


def _open(host: str, port: int, is_dual: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=is_dual
        )
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise FacedownError(f"Port {port} is in use. Pick another with --port.") from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise FacedownError(
            f"Cannot listen on {host}, port {port}: {reason}. --host takes an address of this "
            "machine, and --url that of a name or a proxy in front of it."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
