"""What the terminal can do."""

import ctypes
import os
import shutil
import sys

_NARROWEST, _WIDEST = 40, 100  # text is indented by up to 32
_STANDARD_OUTPUT, _VIRTUAL_TERMINAL = -11, 4  # as the Windows console API numbers them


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
