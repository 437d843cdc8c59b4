"""What `serve` prints as it starts."""

import io

import segno
from rich.console import Console
from rich.text import Text

from facedown.language.nodes import printable
from facedown.web.server.limits import USUAL_LIMITS, Limits
from facedown.web.server.listening import Reach


def print_links(reach: Reach, front: str | None, key: str) -> None:
    """The host's link at each address. `front` is that of a name or a proxy."""
    fragment, others = f"/#host={key}", dict(reach.network)
    print(f"Facedown is at {reach.local}{fragment}")
    if front:
        print(f"On another device: {front}{fragment}")
        print_code(front + fragment, Console())
        if not reach.is_open:
            print(f"A proxy must pass requests and WebSockets on to {reach.local}.")
            print("If that name leads straight to this machine, add --lan.")
    elif others:
        likeliest = next(iter(others))
        print(f"On another device of this network: {likeliest}{fragment}")
        print_code(likeliest + fragment, Console())
        if (address := others.pop(likeliest)) and address.is_virtual:
            print(f"That address is on {printable(address.adapter)}, which seems to be virtual.")
    elif reach.is_open:
        print("This machine has no network address, so other devices cannot reach it.")
    if others:
        print("This machine is also at:")
        for url, address in others.items():
            kind = ", virtual" if address and address.is_virtual else ""
            adapter = f"  ({printable(address.adapter)}{kind})" if address else ""
            print(f"  {url}{fragment}{adapter}")
        if not front:
            print("To have the players' links use one of those, give its address as --host.")


def print_code(link: str, console: Console) -> None:
    """A QR code. Its light dots are drawn, in colours that no theme repaints."""
    segno.make_qr(link).terminal(dots := io.StringIO(), compact=True)
    lines = dots.getvalue().splitlines()
    if console.options.ascii_only or len(lines[0]) > console.width:
        console.print("A QR code needs Unicode, and a wider window.", soft_wrap=True)
    else:
        console.print(
            *(Text.assemble((line, "color(231) on color(16)")) for line in lines), sep="\n"
        )


def print_limits(limits: Limits) -> None:
    """Only if they are lower than the manual says."""
    if limits != USUAL_LIMITS:
        print(
            f"This system allows few open files (see 'ulimit -Hn'), so there is room for only "
            f"{limits.screens:,} screens at {limits.tables:,} tables."
        )
