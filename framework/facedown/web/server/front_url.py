"""Reads `--url`: the address of a name or a proxy in front of the server."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from facedown.engine.errors import SetupError

_USUAL_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"([a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*\.?")
_EXAMPLE = "as in https://games.example.org"


def read_front_url(text: str) -> str:
    """The address as a browser spells it in an Origin header."""
    try:
        parts = urlsplit(text.strip())
        port = parts.port
    except ValueError:
        raise SetupError(f"--url needs a name and perhaps a port, {_EXAMPLE}:8443") from None
    if parts.scheme not in _USUAL_PORTS or not parts.hostname:
        raise SetupError(f"--url needs http:// or https:// and then a name, {_EXAMPLE}")
    if parts.username is not None:
        raise SetupError("--url cannot hold a user or a password: every link would show it.")
    if port == 0:
        raise SetupError("--url cannot have the port 0.")
    origin = f"{parts.scheme}://{_host(parts.hostname)}"
    origin += "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise SetupError(
            "--url cannot have a path, or anything else after the name and the port. "
            f"Facedown needs a name or a port to itself, as in {origin}"
        )
    return origin


def _host(name: str) -> str:
    with suppress(ValueError):
        ip = ip_address(name)
        if ip.is_unspecified or "%" in name:
            raise SetupError(f"--url is what people open, and no browser can open {name}.")
        return f"[{ip}]" if ip.version == 6 else str(ip)
    with suppress(UnicodeError):
        spelt = name.encode("idna")
        # Python spells a few letters, such as ß, in an older way than browsers do.
        if _NAME.fullmatch(spelt.decode()) and (name.isascii() or spelt.decode("idna") == name):
            return spelt.decode()
    hint = "" if name.isascii() else " Give it in its xn-- spelling."
    raise SetupError(f"--url cannot use {name!r} as a host name.{hint}")
