"""Opens the port, says where it is, and runs the app."""

import errno
import ipaddress
import socket
import sys
import webbrowser
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import NamedTuple

import ifaddr
import segno
import uvicorn
from starlette.types import ASGIApp

from facedown.engine.errors import FacedownError
from facedown.loading.library import Library
from facedown.web.app import create_app
from facedown.web.lobby import Featured
from facedown.web.open_tables import OpenTables

LOOPBACK, ANYWHERE = "127.0.0.1", "0.0.0.0"
MAX_CONNECTIONS = 2000
MAX_FRAME = 16 * 1024


class Site(NamedTuple):
    """What is served."""

    key: str
    """The host's."""
    app: Callable[[Collection[str], str | None], ASGIApp]
    """Is given the host names to answer to, and the address that other devices can reach."""
    remark: str
    """What to say under the link."""


def tables_site(library: Library, featured: Featured | None, pace: float) -> Site:
    """The lobby and its tables."""
    tables = OpenTables(library, pace)
    remark = "Whoever has that link can set up tables. Ctrl-C stops the server; games are saved."
    return Site(tables.keys.host, partial(create_app, tables, featured), remark)


def serve(site: Site, host: str | None, port: int, lan: bool, browser: bool) -> None:
    """Run until Ctrl-C."""
    host = host or (ANYWHERE if lan else LOOPBACK)
    everywhere = host in (ANYWHERE, "::")
    public = lan_address() if everywhere else host
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    local_url = _url(LOOPBACK if everywhere else host, port)
    public_url = (
        _url(public, port)
        if public and (lan or host not in (LOOPBACK, "localhost", "::1"))
        else None
    )
    names = [host, socket.gethostname(), f"{socket.gethostname()}.local"] if public_url else [host]

    print(f"Facedown is at {local_url}/#host={site.key}")
    if public_url:
        link = f"{public_url}/#host={site.key}"
        print(f"On another device of this network: {link}")
        _print_code(link)
    elif everywhere:
        print("This machine has no network address, so other devices cannot reach it.")
    print(site.remark, flush=True)
    if browser:
        Thread(target=webbrowser.open, args=[f"{local_url}/#host={site.key}"], daemon=True).start()

    sys.setswitchinterval(0.0005)  # so that a thinking bot's thread gives way at once
    config = uvicorn.Config(
        site.app(names, public_url),
        log_level="warning",
        use_colors=False,  # an old Windows console would show the codes
        ws_max_size=MAX_FRAME,
        ws_per_message_deflate=False,  # it costs a third of a megabyte for each screen
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def lan_address() -> str | None:
    """This machine's likeliest address on a home network."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [
        ip for ip in map(ipaddress.ip_address, found) if not (ip.is_loopback or ip.is_link_local)
    ]
    # 172.16/12 is mostly containers' bridges.
    ranked = sorted(
        map(str, usable), key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172."))
    )
    return next(iter(ranked), None)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise FacedownError(f"Port {port} is in use. Pick another with --port.") from None
        raise FacedownError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _print_code(link: str) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(link).terminal(compact=unicode, border=2)
