"""What the terminal can do, and the standard streams, which may be closed, full or unread."""

import ctypes
import errno
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

_NARROWEST, _WIDEST = 40, 100  # text is indented by up to 32
_STANDARD_OUTPUT, _VIRTUAL_TERMINAL = -11, 4  # as the Windows console API numbers them
# Windows reports a pipe without a reader as EINVAL.
_NO_READER = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def text_width(unknown: int = _WIDEST) -> int:
    """The width to wrap prose at. `unknown` is for output that goes to no terminal."""
    return max(_NARROWEST, min(shutil.get_terminal_size((unknown, 24)).columns, _WIDEST))


def enable_escapes() -> bool:
    """Whether escape codes work. A Windows console has to be asked, and an old one refuses."""
    if sys.platform == "win32":
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL)
        )
    return True


@contextmanager
def _single_keys() -> Iterator[Callable[[], str]]:
    """What was typed ahead is dropped: it cannot be an answer to what is not shown yet."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
        yield msvcrt.getwch
    else:
        import termios
        import tty

        before = termios.tcgetattr(keyboard := sys.stdin.fileno())
        try:
            tty.setcbreak(keyboard, termios.TCSAFLUSH)
            yield lambda: os.read(keyboard, 1).decode("latin-1")
        finally:
            termios.tcsetattr(keyboard, termios.TCSANOW, before)


def wait_for_key(prompt: str, spent: str) -> str:
    """Waits for Space, or for a line, but not for the key `spent` alone. Returns what was typed,
    with the space or the line break that ended it."""
    typed = ""
    with _single_keys() as next_key:
        print(prompt, end="", flush=True)
        while not (typed == " " or typed.endswith("\n")):
            key = next_key().replace("\r", "\n")
            if key in ("", "\x03", "\x04"):  # Windows passes Ctrl-C on as a key
                raise EOFError
            typed += key if typed or key != spent else ""
    print()
    return typed


class AlternateScreen:
    """A screen that leaves nothing in the scrollback."""

    def __init__(self) -> None:
        self._escapes = enable_escapes()

    def enter(self) -> None:
        """Put the ordinary screen aside, where that can be done."""
        if self._escapes:
            print("\x1b[?1049h")

    def clear(self) -> None:
        """Wipe all that was shown."""
        print("\x1b[H\x1b[J" if self._escapes else "", end="", flush=True)
        if not self._escapes:
            os.system("cls")  # an old console's scrollback goes with it

    def leave(self) -> None:
        """Go back to the ordinary screen."""
        self.clear()
        if self._escapes:
            print("\x1b[?1049l", end="", flush=True)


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
