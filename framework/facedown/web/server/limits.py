"""How much one server takes on."""

import sys
from contextlib import suppress
from typing import NamedTuple

from facedown.master.open_tables import USUAL_MOST_TABLES

_OTHER_FILES = 128  # saves that are being written, the bots' pipes, Python's own


class Limits(NamedTuple):
    """Each of these holds a file open."""

    screens: int = 2000
    """WebSockets, whether they have joined a table or not."""
    requests: int = 200
    """Further connections, so that a page can still load, and say that the server is full."""
    tables: int = USUAL_MOST_TABLES


USUAL_LIMITS = Limits()
_LEAST = Limits(screens=8, requests=16, tables=8)  # Firefox needs more than eight for one page


def limits_within_reach() -> Limits:
    """The usual ones, or a share of each if the system will not let so many files be open."""
    # A request may hold the file that it sends, besides its socket.
    wanted = sum(USUAL_LIMITS) + USUAL_LIMITS.requests
    allowed = _allow_open_files(wanted + _OTHER_FILES) - _OTHER_FILES
    shares = (each * allowed // wanted for each in USUAL_LIMITS)
    return Limits(*map(max, shares, _LEAST))


def _allow_open_files(wanted: int) -> int:
    """How many of them may be open. A shell often begins with 256 or 1,024, and allows more."""
    if sys.platform == "win32":  # sockets do not count there
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        return most
    return soft
