"""A QR code in a terminal. It must be dark on light, whatever the terminal's own colours are."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

import segno
from rich.console import Console
from rich.text import Text

Dots = Sequence[Sequence[bool]]

# Themes repaint the first 16 colours, but not these.
_BLACK_ON_WHITE = "color(16) on color(231)"
_BLACK, _WHITE = "on color(16)", "on color(231)"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_MARGINS = (4, 3, 2, 1)  # the standard asks for 4, and cameras make do with less


def print_code(link: str, console: Console) -> None:
    """Without colours the background is unknown, so there is one code for each kind."""
    has_blocks, has_styles = _has_blocks(console.encoding), console.color_system is not None
    if not (has_blocks or has_styles):
        return console.print("A QR code needs a terminal, or Unicode.", soft_wrap=True)
    dark = _dots(link, console.width if has_blocks else console.width // 2)
    if dark is None:
        return console.print("This window is too narrow for a QR code.", soft_wrap=True)
    if has_styles and not console.no_color:
        lines = _blocks(dark, _BLACK_ON_WHITE) if has_blocks else _spaces(dark, _BLACK, _WHITE)
    else:
        lines, light = [], [[not dot for dot in row] for row in dark]
        for background, inked in (("light", dark), ("dark", light)):
            lines.append(Text(f"On a {background} background:"))
            lines += _blocks(inked, "") if has_blocks else _spaces(inked, "reverse", "")
    return console.print(*lines, sep="\n", soft_wrap=True)


def _has_blocks(encoding: str) -> bool:
    with suppress(UnicodeError, LookupError):
        return bool("".join(_HALVES.values()).encode(encoding))
    return False


def _dots(link: str, most_across: int) -> Dots | None:
    """True for a dark one."""
    code = segno.make_qr(link)
    for margin in _MARGINS:
        if code.symbol_size(border=margin)[0] <= most_across:
            return [[*map(bool, row)] for row in code.matrix_iter(border=margin)]
    return None


def _blocks(inked: Dots, style: str) -> list[Text]:
    """Two rows to a line. Their number is odd, so the margin's is repeated."""
    pairs = zip_longest(inked[::2], inked[1::2], fillvalue=inked[-1])
    lines = ("".join(_HALVES[both] for both in zip(*pair, strict=True)) for pair in pairs)
    return [Text.assemble((line, style)) for line in lines]


def _spaces(inked: Dots, ink: str, paper: str) -> list[Text]:
    return [Text.assemble(*(("  ", ink if dot else paper) for dot in row)) for row in inked]
