"""What the terminal can do."""

import shutil

_NARROWEST, _WIDEST = 40, 100  # text is indented by up to 32


def text_width(unknown: int = _WIDEST) -> int:
    """The width to wrap prose at. `unknown` is for output that goes to no terminal."""
    return max(_NARROWEST, min(shutil.get_terminal_size((unknown, 24)).columns, _WIDEST))
