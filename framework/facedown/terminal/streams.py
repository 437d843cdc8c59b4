"""Standard input and output, which may be closed, full, or read by nobody."""

import errno
import io
import os
import sys
from typing import Any, TextIO

# Windows reports a pipe without a reader as EINVAL.
_NO_READER = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Outlet(io.FileIO):
    """Drops what it is given once a write has failed, so that the command reaches its verdict."""

    failed = False

    def write(self, data: Any, /) -> int:
        if not self.failed:
            try:
                return super().write(data)
            except OSError as error:
                self.failed = True
                if error.errno not in _NO_READER and self.fileno() == 1:
                    raise OSError(error.errno, error.strerror, "Standard output") from None
        return len(data)


def prepare_streams() -> None:
    """Make the three streams safe to use, whatever the shell has connected them to."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            stream = open(os.devnull, "r" if name == "stdin" else "w", encoding="utf-8")  # noqa: SIM115
        elif name != "stdin" and stream is getattr(sys, f"__{name}__") and not stream.isatty():
            stream = _guarded(stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name need not fit the locale
        setattr(sys, name, stream)


def output_is_lost() -> bool:
    """Whether printing has become pointless, as after `| head`."""
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return isinstance(outlet, _Outlet) and outlet.failed


def _guarded(stream: io.TextIOWrapper) -> TextIO:
    stream.flush()
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    by_line = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(outlet, stream.encoding, line_buffering=by_line)
