"""Opens the port, and works out the addresses that lead to it."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

from facedown.engine.errors import FacedownError, SetupError
from facedown.web.server.adapters import Address, network_addresses

LOOPBACK, ANYWHERE = "127.0.0.1", "0.0.0.0"


class Reach(NamedTuple):
    """How a server can be reached."""

    local: str
    """From this machine."""
    network: dict[str, Address | None]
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
    network: dict[str, Address | None]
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
